"""Works out which facts of a game a checked text tells, from its supported statements."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from d2t_jax.checking.checker import Checked, Judged
from d2t_jax.checking.game_records import FactSeries
from d2t_jax.checking.statements import Across, Arithmetic, Filter, Measure, Statement
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import NAME, WHOLE_GAME, Event, GameFacts, Key

_Chain = tuple[Filter, ...]  # All that has been said of one play, with its actor first.


class Told(NamedTuple):
    """What a text tells.

    Attributes:
        facts: The facts that it states exactly, in the order of its words.
        loose: The words that are true, but state no fact as it stands, such as "more than 20".
    """

    facts: list[Fact]
    loose: list[str]


def told_by(found: Checked, facts: GameFacts, expected: Collection[str] = ()) -> Told:
    """Returns what the supported claims of a text tell.

    Where words fit several plays, they are taken to tell one that is `expected`. That holds the
    scopes of plays, or the labels of their parts of the game.
    """
    told = Told([], [])
    supported = [x for x in found.judged if x.ruling.verdict == "supported"]
    plays = _plays_told(supported, facts, expected)
    for at, judged in enumerate(supported):
        own = plays[at] if at in plays else _facts_of(judged, facts)
        if own is None:
            told.loose.append(judged.finding.statement.quote)
        else:
            told.facts.extend(own)
    return told


def _facts_of(judged: Judged, facts: GameFacts) -> list[Fact] | None:
    """Returns the facts behind a statement that is about no play, or None if it is loose."""
    statement, cells = judged.finding.statement, _cited_facts(judged)
    assert isinstance(statement, Statement)
    figure = statement.figure
    if statement.negated or not cells:
        return None
    if isinstance(figure, Across):
        return _rank(statement, figure, facts)
    if statement.other is not None:
        if cells[0].subjects == cells[-1].subjects:  # As in "made all five of his shots".
            return cells
        return _derived(facts, Key(cells[0].subjects, cells[0].measure, cells[0].scope, "edge"))
    if isinstance(figure, Arithmetic):
        if figure.op == "gap":
            return _derived(facts, Key((), cells[0].measure, cells[0].scope, "margin"))
        return _derived(facts, Key(cells[0].subjects, cells[0].measure, cells[0].scope, "missed"))
    if figure.table == "moments":
        return None
    if figure.op == "total" and len(cells) > 1:
        owners = tuple(label for cell in cells for label in cell.subjects)
        return _derived(facts, Key(owners, figure.column))
    if figure.column == "result":  # That one side lost is the same fact as that the other won.
        return _derived(facts, Key((facts.game.teams[0].label,), "result"))
    return cells if _is_exact(statement, cells) else None


def _cited_facts(judged: Judged) -> list[Fact]:
    return [
        fact
        for series, rows in judged.ruling.cited
        if isinstance(series, FactSeries)
        for row in rows.tolist()
        for fact in series.facts(row)
    ]


def _is_exact(statement: Statement, cells: Sequence[Fact]) -> bool:
    """Returns whether a statement gives its cells' value. "A steal" does if there was only one."""
    if statement.relation == "=":
        return True
    least = {">=": "1", "<": "0"}.get(statement.relation)
    return statement.value == "1" and all(cell.text == least for cell in cells)


def _derived(facts: GameFacts, key: Key) -> list[Fact] | None:
    fact = facts.find(key)
    return [fact] if fact else None


def _rank(statement: Statement, figure: Across, facts: GameFacts) -> list[Fact] | None:
    """Returns the rank behind "led the Herons", "led their bench" or "led all scorers"."""
    if figure.op != "top" or not isinstance(figure.over, Measure) or statement.value is None:
        return None
    among = [test.column for test in figure.over.where]
    groups = [column for column in among if column != "team"]
    scope = "".join(groups) if among else WHOLE_GAME
    return _derived(facts, Key((statement.value,), figure.over.column, scope, "rank"))


def _plays_told(
    supported: Sequence[Judged], facts: GameFacts, expected: Collection[str]
) -> dict[int, list[Fact] | None]:
    """Returns the facts of each statement about a play, by its place among the `supported`.

    The finder states a play as a chain, in which each statement narrows the one before. So the last
    of a chain cites the plays that fit all of it.
    """
    chains = {at: chain for at, x in enumerate(supported) if (chain := _chain(x))}
    events, used = list(facts.events.values()), set[str]()
    found: dict[int, list[Fact] | None] = {}
    for last in sorted(chains, key=lambda at: -len(chains[at])):
        if last in found:
            continue
        fitting = [events[row] for row in supported[last].ruling.cited[0].rows.tolist()]
        event = max(fitting, key=lambda x: _likelihood(x, expected, used))
        used.add(event.head.scope)
        for length in range(2, len(chains[last]) + 1):
            start = chains[last][:length]
            open_places = [at for at in chains if at not in found and chains[at] == start]
            if open_places:
                nearest = min(open_places, key=lambda at: abs(at - last))
                found[nearest] = _of_play(event, start[-1])
    return found


def _chain(judged: Judged) -> _Chain:
    statement = judged.finding.statement
    if not isinstance(statement, Statement) or not isinstance(statement.figure, Measure):
        return ()
    if statement.figure.table != "plays":
        return ()
    return (*statement.figure.where, Filter(statement.figure.column, statement.value or ""))


def _likelihood(event: Event, expected: Collection[str], used: Collection[str]) -> tuple[bool, ...]:
    """Ranks a play: one that is not told yet, then one that is expected, then one that scored."""
    is_expected = event.head.scope in expected or event.label in expected
    return event.head.scope not in used, is_expected, bool(event.detail("score"))


def _of_play(event: Event, said: Filter) -> list[Fact] | None:
    """Returns the fact of a play that one link of its chain states."""
    if said.column == "kind":
        return [event.head] if event.head.value == said.value else None
    if said.column in (NAME, "team"):
        return []
    return list(_stating(event.detail(said.column), str(said.value)))[:1] or None


def _stating(details: Sequence[Fact], value: str) -> Iterator[Fact]:
    for fact in details:
        if fact.value is True or value in (fact.text, str(fact.value)):
            yield fact
