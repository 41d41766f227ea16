"""A game as the judge sees it: a few small tables whose cells are the game's facts.

| Table | Has a row for each | Is known by |
|---|---|---|
| `players`, `teams` | Player, team | `name` |
| `periods`, `player_periods` | Team or player, in each period | `name` and `period` |
| `groups` | Team's group of players, such as its bench | `name` and `group` |
| `plays` | Play | `name`, `team` and `kind` |
| `moments` | Score in the game's course, once from each side | `team` and `period` |
| `game`, `venues` | The game; each usual venue of the home team | |
"""

import dataclasses
import datetime
import functools
import math
import tomllib
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from importlib import resources
from typing import TypeVar

from d2t_jax.checking.records import Cell, Frame, Records, Series
from d2t_jax.checking.stated import as_name
from d2t_jax.data.dates import Date
from d2t_jax.data.games.game import Entity, Game, Team
from d2t_jax.data.games.rounds import round_names
from d2t_jax.data.tables.schema import Kind
from d2t_jax.facts.claims import Evidence
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import NAME, Event, GameFacts, cells_of, stated

_KINDS: dict[str, Kind] = {"number": "number", "ordinal": "number", "flag": "flag"}
_Value = TypeVar("_Value")
_FactsOf = Callable[[int], Iterable[Fact | None]]


class _Lazy(Mapping[str, _Value]):
    """A mapping whose values are made on first use, since a text touches few of them."""

    def __init__(self, names: Iterable[str], make: Callable[[str], _Value]) -> None:
        self._names, self._make = dict.fromkeys(names), functools.cache(make)

    def __getitem__(self, name: str) -> _Value:
        if name not in self._names:
            raise KeyError(name)
        return self._make(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


class FactSeries(Series):
    """A column whose cells are facts. A cell may hold several, as when two runners score."""

    def __init__(self, name: str, kind: Kind, facts_of: _FactsOf, game: Game) -> None:
        self.name, self.kind, self._game = name, kind, game
        self.is_exact = self.is_corrected = True
        self.facts = functools.cache(lambda row: [fact for fact in facts_of(row) if fact])
        self._cells: dict[int, Cell | None] = {}

    def cell(self, row: int) -> Cell | None:
        if row not in self._cells:
            self._cells[row] = self._cell(self.facts(row))
        return self._cells[row]

    def evidence(self, row: int) -> Sequence[Evidence]:
        return cells_of(*self.facts(row))

    def _cell(self, facts: Sequence[Fact]) -> Cell | None:
        if not facts:
            return None
        values = [value for fact in facts for value in (fact.value, *fact.also)]
        names = {as_name(_as_text(value)) for value in values}
        for value in values:
            if isinstance(value, str) and isinstance(team := self._game.entities.get(value), Team):
                names.add(as_name(team.full_name))
        first, text = facts[0], " and ".join(fact.text for fact in facts)
        if self.kind == "flag":  # A box score gives a flag as 1 or 0.
            answer = "yes" if first.value else "no"
            names.add(answer)
            text = answer if text == str(first.value) else text
        is_number = self.kind == "number" and first.text[:1].isdecimal()
        is_word = len(facts) == 1 and (is_number or self.kind != "flag")
        is_absent = first.cells and first.cells[0].value == "N/A"
        word = _as_text(first.value) if self.is_corrected and is_word and not is_absent else None
        return Cell(_as_number(first.value), text, frozenset(names), word)


def _as_text(value: Hashable) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return "-".join(map(str, value))
    return str(value)


def _as_number(value: Hashable) -> float:
    if isinstance(value, datetime.date):
        return Date(value.year, value.month, value.day).number
    return float(value) if isinstance(value, int | float | Fraction) else math.nan


@functools.lru_cache(64)
def game_records(facts: GameFacts) -> Records:
    """Returns a game's tables."""
    tables = _Tables(facts)
    names = ("players", "teams", "periods", "player_periods", "groups", "plays", "moments")
    return Records(_Lazy((*names, "game", "venues"), lambda name: getattr(tables, name)()))


def numbered_periods(facts: GameFacts) -> list[str]:
    """Returns the periods that go by a number, as innings do."""
    scopes = (key.scope for team in facts.game.teams for key in facts.about(team))
    return sorted({scope for scope in scopes if scope.isdecimal()}, key=int)


class _Tables:
    """Makes each table of one game."""

    def __init__(self, facts: GameFacts) -> None:
        self._facts, self._game = facts, facts.game

    def players(self) -> Frame:
        return self._of_subjects("players", [(x, "") for x in self._game.players])

    def teams(self) -> Frame:
        return self._of_subjects("teams", [(x, "") for x in (self._game.home, self._game.visitors)])

    def periods(self) -> Frame:
        return self._by_period((self._game.home, self._game.visitors))

    def player_periods(self) -> Frame:
        return self._by_period(self._game.players)

    def groups(self) -> Frame:
        teams, groups = (self._game.home, self._game.visitors), self._facts.vocabulary.groups
        return self._of_subjects("groups", [(x, y) for x in teams for y in groups], "group")

    def game(self) -> Frame:
        def column(measure: str) -> Series:
            fact = self._facts.get(measure)
            if fact and measure == "round":  # "The World Series" is true of its fifth game.
                fact = dataclasses.replace(fact, also=round_names(self._game.setting))
            return self._series(measure, lambda row: [fact])

        return Frame(1, _Lazy(self._facts.measures, column), "games")

    def venues(self) -> Frame:
        """The list is not complete, since a team may play elsewhere."""
        game = self._game
        is_hosted = game.sides_known and not game.setting.is_neutral
        usual = _home_venues().get(game.home.name, []) if is_hosted else []
        known = [x for x in (game.setting.venue, game.setting.place) if x]
        names = known if game.setting.venue else usual + known
        column = "venue" if game.setting.venue else "usual venue"
        facts = [stated("venue", None, x, [Evidence("game", column, x)]) for x in names]
        if game.setting.venue:  # A text may name its city instead.
            facts = [dataclasses.replace(facts[0], also=frozenset(known))]
        series = FactSeries(column, "text", lambda row: [facts[row]], game)
        return Frame(len(facts), {"venue": series}, "venue", is_complete=bool(game.setting.venue))

    def _by_period(self, subjects: Sequence[Entity]) -> Frame:
        periods = [*self._facts.vocabulary.periods, *numbered_periods(self._facts)]
        return self._of_subjects("periods", [(x, y) for x in subjects for y in periods], "period")

    def _of_subjects(self, noun: str, rows: Sequence[tuple[Entity, str]], part: str = "") -> Frame:
        """Returns a table with a row for each team or player and scope. `part` names the scope."""
        facts = self._facts

        def key(column: str, row: int) -> Fact:
            entity, scope = rows[row]
            if column == part:
                period = facts.vocabulary.periods.get(scope)
                text = f"{facts.measures['period'].name} {scope}" if scope.isdecimal() else scope
                return stated(column, None, scope, (), period.name if period else text)
            owner = self._game.team(entity) if column == "team" else entity
            cells = [Evidence(entity.label, column, owner.name)]
            return stated(column, entity.label, owner.label, cells, owner.name)

        def column(name: str) -> Series:
            if name in (NAME, "team", part):
                return FactSeries(name, "text", lambda row: [key(name, row)], self._game)
            series = self._series(name, lambda row: [self._figure(*rows[row], name)])
            if any(name == kind.percent for kind in facts.vocabulary.attempts.values()):
                series.slack = 0.5  # A box score rounds its percentages.
            return series

        return Frame(len(rows), _Lazy([NAME, *filter(None, [part]), *facts.measures], column), noun)

    def _figure(self, entity: Entity, scope: str, measure: str) -> Fact | None:
        """Returns a fact. A percentage may also be rounded from its attempts, as sources differ."""
        fact = self._facts.get(measure, entity, scope=scope)
        for kind in self._facts.vocabulary.attempts.values():
            if fact and kind.percent == measure:
                made = self._facts.value(kind.made, entity, scope=scope)
                tried = self._facts.value(kind.tried, entity, scope=scope)
                if made is not None and tried:
                    exact = 100 * made / tried
                    also = frozenset([round(exact), round(exact, 1)])
                    return dataclasses.replace(fact, also=also)
        return fact

    def _series(self, measure: str, facts_of: _FactsOf) -> Series:
        own = self._facts.measures[measure]
        kind = "date" if measure == "date" else _KINDS.get(own.kind, "text")
        series = FactSeries(own.name, kind, facts_of, self._game)
        series.is_corrected = own.is_corrected
        series.is_news = own.kind in ("number", "ordinal") if own.is_news is None else own.is_news
        return series

    def plays(self) -> Frame:
        events = list(self._facts.events.values())

        def column(name: str) -> Series:
            if name in (NAME, "team", "kind"):
                series: Series = FactSeries(
                    "play" if name == "kind" else name,
                    "text",
                    lambda row: [self._of_event(events[row], name)],
                    self._game,
                )
            else:
                series = self._series(name, lambda row: self._details(events[row], name))
            series.is_news = name == "kind"
            return series

        # A play of an unknown kind may be any, so nothing is refuted where there is one.
        is_complete = not any(event.head.also for event in events if event.detail("score"))
        names = [NAME, "team", "kind", *self._facts.measures]
        return Frame(len(events), _Lazy(names, column), "plays", is_complete)

    def _of_event(self, event: Event, column: str) -> Fact:
        head = event.head
        if column == "kind":
            kinds = self._facts.vocabulary.events
            also = frozenset(name for name, kind in kinds.items() if head.value in kind.also)
            return dataclasses.replace(head, also=also)
        team = self._game.home if event.home else self._game.visitors
        if column == "team":
            return stated("leader", None, team.label, head.cells, team.name, scope=head.scope)
        actor = head.subjects[0] if head.subjects else "nobody"
        return stated(NAME, head.subjects[0] if head.subjects else None, actor, head.cells)

    def _details(self, event: Event, measure: str) -> Sequence[Fact]:
        """Returns a play's facts of one measure. A flag that the play lacks is false."""
        found = event.detail(measure)
        if not found and measure == "score":
            return [stated(measure, None, "no score", event.head.cells, scope=event.head.scope)]
        if found or self._facts.measures[measure].kind != "flag":
            return found
        return [stated(measure, None, False, event.head.cells, "no", scope=event.head.scope)]

    def moments(self) -> Frame:
        game, periods = self._game, self._facts.vocabulary.periods
        rows = [(x, team) for x in self._facts.moments for team in (game.home, game.visitors)]

        def value(column: str, row: int) -> Fact | None:
            moment, team = rows[row]
            own, other = moment.score if team.home else moment.score[::-1]
            within = periods[moment.period].columns if moment.period in periods else ()
            wider = [x for x, y in periods.items() if within and {*within} <= {*y.columns}]
            found: Hashable = {
                "team": team.label,
                "score": f"{max(own, other)}-{min(own, other)}",
                "lead": own - other,
                "period": moment.period,
                "clock": moment.clock,
                "scorer": moment.scorer,
            }[column]
            if found is None:
                return None
            also = frozenset(wider if column == "period" else ())
            text = _standing(own - other) if column == "lead" else None
            return stated("moment", None, found, [moment.cell], text, also=also)

        def column(name: str) -> Series:
            kind: Kind = "number" if name == "lead" else "text"
            return FactSeries(f"{name} at some moment", kind, lambda x: [value(name, x)], game)

        final = (game.home.stats[game.SCORE], game.visitors.stats[game.SCORE])
        names = ("team", "score", "lead", "period", "clock", "scorer")
        is_complete = bool(rows) and rows[-1][0].score == final
        return Frame(len(rows), _Lazy(names, column), "running score", is_complete)


def _standing(lead: int) -> str:
    if lead == 0:
        return "level"
    return f"ahead by {lead}" if lead > 0 else f"behind by {-lead}"


@functools.cache
def _home_venues() -> dict[str, list[str]]:
    return tomllib.loads((resources.files("d2t_jax.data.games") / "venues.toml").read_text("utf-8"))
