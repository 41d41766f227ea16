"""The tokens that WikiTableT's scripts score: NLTK's, lower-cased for PARENT only."""

import functools
import re
from itertools import chain

from nltk.tokenize import NLTKWordTokenizer
from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

from d2t_jax.data.tables.table import Table

SETTINGS = {
    "bleu": "WikiTableT's rules: BLEU-4, case-sensitive, NLTK's tokens, unsmoothed, 1 reference",
    "parent": "WikiTableT's rules: 1 reference, lambda from its coverage, every record",
}
BLEU_SMOOTHING = "none"
COVER_SMOOTHING = 1e-5

# The scripts find sentence ends with NLTK's trained English model, which is a download. This list
# stands in for it, so a period after a rarer abbreviation becomes a token of its own.
_PUNKT = PunktParameters()
_PUNKT.abbrev_types = {
    *("mr", "mrs", "ms", "dr", "prof", "st", "jr", "sr", "gen", "col", "lt", "sen", "rep", "ft"),
    *("co", "corp", "inc", "ltd", "bros", "vs", "u.s", "u.k", "u.n", "d.c", "a.m", "p.m", "ph.d"),
    *("jan", "feb", "aug", "sep", "sept", "oct", "nov", "dec"),
}
_SENTENCES = PunktSentenceTokenizer(_PUNKT)
_WORDS = NLTKWordTokenizer()


def text_tokens(text: str) -> list[str]:
    return list(_tokens(text)) or ["<placeholder>"]


def references(table: Table) -> list[list[str]]:
    return [list(table.reference_tokens or _tokens(table.references[0]))]


def recall_values(table: Table) -> list[list[str]]:
    """The titles, and each record's value followed by its qualifiers' keys and values."""
    titles = ([title] for title in (table.title, *table.sections))
    records = ([cell.value, *chain.from_iterable(cell.qualifiers)] for cell in table.cells)
    return [
        [token.lower() for part in parts for token in _tokens(part)]
        for parts in chain(titles, records)
    ]


def table_tokens(table: Table) -> set[str]:
    return set(chain.from_iterable(recall_values(table)))


@functools.lru_cache(maxsize=2**16)
def _tokens(text: str) -> tuple[str, ...]:
    # NLTK would take the closing quotation mark of tokenised text for an opening one.
    text = re.sub(r" ''(?= |$)", "''", text)
    return tuple(chain.from_iterable(map(_WORDS.tokenize, _SENTENCES.tokenize(text))))
