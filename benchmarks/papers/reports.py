"""Table 2 of the macro-planning paper: the scores of the reports."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from significance import with_margins

from d2t_jax.data.games.game import Game, references
from d2t_jax.files import read_lines
from d2t_jax.inputs.splits import read_split
from d2t_jax.macro.extraction.model import open_extractor
from d2t_jax.metrics.relations import Stated
from d2t_jax.metrics.summaries import relation_scores
from papers import as_markdown, bleu_counts, bleu_of, stored

_HEADINGS = ("System", "From", "RG #", "RG P", "CS P", "CS R", "CS F", "CO", "BLEU")


def relation_counts(gold: Sequence[Stated], found: Sequence[Stated]) -> np.ndarray:
    """Returns each text's true, stated, matched and wanted relations, and its CO."""
    rows = []
    for wanted, stated in zip(gold, found, strict=True):
        scores = relation_scores([wanted], [stated])
        matched = scores["cs_recall"] * len(wanted) / 100
        rows.append([scores["rg_count"], len(stated), matched, len(wanted), scores["co"]])
    return np.array(rows)


def relation_figures(counts: np.ndarray) -> list[float]:
    """Returns what `relation_scores` would for those texts, quickly enough to resample them."""
    true, stated, matched, wanted, ordering = counts.mean(0)
    shares = (true / stated, matched / stated, matched / wanted, 2 * matched / (stated + wanted))
    return [true, *(100 * share for share in shares), ordering]


class _Scorer:
    def __init__(self, games: Sequence[Game]) -> None:
        self._games, self._extract = games, open_extractor(games[0].corpus)
        self._gold = self._extract(games, references(games))

    def cells(self, path: Path, subsets: Sequence[Sequence[int]]) -> list[list[str]]:
        """Returns a file's figures on each subset of the games."""
        texts, tokenize = read_lines(path), self._games[0].tokenize
        found = self._extract(self._games, texts)
        counts = bleu_counts(map(tokenize, texts), ([tokenize(x)] for x in references(self._games)))
        each = relation_counts(self._gold, found)

        def figures(at: np.ndarray) -> list[float]:
            return [*relation_figures(each[at]), bleu_of(counts[at])]

        return [with_margins(figures, chosen) for chosen in subsets]


def tables(folder: Path, systems: Mapping[str, Any]) -> Iterator[str]:
    """Yields the table of the test games, and for RotoWire that of the games not in train."""
    games = read_split(folder, "test")
    trained = {(x.date, x.home.name, x.visitors.name) for x in read_split(folder, "train")}
    new = [n for n, x in enumerate(games) if (x.date, x.home.name, x.visitors.name) not in trained]
    subsets = [list(range(len(games))), *[new] * (games[0].corpus == "rotowire")]
    scorer, rows = _Scorer(games), [list[Sequence[str]]() for _ in subsets]
    for name, system in systems.items():
        if "paper" in system:
            rows[0].append([name, "The paper", *(f"{x:.1f}" for x in system["paper"])])
        files = {}
        if "published" in system:
            files["Its outputs"] = folder / f"test.{system['published']}.txt.gz"
        if "run" in system:
            files[f"Ours: {system['run']}"] = stored(system["ours"])
        for source, path in files.items():
            for table, cells in zip(rows, scorer.cells(path, subsets), strict=True):
                table.append([name, source if table is rows[0] else source.split(":")[0], *cells])
        if "ours" in system and "run" not in system:
            rows[0].append([name, "Ours: not run"])
    titles = [f"On all {len(games)} games", f"On the {len(new)} games that are not in train"]
    for title, table in zip(titles, rows, strict=False):
        yield f"{title}:\n\n{as_markdown(_HEADINGS, table)}"
