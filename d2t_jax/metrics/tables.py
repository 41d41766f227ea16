"""Every metric of a corpus of tables, by ToTTo's or WikiTableT's rules, or else sacrebleu's."""

import functools
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple, Protocol

from d2t_jax.data.tables.table import Table, require_references
from d2t_jax.data.text_file import listed_texts
from d2t_jax.errors import InputError
from d2t_jax.metrics.bleu import bleu_tally
from d2t_jax.metrics.parent import Parent, Tokens, cover, parent
from d2t_jax.metrics.tally import Scores, Tally, means

_SUBSETS = {"overlap_": True, "nonoverlap_": False}


class _Rules(Protocol):
    """How a corpus turns texts and tables into tokens. Tables come out in lower case."""

    SETTINGS: dict[str, str]
    BLEU_SMOOTHING: str
    COVER_SMOOTHING: float

    def text_tokens(self, text: str) -> list[str]: ...
    def references(self, table: Table) -> list[list[str]]: ...
    def recall_values(self, table: Table) -> list[list[str]]: ...
    def table_tokens(self, table: Table) -> set[str]: ...


class _Example(NamedTuple):
    table: Table
    prediction: list[str]
    references: list[list[str]]


def score(tables: Iterable[Table], predictions: Iterable[str]) -> Scores:
    """Returns `bleu`, `parent_precision`, `parent_recall` and `parent_f` for one text a table.

    The keys come again after `overlap_` and `nonoverlap_`, for each subset that the data marks.
    """
    tables = list(tables)
    counted = tally(tables, predictions)
    return {
        prefix + name: value
        for prefix, positions in subsets(tables).items()
        for name, value in counted.only(positions).scores().items()
    }


def tally(tables: Iterable[Table], predictions: Iterable[str]) -> Tally:
    """Counts for BLEU and PARENT, with one text for each table."""
    examples = _examples(tables, predictions)
    if len({example.table.corpus == "wikitablet" for example in examples}) > 1:
        raise InputError("tables: WikiTableT is mixed with another corpus. Score each by itself.")
    bleu = bleu_tally(
        [example.prediction for example in examples],
        [example.references for example in examples],
        _rules(examples[0].table).BLEU_SMOOTHING,
    )
    parents = [_parent(example) for example in examples]
    return bleu + means(
        {f"parent_{name}": [getattr(each, name) for each in parents] for name in Parent._fields}
    )


def subsets(tables: Sequence[Table]) -> dict[str, list[int]]:
    """Returns the positions of all tables, and of ToTTo's two subsets, by their scores' prefix."""
    found = {"": list(range(len(tables)))}
    for prefix, mark in _SUBSETS.items():
        if positions := [at for at, table in enumerate(tables) if table.overlap is mark]:
            found[prefix] = positions
    return found


def parent_each(tables: Iterable[Table], predictions: Iterable[str]) -> list[Parent]:
    """Each text's PARENT. A corpus's scores are the means of these."""
    return list(map(_parent, _examples(tables, predictions)))


def coverage(table: Table, text: str) -> float:
    """The mean share, from 0 to 1, of each title and highlighted value that `text` holds.

    This is PARENT's table recall. It needs no reference.
    """
    rules = _rules(table)
    tokens = _lower(rules.text_tokens(text))
    return cover(rules.recall_values(table), tokens, rules.COVER_SMOOTHING)


def agreement(table: Table, texts: Sequence[str]) -> list[float]:
    """Each text's mean PARENT F, with each of the texts in turn as the reference."""
    rules = _rules(table)
    tokens = [_lower(rules.text_tokens(text)) for text in texts]
    against = functools.partial(
        parent,
        table_tokens=rules.table_tokens(table),
        values=rules.recall_values(table),
        smoothing=rules.COVER_SMOOTHING,
    )
    return [fmean(against(text, [other]).f for other in tokens) for text in tokens]


def settings(table: Table) -> dict[str, str]:
    """How `bleu` and `parent` are computed for this table's corpus, in words."""
    return dict(_rules(table).SETTINGS)


def _rules(table: Table) -> _Rules:
    # Imported here because each corpus's tokeniser is slow to load.
    if table.corpus == "wikitablet":
        from d2t_jax.metrics import wikitablet_rules

        return wikitablet_rules
    if table.corpus != "totto":
        from d2t_jax.metrics import csv_rules

        return csv_rules
    from d2t_jax.metrics import totto_rules

    return totto_rules


def _examples(tables: Iterable[Table], predictions: Iterable[str]) -> list[_Example]:
    if not (tables := list(tables)):
        raise InputError("tables: none. Give what `read` returns for a file.")
    require_references(tables)
    texts = listed_texts(predictions, len(tables), "predictions", "table")
    return [
        _Example(table, rules.text_tokens(text), rules.references(table))
        for table, text, rules in zip(tables, texts, map(_rules, tables), strict=True)
    ]


def _lower(tokens: Tokens) -> list[str]:
    return [token.lower() for token in tokens]


def _parent(example: _Example) -> Parent:
    rules = _rules(example.table)
    return parent(
        _lower(example.prediction),
        [_lower(reference) for reference in example.references],
        table_tokens=rules.table_tokens(example.table),
        values=rules.recall_values(example.table),
        smoothing=rules.COVER_SMOOTHING,
    )
