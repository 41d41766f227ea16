"""The papers' tables, filled in from the test outputs that benchmarks/outputs holds."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from sacrebleu.metrics import BLEU

OUTPUTS = Path(__file__).parent.with_name("outputs")


def stored(name: str) -> Path:
    return OUTPUTS / f"{name}.test.txt.gz"


def bleu_counts(
    texts: Iterable[Sequence[str]], references: Iterable[Sequence[Sequence[str]]]
) -> np.ndarray:
    """Returns each tokenised text's matched and total n-grams, its length and its reference's."""
    metric = BLEU(tokenize="none", force=True)
    found = (
        metric.corpus_score([" ".join(text)], [[" ".join(x)] for x in own])
        for text, own in zip(texts, references, strict=True)
    )
    return np.array([[*x.counts, *x.totals, x.sys_len, x.ref_len] for x in found])


def bleu_of(counts: np.ndarray) -> float:
    total = counts.sum(0).tolist()
    return BLEU.compute_bleu(total[:4], total[4:8], *total[8:]).score


def as_markdown(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Returns a table. A short row ends in empty cells."""
    filled = ([*row, *[""] * (len(headings) - len(row))] for row in rows)
    return "\n".join(f"| {' | '.join(x)} |" for x in (headings, ["---"] * len(headings), *filled))
