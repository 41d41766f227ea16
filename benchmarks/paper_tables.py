"""Scores the stored test outputs, and rewrites the paper's tables in docs/results.md."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import click
import numpy as np
from sacrebleu.metrics import BLEU

from d2t_jax.corpora.game import Game, references
from d2t_jax.extraction.model import open_extractor
from d2t_jax.files import read_lines
from d2t_jax.inputs.splits import read_split
from d2t_jax.metrics.summaries import relation_scores

OUTPUTS = Path(__file__).with_name("outputs")
_RESULTS = Path(__file__).parent.parent / "docs" / "results.md"
_HEADINGS = ("System", "From", "RG #", "RG P", "CS P", "CS R", "CS F", "CO", "BLEU")
_RESAMPLES = 300
_Folder = click.Path(exists=True, file_okay=False, path_type=Path)


def bleu_counts(games: Sequence[Game], texts: Sequence[str]) -> np.ndarray:
    """Returns each text's matched and total n-grams, its length and its reference's."""
    metric = BLEU(tokenize="none", force=True)
    rows = []
    for game, text in zip(games, texts, strict=True):
        ours, theirs = (" ".join(game.tokenize(x)) for x in (text, game.summary or ""))
        found = metric.corpus_score([ours], [[theirs]])
        rows.append([*found.counts, *found.totals, found.sys_len, found.ref_len])
    return np.array(rows)


def bleu_of(counts: np.ndarray) -> float:
    total = counts.sum(0).tolist()
    return BLEU.compute_bleu(total[:4], total[4:8], *total[8:]).score


class _Scorer:
    def __init__(self, games: Sequence[Game]) -> None:
        self._games, self._extract = games, open_extractor(games[0].corpus)
        self._gold = self._extract(games, references(games))

    def cells(self, path: Path, subsets: Sequence[Sequence[int]]) -> list[list[str]]:
        """Returns a file's figures on each subset, with half the width of their 95% intervals."""
        texts = read_lines(path)
        found, counts = self._extract(self._games, texts), bleu_counts(self._games, texts)

        def figures(at: Any) -> list[float]:
            scores = relation_scores([self._gold[i] for i in at], [found[i] for i in at])
            return [*scores.values(), bleu_of(counts[at])]

        rows = []
        for chosen in subsets:
            draws = np.random.default_rng(0).choice(chosen, (_RESAMPLES, len(chosen)))
            low, high = np.percentile(list(map(figures, draws)), [2.5, 97.5], axis=0)
            pairs = zip(figures(chosen), (high - low) / 2, strict=True)
            rows.append([f"{figure:.1f} ± {half:.1f}" for figure, half in pairs])
        return rows


def _tables(folder: Path, systems: Mapping[str, Any]) -> Iterator[str]:
    """Yields the table of a corpus's test games, and then of those that train lacks, if fewer."""
    games = read_split(folder, "test")
    trained = {(x.date, x.home.name, x.visitors.name) for x in read_split(folder, "train")}
    new = [n for n, x in enumerate(games) if (x.date, x.home.name, x.visitors.name) not in trained]
    subsets = [list(range(len(games))), *[new] * (games[0].corpus == "rotowire")]
    scorer, tables = _Scorer(games), [list[Sequence[str]]() for _ in subsets]
    for name, system in systems.items():
        tables[0].append([name, "The paper", *(f"{x:.1f}" for x in system["paper"])])
        files = {}
        if "published" in system:
            files["Its outputs"] = folder / f"test.{system['published']}.txt.gz"
        if "run" in system:
            files[f"Ours: {system['run']}"] = OUTPUTS / f"{system['ours']}.test.txt.gz"
        for source, path in files.items():
            for table, cells in zip(tables, scorer.cells(path, subsets), strict=True):
                table.append([name, source if table is tables[0] else source.split(":")[0], *cells])
        if "ours" in system and "run" not in system:
            tables[0].append([name, "Ours: not run", *[""] * len(system["paper"])])
    titles = [f"On all {len(games)} games", f"On the {len(new)} games that are not in train"]
    for title, table in zip(titles, tables, strict=False):
        rows = [_HEADINGS, ["---"] * len(_HEADINGS), *table]
        yield f"{title}:\n\n" + "\n".join(f"| {' | '.join(row)} |" for row in rows)


@click.command(help=__doc__)
@click.argument("rotowire", type=_Folder)
@click.argument("mlb", type=_Folder)
def main(**folders: Path) -> None:
    systems = tomllib.loads((OUTPUTS / "systems.toml").read_text(encoding="utf-8"))
    for corpus, folder in folders.items():
        tables = "\n\n".join(_tables(folder, systems[corpus]))
        place = re.compile(rf"(?<=<!-- {corpus} -->\n).*?(?=<!-- end -->)", re.DOTALL)
        text = place.sub(f"{tables}\n", _RESULTS.read_text(encoding="utf-8"), count=1)
        _RESULTS.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
