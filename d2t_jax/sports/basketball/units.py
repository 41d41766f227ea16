"""A team or a player as tags and numbers, without names.

The composing planner reads these, and so did the generators that were stored in format 1.
"""

from collections.abc import Collection, Iterator

from d2t_jax.data.games.game import Entity, Player
from d2t_jax.facts.game_facts import WHOLE_GAME, GameFacts, Key, key_of
from d2t_jax.writing.games.brief import GameBrief
from d2t_jax.writing.games.slots import DAY, slot

_SHOTS = {"FG": ("FGM", "FGA"), "FG3": ("FG3M", "FG3A"), "FT": ("FTM", "FTA")}
# Each tag's measures and scope. In a player's, the last value must be above 0, except for points.
_PLAYER = {x: ((x,), "") for x in ("PTS", "REB", "AST", "STL", "BLK", "OREB", "TO", "MIN")}
_PLAYER_SHOTS = {tag: (measures, "") for tag, measures in _SHOTS.items()}
# A sign after one of these tags says how the figure compares with the opponent's.
_COMPARED = {
    "SCORE": (("PTS",), ""),
    **{f"{kind}-PCT": ((f"{kind}_PCT",), "") for kind in _SHOTS},
    **{f"TEAM-{x}": ((x,), "") for x in ("REB", "AST", "TO")},
    **{x: (("PTS",), x) for x in ("Q1", "Q2", "Q3", "Q4", "HALF1", "HALF2")},
}
_SIGNS = {1: "+", 0: "=", -1: "-"}
_TEAM = {
    "RECORD": (("WINS", "LOSSES"), ""),
    **_COMPARED,
    **{f"TEAM-{tag}": (measures, "") for tag, measures in _SHOTS.items()},
    "IN-DOUBLE-FIGURES": (("scorers",), ""),
    "STARTERS-IN-DOUBLE-FIGURES": (("scorers",), "starters"),
    "BENCH": (("PTS",), "bench"),
}


def unit(facts: GameFacts, label: str) -> str:
    entity = facts.game.entities[label]
    return " ".join([*_traits(facts, entity), *(x for cell in _cells(facts, entity) for x in cell)])


def format_1(brief: GameBrief) -> list[str]:
    """Returns the count of a brief's cells, its entities with those, and a mark of its place."""
    facts, game, wanted = brief.source, brief.source.game, set(map(key_of, brief.facts))
    words, count = list[str](), 0
    for entity in sorted(brief.entities, key=lambda x: isinstance(x, Player)):
        cells = list(_cells(facts, entity, wanted))
        words += dict.fromkeys([slot(game, entity, city=True), slot(game, entity)])
        is_opening = any(fact.measure == "result" for fact in brief.facts)
        if not (is_opening or isinstance(entity, Player)):
            words.append("<AGAIN>")
        words += [*_traits(facts, entity), *(word for cell in cells for word in cell)]
        count += len(cells)
    measures = {fact.measure for fact in brief.facts}
    place = "<OPENING>" if "result" in measures else "<AFTER-WON-PLAYERS>"
    day = [DAY] if "day" in measures else []
    return ["<FACTS>", str(count), *day, *words, place]


def _traits(facts: GameFacts, entity: Entity) -> list[str]:
    game = facts.game
    result = "<WON>" if game.won(entity) else "<LOST>"
    if not isinstance(entity, Player):
        tags = [result]
        if game.sides_known:
            tags.append("<HOME>" if entity.home else "<AWAY>")
        if facts.value("overtime"):
            tags.append("<OVERTIME>")
        return tags
    if not entity.played:
        return [result, "<ABSENT>"]

    def place(scope: str) -> int:
        return int(facts.value("PTS", entity, scope=scope, operation="rank") or 1)

    has_triple, is_reserve = facts.value("triple_double", entity), facts.value("bench", entity)
    traits = {
        f"<RANK{min(place('') - 1, 5)}>": True,
        "<STARTER>": entity.position,
        "<RESERVE>": is_reserve,
        "<TOP-RESERVE>": is_reserve and place("bench") == 1,
        "<GAME-HIGH>": place(WHOLE_GAME) == 1,
        "<DOUBLE-DOUBLE>": facts.value("double_double", entity) and not has_triple,
        "<TRIPLE-DOUBLE>": has_triple,
    }
    return [result, *(tag for tag, holds in traits.items() if holds)]


def _cells(
    facts: GameFacts, entity: Entity, only: Collection[Key] | None = None
) -> Iterator[list[str]]:
    is_player = isinstance(entity, Player)
    if isinstance(entity, Player) and not entity.played:
        return
    for tag, (measures, scope) in (_PLAYER | _PLAYER_SHOTS if is_player else _TEAM).items():
        if only is not None and Key((entity.label,), measures[0], scope) not in only:
            continue
        values = [facts.value(measure, entity, scope=scope) for measure in measures]
        if None not in values and (values[-1] or tag == "PTS" or not is_player):
            sign = ""
            if not is_player and tag in _COMPARED:
                edge = facts.value(measures[0], entity, scope=scope, operation="edge")
                sign = _SIGNS.get(edge, "")
            yield [f"<{tag}{sign}>", *map(str, values)]
