"""What can be a relation's value in a baseball text, and which relations a game bears out.

The types, and the limits on what may label a pair, are those of the authors' extractor, so that
scores can be set beside the paper's.
"""

import re
from collections.abc import Iterator, Sequence

from d2t_jax.data.games.game import Entity
from d2t_jax.data.games.gold import ParagraphPlan, Sentence
from d2t_jax.data.games.mentions import Mention
from d2t_jax.data.numerals import count_in
from d2t_jax.sports.baseball.game import Ballgame, Ballplayer, Play
from d2t_jax.sports.corpus import Record, Value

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
# A count of runs or outs is a play's only if it is followed by these tokens.
_PLAY_CUES = {"runs": ("-", "run"), "o": ("-", "out")}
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
    columns = [column for column, cell in _cells(entity).items() if cell == value.meaning]
    if not isinstance(entity, Ballplayer):
        return set(columns)
    innings = {game.events[label].inning for label in about if label in game.events}
    plays = (play for half in game.halves if half.inning in innings for play in half.plays)
    found = set()
    for holder, kind, said in (relation for play in plays for relation in _of_play(play)):
        cue = _PLAY_CUES.get(kind.removesuffix("_pitcher"))
        if (holder, said) == (entity.label, value.meaning) and cue in (None, tuple(following)):
            found.add(_PLAYS + kind)
    low, high = sorted((mention.start, value.start))
    if not any(low < other.start < high for other in sentence.mentions):
        found |= {f"PLAYER-{c}" for c in columns if {*_CUED.get(c, following)} & {*following}}
    return found


def records(game: Ballgame) -> list[Record]:
    """Returns the relations of the box score, and then those of each half-inning, each once."""
    found = []
    entities: list[Entity] = [game.home, game.visitors, *(x for x in game.players if x.played)]
    for entity in entities:
        owner = "PLAYER-" if isinstance(entity, Ballplayer) else ""
        found += [Record(entity.label, owner + c, cell) for c, cell in _cells(entity).items()]
    for half in game.halves:
        for holder, kind, said in (relation for play in half.plays for relation in _of_play(play)):
            if holder and holder in game.entities:
                found.append(Record(holder, _PLAYS + kind, said, half.label))
    return list(dict.fromkeys(found))


def _cells(entity: Entity) -> dict[str, str]:
    """Returns the cells that a relation can state, as a text gives them."""
    cells: dict[str, object] = {**entity.stats}
    if not isinstance(entity, Ballplayer):
        return {column: str(cells[column]) for column in _TEAM if column in cells}
    cells |= entity.rates
    if thirds := cells.pop("p_ip2", 0):
        cells["p_ip2"] = f"{thirds}/3"
    return {column: str(cells[column]) for column in _PLAYER if column in cells}


def _of_play(play: Play) -> Iterator[tuple[str | None, str, str]]:
    """Yields the holder, the kind and the value of each relation that a play bears out."""
    yield play.erring_fielder, "fielder_error", "fielder_error"
    yield from ((scorer, "scorer", "scorer") for scorer in play.scorers)
    event = play.event.lower().replace(" ", "_")
    for role, holder in (("", play.batter), ("_pitcher", play.pitcher)):
        if event in _EVENTS:
            yield holder, event + role, event
        if play.rbi:
            yield holder, "rbi" + role, "rbi"
        yield holder, "runs" + role, str(play.runs)
        if play.outs is not None:
            yield holder, "o" + role, str(play.outs)
