"""The tokens that ToTTo's official scripts score: lower case, Moses's detokeniser, then 13a."""

import functools
import re
from collections.abc import Iterable
from itertools import chain

from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a
from sacremoses import MosesDetokenizer

from d2t_jax.data.tables.table import Table

SETTINGS = {
    "bleu": "ToTTo's rules: BLEU-4, lower case, 13a tokens, exponential smoothing, 3 references",
    "parent": "ToTTo's rules: best of 3 references, lambda from each reference's coverage",
}
BLEU_SMOOTHING = "exp"
COVER_SMOOTHING = 0.0

_NULL = "<null>"
_REFERENCES = 3
_DETOKENISER = MosesDetokenizer("en")
_TOKENISER = Tokenizer13a()
# Moses acts only on entities, and on words that start with a mark or a CJK character.
_MOSES_MAY_ACT = re.compile(r"&| (?!\(?[a-z0-9])")
# Stand-ins that make sacremoses act as the Perl script does. That script splits on plain spaces
# only, and joins "'s" only to a word that ends in a letter or a digit.
_OTHER_SPACE, _NO_JOIN = "\ufdd0", "\ufdd1"
_OTHER_SPACES = re.compile(r"[^\S ]")
_LOOSE_CLITIC = re.compile(r"(?<=\W )(?='[^\W\d])")


def text_tokens(text: str) -> list[str]:
    line = text.strip().lower() or _NULL
    if _MOSES_MAY_ACT.search(" " + line) and not (line[0] == "<" and line[-1] == ">"):
        line = _moses(line)
    return _tokens(line)


def references(table: Table) -> list[list[str]]:
    """The references, padded to three. The padding counts in both scores."""
    padding = [_NULL] * (_REFERENCES - len(table.references))
    return [text_tokens(text) for text in (*table.references, *padding)]


def recall_values(table: Table) -> list[list[str]]:
    """The highlighted cells and the titles."""
    cells = (cell.value.strip() for cell in table.cells)
    return [_tokens(value) for value in _prepared([*cells, table.title, *table.sections])]


def table_tokens(table: Table) -> set[str]:
    """The tokens of every cell, the titles and the section's text."""
    cells = chain.from_iterable(table.rows or [[cell.value for cell in table.cells]])
    values = _prepared([*map(str.strip, cells), table.title, *table.sections, table.section_text])
    return set(chain.from_iterable(map(_word_tokens, set(" ".join(values).split()))))


def _prepared(values: Iterable[str]) -> list[str]:
    """The values as Moses leaves them.

    The scripts pass it a table as one line with a label on each value, so quotation marks pair up
    across values. A value that it cannot act on affects no other, and is spared the slow call.
    """
    found = [value.lower().replace("|", "-") for value in values if value]
    touched = [index for index, value in enumerate(found) if _MOSES_MAY_ACT.search(value)]
    if touched:
        label = "|\ufdd2"
        line = "".join(label + found[index] for index in touched)
        parts = _moses(line if touched[-1] == len(found) - 1 else line + label).split(label)
        for index, part in zip(touched, parts[1:], strict=False):
            found[index] = part
    return found


def _moses(line: str) -> str:
    guarded = _LOOSE_CLITIC.sub(_NO_JOIN, _OTHER_SPACES.sub(_OTHER_SPACE, line))
    return _DETOKENISER.detokenize([guarded]).replace(_OTHER_SPACE, " ").replace(_NO_JOIN, "")


def _tokens(line: str) -> list[str]:
    return list(chain.from_iterable(map(_word_tokens, line.split())))


@functools.lru_cache(maxsize=2**17)
def _word_tokens(word: str) -> tuple[str, ...]:
    """13a never looks past a space, so words can be split, and remembered, one by one."""
    return (word,) if word.isalnum() else tuple(_TOKENISER(word).split())
