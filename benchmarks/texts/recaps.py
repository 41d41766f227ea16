"""Measures the recaps of some files' games: see docs/results/recaps.md."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, quantiles
from typing import Any

import click

import d2t_jax as d2t
from d2t_jax.data.games.game import Player
from d2t_jax.facts.english import ORDINALS
from d2t_jax.sports.recaps import recap_briefs
from d2t_jax.writing.guard import is_sound

_NAME = r"[A-Z][\w.'-]*(?: [A-Z][\w.'-]*)*'?"
_FIGURE = r"\d[\d/-]*|\b(?:one|two|three|four|five|six|seven|eight|nine)\b"
_INNING = re.compile(rf"\bin the ({'|'.join(ORDINALS)})\b")


def _top_performers(game: Any) -> list[Player]:
    """Returns the winner's top scorers, or its winning pitcher and leaders in hits and RBIs."""
    side = [x for x in game.players if game.won(x)]
    found = []
    for column in ("PTS", "p_win", "p_out", "h", "rbi"):
        best = max(x.stats.get(column, 0) for x in side)
        found += [x for x in side if best and x.stats.get(column) == best]
    return found


def _is_in_order(text: str) -> bool:
    """Returns whether the innings that are named after the lead never go back."""
    innings = [ORDINALS[x] for x in _INNING.findall(text.partition("\n")[2])]
    return innings == sorted(innings)


def _measured(games: Sequence[d2t.Game], model: Any) -> dict[str, Any]:
    recaps = model.generate(games)
    briefs = [
        brief
        for game, recap in zip(games, recaps, strict=True)
        for paragraph in recap_briefs(game, recap.plan)
        for brief in paragraph
    ]
    accepted = [
        any(is_sound(text, brief) for text in texts)
        for brief, texts in zip(briefs, model.writer(briefs), strict=True)
    ]
    claims = [x for found in d2t.check(games, [x.text for x in recaps]) for x in found]
    leads = [x.text.partition("\n")[0] for x in recaps]
    shapes = Counter(re.sub(_FIGURE, "0", re.sub(_NAME, "X", x)) for x in leads[:100])
    stars = zip(leads, map(_top_performers, games), strict=True)
    words = [len(x.text.split()) for x in recaps]
    return {
        "games": len(games),
        "top_performer_in_lead": fmean(any(x.name in lead for x in own) for lead, own in stars),
        "innings_in_order": fmean(_is_in_order(x.text) for x in recaps),
        "faults": Counter(x.verdict for x in claims if x.verdict != "supported" or x.repeated),
        "accepted_at_the_first_try": fmean(accepted),
        "paragraphs_with_a_fixed_sentence": sum(len(x.plain_paragraphs) for x in recaps),
        "commonest_lead": shapes.most_common(1)[0][1] / shapes.total(),
        "words_by_decile": quantiles(words, n=10),
    }


@click.command(help=__doc__)
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--model", default="recap", show_default=True)
def main(files: tuple[Path, ...], model: str) -> None:
    games: list[Any] = [game for path in files for game in d2t.read(path, skip_bad=True)]
    click.echo(json.dumps(_measured(games, d2t.load(model))))
