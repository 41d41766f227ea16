"""Every metric of a corpus of tables, by that corpus's official rules, or sacrebleu's for CSV."""

import functools
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from statistics import fmean
from typing import NamedTuple, Protocol

from sacrebleu.metrics import BLEU
from sacrebleu.metrics.bleu import BLEUScore

from d2t_jax.data.tables.table import Table, require_references
from d2t_jax.data.text_file import listed_texts
from d2t_jax.errors import InputError
from d2t_jax.metrics.parent import Parent, Tokens, cover, parent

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


def score(tables: Iterable[Table], predictions: Iterable[str]) -> dict[str, float]:
    """`bleu`, `parent_precision`, `parent_recall` and `parent_f` for one text a table.

    The keys come again after `overlap_` and `nonoverlap_`, for each subset that the data marks.
    """
    examples = _examples(tables, predictions)
    rules = _rules(examples[0].table)
    if len({example.table.corpus == "wikitablet" for example in examples}) > 1:
        raise InputError("tables: WikiTableT is mixed with another corpus. Score each by itself.")
    groups: dict[bool | None, list[_Example]] = {}
    for example in examples:
        groups.setdefault(example.table.overlap, []).append(example)
    bleus = {mark: _bleu(group) for mark, group in groups.items()}
    parents = {mark: list(map(_parent, group)) for mark, group in groups.items()}
    subsets = {"": list(groups)}
    subsets |= {prefix: [mark] for prefix, mark in _SUBSETS.items() if mark in groups}
    scores = {}
    for prefix, marks in subsets.items():
        scores[f"{prefix}bleu"] = _pooled([bleus[mark] for mark in marks], rules.BLEU_SMOOTHING)
        columns = zip(*(each for mark in marks for each in parents[mark]), strict=True)
        for name, column in zip(Parent._fields, columns, strict=True):
            scores[f"{prefix}parent_{name}"] = fmean(column)
    return scores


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
    if table.corpus == "csv":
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


def _bleu(examples: Sequence[_Example]) -> BLEUScore:
    # A repeated reference changes no count, and sacrebleu skips the None that takes its place.
    distinct = (dict.fromkeys(map(" ".join, example.references)) for example in examples)
    texts = [" ".join(example.prediction) for example in examples]
    return BLEU(tokenize="none", force=True).corpus_score(texts, list(zip_longest(*distinct)))


def _pooled(parts: Sequence[BLEUScore], smoothing: str) -> float:
    """The BLEU of several parts of a corpus together, from their counts."""
    pooled = BLEU.compute_bleu(
        correct=[sum(order) for order in zip(*(part.counts for part in parts), strict=True)],
        total=[sum(order) for order in zip(*(part.totals for part in parts), strict=True)],
        sys_len=sum(part.sys_len for part in parts),
        ref_len=sum(part.ref_len for part in parts),
        smooth_method=smoothing,
    )
    return min(100.0, pooled.score)
