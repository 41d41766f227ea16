"""The tokens by which CSV rows, E2E, DART and WebNLG are scored: 13a, in lower case."""

from itertools import chain

from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from d2t_jax.data.tables.table import Table

SETTINGS = {
    "bleu": "sacrebleu's BLEU-4, lower case, 13a tokens, exponential smoothing, all references",
    "parent": "lower case, 13a tokens, the best of all references, lambda from its coverage",
}
BLEU_SMOOTHING = "exp"
COVER_SMOOTHING = 0.0

_TOKENISER = Tokenizer13a()


def text_tokens(text: str) -> list[str]:
    return _TOKENISER(text.lower().rstrip()).split()


def references(table: Table) -> list[list[str]]:
    return [text_tokens(text) for text in table.references]


def recall_values(table: Table) -> list[list[str]]:
    """Returns the tokens of each chosen cell and of the title."""
    values = (*(cell.value for cell in table.cells), table.title, *table.sections)
    return [text_tokens(value) for value in values if value]


def table_tokens(table: Table) -> set[str]:
    """Returns the tokens of the header, the whole row and the title."""
    others = map(text_tokens, chain(*table.rows, [table.section_text]))
    return set(chain(*recall_values(table), *others))
