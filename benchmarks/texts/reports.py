"""Measures what `d2t generate --format jsonl` wrote for a valid split.

See docs/results/corpus-models.md.
"""

import json
import re
from collections.abc import Hashable, Sequence
from pathlib import Path
from statistics import fmean

import click

import d2t_jax as d2t
from d2t_jax.checking.passages import passages_of
from d2t_jax.data.games.game import WEEKDAYS
from d2t_jax.data.text_file import Written, read_written
from d2t_jax.inputs.splits import read_split


def _fixture(game: d2t.Game) -> Hashable:
    return game.date, game.home.name, game.visitors.name


def _has_wrong_weekday(game: d2t.Game, text: str) -> bool:
    """By the first that it names, which does not depend on the check."""
    first = re.search("|".join(WEEKDAYS), text)
    return bool(first and first[0] != game.weekday)


def _unsupported_sentences(game: d2t.Game, text: str, claims: Sequence[d2t.Claim]) -> int:
    starts = [claim.start for claim in claims if claim.verdict == "unsupported"]
    passages = passages_of(text, [player.name for player in game.players])
    spans = (passage.in_source(0, len(passage.text)) for passage in passages)
    return sum(any(start <= at < end for at in starts) for start, end in spans)


def _faithfulness(games: Sequence[d2t.Game], rows: Sequence[Written]) -> dict[str, float]:
    """Means over reports."""
    texts = [row.text for row in rows]
    found = d2t.check(games, texts)
    paragraphs = sum(text.count("\n\n") + 1 for text in texts)
    return {
        "wrong_weekday_percent": 100 * fmean(map(_has_wrong_weekday, games, texts)),
        "claims": fmean(map(len, found)),
        "contradicted": fmean(sum(x.verdict == "contradicted" for x in each) for each in found),
        "unsupported_sentences": fmean(map(_unsupported_sentences, games, texts, found)),
        "repeated_facts": fmean(sum(claim.repeated for claim in each) for each in found),
        "words": fmean(len(text.split()) for text in texts),
        "tokens": fmean(len(games[0].tokenize(text)) for text in texts),
        "fixed_percent": 100 * sum(len(row.plain_paragraphs) for row in rows) / paragraphs,
    }


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("outputs", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(data: Path, outputs: tuple[Path, ...]) -> None:
    games = read_split(data, "valid")
    seen = set(map(_fixture, read_split(data, "train")))
    unseen = [index for index, game in enumerate(games) if _fixture(game) not in seen]
    for path in outputs:
        rows = read_written(path, len(games), "game", data)
        figures = _faithfulness(games, rows) | d2t.score(games, [row.text for row in rows])
        if len(unseen) < len(games):
            scores = d2t.score([games[i] for i in unseen], [rows[i].text for i in unseen])
            figures["unseen_bleu"] = scores["bleu"]
        click.echo(f"{path.name}: {json.dumps({k: round(x, 3) for k, x in figures.items()})}")
