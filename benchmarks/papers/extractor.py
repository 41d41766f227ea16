"""Compares an extractor with the authors' triples: see docs/results/macro-planning.md."""

import json
from collections import Counter
from pathlib import Path

import click

from d2t_jax.data.games.game import Game, references
from d2t_jax.data.games.gold import align, named_in
from d2t_jax.files import read_lines
from d2t_jax.inputs.splits import read_split
from d2t_jax.macro.extraction.model import open_extractor
from d2t_jax.metrics.relations import Relation
from d2t_jax.sports import corpus_of


def theirs(game: Game, line: str) -> Counter[Relation]:
    """Their triples, with names as labels and values as `Sport.values` gives them."""
    sentences = align(game, game.summary or "")
    labels = {" ".join(x.tokens[m.start : m.end]): m.label for x in sentences for m in x.mentions}
    found = Counter[Relation]()
    for name, words, kind in json.loads(line):
        entity = labels.get(name) or next(iter(named_in(align(game, name))), name)
        values = corpus_of(game).values(words.split())
        found[Relation(entity, values[0].meaning if values else words, kind)] += 1
    return found


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("triples", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--extractor", help="A model folder. By default, the bundled one.")
def main(data: Path, triples: Path, extractor: str | None) -> None:
    games = read_split(data, "valid")
    stated = open_extractor(games[0].corpus, extractor)(games, references(games))
    ours = [Counter(relation for relation, _ in text) for text in stated]
    gold = list(map(theirs, games, read_lines(triples)))
    both = sum((x & y).total() for x, y in zip(ours, gold, strict=True))
    found, wanted = (sum(x.total() for x in side) for side in (ours, gold))
    figures = {
        "precision": both / found,
        "recall": both / wanted,
        "f1": 2 * both / (found + wanted),
        "human_rg_precision": sum(true for text in stated for _, true in text) / found,
    }
    click.echo(json.dumps({name: round(100 * x, 1) for name, x in figures.items()}))
