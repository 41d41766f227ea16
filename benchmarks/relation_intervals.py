"""Scores files of predictions, with 95% bootstrap intervals over games.

See docs/results/macro-planning.md.
"""

from pathlib import Path

import click
import numpy as np

from d2t_jax.data.games.game import references
from d2t_jax.data.text_file import read_written
from d2t_jax.inputs.splits import read_split
from d2t_jax.macro.extraction.model import open_extractor
from d2t_jax.metrics.bleu import bleu
from d2t_jax.metrics.summaries import relation_scores

_RESAMPLES = 1000


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(data: Path, files: tuple[Path, ...]) -> None:
    games = read_split(data, "valid")
    extract, targets = open_extractor(games[0].corpus), references(games)
    gold = extract(games, targets)
    draws = np.random.default_rng(0).integers(len(games), size=(_RESAMPLES, len(games)))
    for path in files:
        texts = [row.text for row in read_written(path, len(games), "game", data)]
        found = extract(games, texts)
        again = [relation_scores([gold[i] for i in x], [found[i] for i in x]) for x in draws]
        cells = [path.name, f"bleu {bleu(targets, texts, games[0].tokenize):.2f}"]
        for name, figure in relation_scores(gold, found).items():
            low, high = np.percentile([scores[name] for scores in again], [2.5, 97.5])
            cells.append(f"{name} {figure:.1f} [{low:.1f}, {high:.1f}]")
        click.echo(" | ".join(cells))


if __name__ == "__main__":
    main()
