"""Makes a game of what any feed says, by way of the MLB corpus's form."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from d2t_jax.sports.baseball.files import mlb
from d2t_jax.sports.baseball.game import Ballgame

Fields = dict[str, Any]  # A row or a play, with the corpus's names for its fields.
FeedPlay = tuple[int, bool, Fields]  # With its inning, and whether the home team is batting.


class FeedTeam(NamedTuple):
    """One side. `line` has the fields of the corpus's `home_line`, and `starter` is a name."""

    city: str
    name: str
    line: Fields
    rows: Sequence[Fields]
    record: Mapping[str, int]
    starter: str | None


def game_of(
    home: FeedTeam,
    visitors: FeedTeam,
    plays: Iterable[FeedPlay],
    where: str,
    **fields: Any,
) -> Ballgame:
    """Returns the game. `fields` are those that the corpus's form has no place for."""
    innings: dict[int, dict[str, list[Fields]]] = {}
    for inning, is_home, play in plays:
        innings.setdefault(inning, {}).setdefault("bottom" if is_home else "top", []).append(play)
    record = {
        "box_score": [
            x | {"team": side}
            for side, team in (("vis", visitors), ("home", home))
            for x in team.rows
        ],
        "play_by_play": innings,
    }
    for side, team in (("home", home), ("vis", visitors)):
        # Two college teams may share a nickname, so the rows name their side instead.
        record |= {f"{side}_name": side, f"{side}_city": "", f"{side}_line": team.line}
    game = mlb.parse_game(
        record, where, teams=[(x.city, x.name) for x in (home, visitors)], is_final=True
    )
    starters = [
        x.label
        for x in game.players
        if x.pitched and x.name == (home if x.home else visitors).starter
    ]
    return dataclasses.replace(
        game,
        home=dataclasses.replace(game.home, stats={**game.home.stats, **home.record}),
        visitors=dataclasses.replace(
            game.visitors, stats={**game.visitors.stats, **visitors.record}
        ),
        starters=tuple(starters) or game.starters,
        **fields,
    )
