"""What can be a relation's value in a baseball text, and which relations a game bears out.

The types, and the limits on what may label a pair, are those of the authors' extractor, so that
scores can be set beside the paper's.
"""

import re
from collections.abc import Iterator, Sequence

from d2t_jax.data.games.gold import ParagraphPlan, Sentence
from d2t_jax.data.games.mentions import Mention
from d2t_jax.data.numerals import count_in
from d2t_jax.sports.baseball.game import Ballgame, Ballplayer, Play
from d2t_jax.sports.corpus import Value

_PLAYS = "P-BY-P-"
_WORDS = {
    **{kind + end: kind for kind in ("single", "double", "triple") for end in ("", "s", "d")},
    **dict.fromkeys(("homer", "homers", "homered", "home run", "home runs"), "home_run"),
    **dict.fromkeys(("walk", "walks", "walked"), "walk"),
    **dict.fromkeys(("groundout", "ground out", "grounded out"), "groundout"),
    **dict.fromkeys(("error", "errors"), "fielder_error"),
    **{"flied out": "flyout", "sacrifice fly": "sac_fly", "scored": "scorer", "RBI": "rbi"},
}
_EVENTS = ("single", "double", "triple", "home_run", "walk", "groundout", "flyout", "sac_fly")
_TEAM = ("team_runs", "team_hits", "team_errors")
_CUED = {"h": ("hit", "hits"), "sb": ("steals", "stolen", "bases"), "a": ("assist", "assists")}
_PLAYER = (
    *("p_w", "p_l", "p_ip1", "p_ip2", "p_h", "p_r", "p_er", "p_bb", "p_so", "p_out", "p_np"),
    *("p_bf", "p_sv", "p_bs", "p_hld", "p_era", "avg", *_CUED),
)
_FIGURE = re.compile(r"[0-9]*\.[0-9]+|[12]/3")
TYPES = (
    *_TEAM,
    *(f"PLAYER-{column}" for column in _PLAYER),
    *(_PLAYS + x + role for x in (*_EVENTS, "rbi", "runs", "o") for role in ("", "_pitcher")),
    *(_PLAYS + x for x in ("scorer", "fielder_error")),
)


def values(tokens: Sequence[str]) -> list[Value]:
    found = []
    for at, token in enumerate(tokens):
        if at + 1 < len(tokens) and (kind := _WORDS.get(f"{token} {tokens[at + 1]}")):
            found.append(Value(at, at + 2, kind))
        elif meaning := _WORDS.get(token) or count_in(token):
            found.append(Value(at, at + 1, meaning))
        elif _FIGURE.fullmatch(token):
            found.append(Value(at, at + 1, token))
    return found


def true_types(
    game: Ballgame, sentence: Sentence, about: ParagraphPlan, mention: Mention, value: Value
) -> set[str]:
    entity, following = game.entities[mention.label], sentence.tokens[value.end : value.end + 2]
    if not isinstance(entity, Ballplayer):
        return {column for column in _TEAM if str(entity.stats.get(column)) == value.meaning}
    innings = {game.events[label].inning for label in about if label in game.events}
    plays = (play for half in game.halves if half.inning in innings for play in half.plays)
    found = {_PLAYS + x for play in plays for x in _of_play(play, entity.label, value, following)}
    low, high = sorted((mention.start, value.start))
    if not any(low < other.start < high for other in sentence.mentions):
        cells = {**entity.stats, **entity.rates, "p_ip2": f"{entity.stats.get('p_ip2')}/3"}
        columns = (c for c in _PLAYER if str(cells.get(c)) == value.meaning)
        found |= {f"PLAYER-{c}" for c in columns if {*_CUED.get(c, following)} & {*following}}
    return found


def _of_play(play: Play, player: str, value: Value, following: Sequence[str]) -> Iterator[str]:
    said = value.meaning
    if (said, player) == ("fielder_error", play.erring_fielder):
        yield said
    if said == "scorer" and player in play.scorers:
        yield said
    roles = {"": play.batter, "_pitcher": play.pitcher}
    for role in (role for role, holder in roles.items() if holder == player):
        if (said == play.event.lower().replace(" ", "_") and said in _EVENTS) or (
            said == "rbi" and play.rbi
        ):
            yield said + role
        elif said == str(play.runs) and tuple(following) == ("-", "run"):
            yield "runs" + role
        elif said == str(play.outs) and tuple(following) == ("-", "out"):
            yield "o" + role
