"""Writes recaps of randomly drawn games, each beside its data, for a blind reading.

The rubric in docs/results/recaps.md opens the file. The games are drawn from each of FILES in turn.
"""

import itertools
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

import d2t_jax as d2t
from d2t_jax.data.games.game import Game, Setting
from d2t_jax.facts.claims import Evidence
from d2t_jax.sports import facts_of, sport_of
from d2t_jax.sports.baseball.game import Ballgame
from d2t_jax.sports.basketball.game import BasketballGame
from d2t_jax.sports.sheets import Sheet

_RESULTS = Path(__file__).parents[2] / "docs" / "results" / "recaps.md"


def _rubric() -> str:
    return "## The rubric" + _RESULTS.read_text("utf-8").split("## The rubric")[1].split("\n## ")[0]


def _drawn(files: Sequence[Path], count: int, seed: int) -> list[Game]:
    chance, shuffled = random.Random(seed), []
    for path in files:
        games = [x for x in d2t.read(path, skip_bad=True) if isinstance(x, Game)]
        shuffled.append(chance.sample(games, len(games)))
    in_turn = itertools.chain.from_iterable(itertools.zip_longest(*shuffled))
    return list(itertools.islice(filter(None, in_turn), count))


def _setting(game: Game) -> Iterator[str]:
    """Yields a line on the game, and one on each team, with all that is in no table."""
    known = {k: v for k, v in vars(game.setting).items() if v != getattr(Setting(), k)}
    day = f"{game.weekday}, {game.date}" if game.date else "unknown"
    yield "; ".join([f"Day: {day}", *(f"{name}: {value}" for name, value in known.items())])
    for team in (game.visitors, game.home):
        record = [team.stats[x] for x in ("WINS", "LOSSES") if x in team.stats]
        fields = {
            "record after the game": record,
            "periods": team.periods,
            "poll rank": team.rank,
            "conference record": team.conference_record,
            "games won or lost in a row": dict(game.history.streaks).get(team.label),
        }
        yield "; ".join([team.full_name, *(f"{k}: {v}" for k, v in fields.items() if v)])
    highs = dict(game.history.earlier_highs)
    for player in game.players:
        if player.stats.get(game.SCORE, 0) > highs.get(player.label, float("inf")):
            yield f"{player.name}'s earlier high this season: {highs[player.label]}"
    yield from (f"Doubt: {doubt}" for doubt in game.doubts)


def _table(sheet: Sheet) -> Iterator[str]:
    if sheet.rows and sheet.columns:
        yield "|".join([f"\n{sheet.title}", *sheet.columns.values()])
        for row in sheet.rows:
            cells = (row.cells.get(column, "") for column in sheet.columns)
            values = (str(x.value if isinstance(x, Evidence) else x) for x in cells)
            yield "|".join([row.heading, *values]).rstrip("|")


def _baskets(game: Game) -> Iterator[str]:
    if isinstance(game, BasketballGame) and game.baskets:
        yield "\nPeriod|Seconds left|Scorer|Shot|Visitors-home"
        for x in game.baskets:
            shot = x.shot or f"{x.points} points"
            yield f"{x.period}|{x.seconds_left}|{x.scorer}|{shot}|{x.score[1]}-{x.score[0]}"


def _runs(game: Game) -> Iterator[str]:
    """Yields what the table of a baseball game's plays leaves out: who scored, and how."""
    if isinstance(game, Ballgame) and game.halves:
        yield "\nScoring play|Batter|Play|Second event|Runs|RBIs|Runners who scored"
        for half in game.halves:
            for x in (play for play in half.plays if play.runs):
                cells = (x.batter, x.event, x.second_event, x.runs, x.rbi, ", ".join(x.scorers))
                yield "|".join([half.label, *("" if y is None else str(y) for y in cells)])


def _data(game: Game) -> str:
    sheets = sport_of(game).sheets(facts_of(game))
    lines = [*_setting(game), *(line for x in sheets for line in _table(x))]
    lines += [*_baskets(game), *_runs(game)]
    return "\n".join(["```text", *lines, "```"])


@click.command(help=__doc__)
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--count", type=click.IntRange(1), default=40, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(files: tuple[Path, ...], out: Path, count: int, seed: int) -> None:
    games = _drawn(files, count, seed)
    recaps = d2t.load("recap").generate(games)
    parts = [_rubric()]
    for number, (game, recap) in enumerate(zip(games, recaps, strict=True), 1):
        parts += [f"## Recap {number}", f"**{recap.headline}**", recap.text, _data(game)]
    out.write_text("\n\n".join(parts) + "\n", "utf-8")
    click.echo(f"Wrote {len(games)} recaps to {out}.")
