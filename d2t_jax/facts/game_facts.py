"""The facts of one game, and the derivations that every sport shares."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from d2t_jax.data.games.game import Entity, Game, Player, Team
from d2t_jax.data.numerals import ordinal
from d2t_jax.facts import stakes
from d2t_jax.facts.claims import Evidence
from d2t_jax.facts.fact import Fact, Operation
from d2t_jax.facts.game_vocabulary import GameVocabulary
from d2t_jax.facts.timeline import Standing

NAME, PLAY, WHOLE_GAME = "name", "play", "game"


class Key(NamedTuple):
    """What identifies a fact of a game. A fact about the whole game has no subjects."""

    subjects: tuple[str, ...]
    measure: str
    scope: str = ""
    operation: Operation = "value"


class Event(NamedTuple):
    """A play by the `home` side or the other. A plan calls its part of the game `label`."""

    label: str
    home: bool
    head: Fact
    details: Sequence[Fact]

    def detail(self, measure: str) -> list[Fact]:
        return [fact for fact in self.details if fact.measure == measure]


def key_of(fact: Fact) -> Key:
    return Key(fact.subjects, fact.measure, fact.scope, fact.operation)


def stated(
    measure: str,
    subject: str | None,
    value: Hashable,
    cells: Iterable[Evidence],
    text: str | None = None,
    **others: Any,
) -> Fact:
    """Returns a fact about one subject, or about none. Its text is its value unless given."""
    return Fact(
        measure=measure,
        subjects=(subject,) if subject else (),
        value=value,
        text=str(value) if text is None else text,
        cells=tuple(dict.fromkeys(cells)),
        **others,
    )


def cells_of(*facts: Fact | None) -> tuple[Evidence, ...]:
    return tuple(dict.fromkeys(cell for fact in facts if fact for cell in fact.cells))


def standing(scope: str, own: int, other: int, gained: int, cell: Evidence) -> Iterator[Fact]:
    """Yields the score after a play that gained its side something, and how that left the side."""
    high, low = max(own, other), min(own, other)
    yield stated("score", None, (high, low), [cell], f"{high}-{low}", scope=scope)
    flags = {
        "ahead": own > other,
        "level": own == other,
        "behind": own < other,
        "go_ahead": 0 < own - other <= gained,
        "tiebreaking": own - other == gained and other > 0,
    }
    yield from (stated(flag, None, True, [cell], scope=scope) for flag in flags if flags[flag])


class GameFacts:
    """All that is true of a game. Each fact is derived once, when it is first asked for.

    Args:
        game: Its cells are facts as they stand.
        vocabulary: The sport's measures, periods and groups.
        derive: Yields the sport's own facts about a team, a player, or with None the game.
        events: Yields the game's plays, in order.
        standings: Yields the score after each scoring play. By default, the events give it.
    """

    title = ""

    def __init__(
        self,
        game: Game,
        vocabulary: GameVocabulary,
        derive: Callable[["GameFacts", Any], Iterable[Fact]],
        events: Callable[[Any], Iterable[Event]],
        standings: Callable[[Any], Iterable[Standing]] | None = None,
    ) -> None:
        self.game, self.vocabulary, self.measures = game, vocabulary, vocabulary.measures
        self._derive, self._events, self._standings = derive, events, standings
        self._known: dict[Key, Fact | None] = {}
        self._derived: dict[str | None, dict[Key, Fact]] = {}

    @cached_property
    def events(self) -> dict[str, Event]:
        """The plays in order, each by the scope of its facts."""
        return {event.head.scope: event for event in self._events(self.game)}

    @cached_property
    def moments(self) -> list[Standing]:
        """The score after each scoring play, in order."""
        if self._standings:
            return list(self._standings(self.game))
        return [x for event in self.events.values() for x in _standing_after(event)]

    def get(
        self, measure: str, *subjects: Entity, scope: str = "", operation: Operation = "value"
    ) -> Fact | None:
        """Returns a fact, or None if the game's records do not settle it."""
        return self.find(Key(tuple(x.label for x in subjects), measure, scope, operation))

    def value(self, measure: str, *subjects: Entity, **options: Any) -> Any:
        """Returns the value of the fact that `get` returns, or None."""
        return fact.value if (fact := self.get(measure, *subjects, **options)) else None

    def find(self, key: Key) -> Fact | None:
        if key not in self._known:
            self._known[key] = self._find(key)
        return self._known[key]

    def cell(self, entity: Entity, measure: str) -> Fact | None:
        """Returns a cell of the box score, without deriving anything."""
        own = self.measures.get(measure)
        column = (own and isinstance(entity, Team) and own.team) or measure
        if (value := entity.stats.get(column)) is None:
            return None
        return stated(measure, entity.label, value, [Evidence(entity.label, column, value)])

    def about(self, subject: Entity | None) -> dict[Key, Fact]:
        """Returns the facts that are derived for a team, a player, or with None the game."""
        label = subject.label if subject else None
        if label not in self._derived:
            # A sport's functions may ask for the facts that they have already yielded.
            known = self._derived[label] = {key_of(x): x for x in self._shared(subject)}
            for fact in self._derive(self, subject):
                known[key_of(fact)] = fact
        return self._derived[label]

    def lineup(self, side: Entity, group: str = "") -> list[Player]:
        """Returns those of a side who played, or those of a group of them, the best first."""
        played = [player for player in self.game.roster(side) if player.played]
        return [player for player in played if not group or self.value(group, player)]

    def is_whole(self, side: Entity) -> bool:
        """Returns whether a side's players add up to its score, so that none is left out."""
        scored = sum(x.stats.get(self.vocabulary.score, 0) for x in self.lineup(side))
        return scored == self.game.team(side).stats[self.game.SCORE]

    def is_news(self, fact: Fact) -> bool:
        """Returns whether a text that told this fact twice would repeat itself."""
        measure = self.measures[fact.measure]
        is_figure = measure.kind in ("number", "ordinal") and fact.scope not in self.events
        is_told_once = is_figure if measure.is_news is None else measure.is_news
        return is_told_once and fact.operation in ("value", "margin")

    def describe(self, key: Key) -> str:
        """Returns what a fact is about in people's words, such as "Herons: points, first half"."""
        words = {"rank": "rank by {}", "edge": "{} against the other's", "margin": "margin in {}"}
        words |= {"missed": "{} missed"}
        name = words.get(key.operation, "{}").format(self.measures[key.measure].name)
        if key.scope in self.events or (
            key.scope and not key.subjects and key.operation == "value"
        ):
            is_whole = key.measure == PLAY
            return f"{key.subjects[0]}: play" if is_whole and key.subjects else f"the play: {name}"
        period = self.vocabulary.periods.get(key.scope)
        scope = period.name if period else key.scope
        scope = f"{self.measures['period'].name} {scope}" if scope.isdecimal() else scope
        return f"{' and '.join(key.subjects) or 'game'}: {name}{f', {scope}' if scope else ''}"

    def _find(self, key: Key) -> Fact | None:
        who = [self.game.entities[label] for label in key.subjects]
        if key.operation == "missed":
            return self._missed(key)
        if key.operation != "value":
            return self._rank(key, who) if key.operation == "rank" else self._compared(key, who)
        if len(who) > 1:
            return self._total(key, (self.get(key.measure, x) for x in who))
        if who and not key.scope and (cell := self.cell(who[0], key.measure)):
            return cell
        if derived := self.about(who[0] if who else None).get(key):
            return derived
        measure = self.measures[key.measure]
        if not who or measure.kind != "number":
            return None
        if isinstance(entity := who[0], Player):
            absent = [Evidence(entity.label, key.measure, "N/A")]
            is_absent = not (entity.played or measure.of)
            return (
                stated(key.measure, entity.label, 0, absent, "did not play") if is_absent else None
            )
        if key.scope in self.vocabulary.periods:
            return self._in_period(key, entity) if key.measure == self.vocabulary.score else None
        if not (measure.adds and self.is_whole(entity)) or key.scope.isdecimal():
            return None
        own = [self.cell(player, key.measure) for player in self.lineup(entity, key.scope)]
        # Where players have roles, each role leaves the other's columns empty.
        return self._total(key, [cell for cell in own if cell or not self.vocabulary.roles])

    def _total(self, key: Key, parts: Iterable[Fact | None]) -> Fact | None:
        given = list(parts)
        values: list[Any] = [part.value for part in given if part]
        if not values or len(values) < len(given) or self.measures[key.measure].kind != "number":
            return None
        return _answer(key, sum(values), cells_of(*given))

    def _missed(self, key: Key) -> Fact | None:
        """Returns how many of some attempts failed."""
        kind = next(x for x in self.vocabulary.attempts.values() if x.tried == key.measure)
        tried, made = (self.find(Key(key.subjects, x, key.scope)) for x in (kind.tried, kind.made))
        if not (tried and made):
            return None
        return _answer(key, int(tried.number - made.number), cells_of(tried, made))

    def _in_period(self, key: Key, team: Team) -> Fact | None:
        periods = self.vocabulary.periods
        if columns := periods[key.scope].columns:
            return self._total(key, (self.cell(team, column) for column in columns))
        regulation = dict.fromkeys(x for period in periods.values() for x in period.columns)
        earlier = self._total(key, (self.cell(team, column) for column in regulation))
        whole = self.cell(team, key.measure)
        if not (earlier and whole):
            return None
        return _answer(key, int(whole.number - earlier.number), cells_of(whole, earlier))

    def _compared(self, key: Key, who: Sequence[Entity]) -> Fact | None:
        """Returns an edge, which is 1, 0 or -1 as the first has more or less, or else a margin."""
        sides = [who[0], self.game.opponent(who[0])] if len(who) == 1 else who or self.game.teams
        own, other = (self.get(key.measure, side, scope=key.scope) for side in sides)
        if not (own and other):
            return None
        gap, cells = own.number - other.number, cells_of(own, other)
        if key.operation == "margin":
            return _answer(key, int(abs(gap)), cells)
        return _answer(
            key, int(math.copysign(1, gap)) if gap else 0, cells, f"{own.text} to {other.text}"
        )

    def _rank(self, key: Key, who: Sequence[Entity]) -> Fact | None:
        """Returns the best place of some players in their team, a group of it or the whole game."""
        if key.scope == WHOLE_GAME:
            rivals: list[Entity] = [player for player in self.game.players if player.played]
        else:
            rivals = [*self.lineup(who[0], key.scope)]
        known = [cell for x in rivals if (cell := self.cell(x, key.measure))]
        own = max((x.stats.get(key.measure, 0) for x in who), default=0)
        if not known:
            return None
        others = [cell for cell in known if cell.subjects[0] not in key.subjects]
        best = 1 + sum(cell.number > own for cell in others)
        worst = len(who) + sum(cell.number >= own for cell in others)
        top = max(known, key=lambda cell: cell.number)
        text = f"{self.game.entities[top.subjects[0]].name}, with {top.text}"
        cells = cells_of(*(self.cell(x, key.measure) for x in who), top)
        return _answer(key, best, cells, text, frozenset(range(best, worst + 1)))

    def _shared(self, subject: Entity | None) -> Iterator[Fact]:
        game = self.game
        if subject is None:
            yield from self._of_game()
            return
        label, team = subject.label, game.team(subject)
        final = cells_of(*(self.cell(x, self.vocabulary.score) for x in game.teams))
        yield stated(NAME, label, label, (), getattr(subject, "full_name", subject.name))
        yield stated("opponent", label, (x := game.opponent(subject)).label, final, x.name)
        if isinstance(subject, Player):
            yield stated("team", label, team.label, [Evidence(label, "team", team.name)], team.name)
            cells = [Evidence(label, "team", team.name)]
            text = "played" if subject.played else "did not play"
            yield stated("absent", label, not subject.played, cells, text)
            high, own = (
                dict(game.history.earlier_highs).get(label),
                self.cell(subject, self.vocabulary.score),
            )
            if own and high is not None:
                cells = [*own.cells, Evidence(label, "earlier high", high)]
                text, tie = f"the high was {high}", frozenset([True] if own.value == high else [])
                yield stated("season_high", label, own.number > high, cells, text, also=tie)
            return
        result = "drew" if game.is_drawn else "won" if game.won(team) else "lost"
        yield stated("result", label, result, final, f"the {team.name} {result}")
        yield from _at_stake(label, stakes.of_team(game, team))
        if streak := dict(game.history.streaks).get(label):
            cell = Evidence(label, "streak", streak)
            yield stated(
                "wins_in_a_row" if game.won(team) else "losses_in_a_row",
                label,
                streak,
                [cell],
                ordinal(streak),
            )
        if game.sides_known:
            side = "home" if team.home else "away"
            text = f"the {team.name} were {'at home' if team.home else 'away'}"
            yield stated("side", label, side, [Evidence(label, "side", side)], text)

    def _of_game(self) -> Iterator[Fact]:
        game, score = self.game, self.vocabulary.score
        for measure, words in game.setting.phrases.items():
            yield stated(measure, None, words, [Evidence("game", measure, words)])
        yield from _at_stake(None, stakes.of_game(game))
        if game.date:
            cell = Evidence("game", "day", f"{game.weekday}, {game.date}")
            yield stated("day", None, game.weekday, [cell])
            month_and_day = frozenset([(game.date.month, game.date.day)])
            yield stated("date", None, game.date, [cell], also=month_and_day)
        for name in (x for x, period in self.vocabulary.periods.items() if not period.columns):
            extra = [self.get(score, team, scope=name) for team in game.teams]
            if all(extra):
                is_played = any(fact and fact.value for fact in extra)
                text = "overtime" if is_played else "no overtime"
                yield stated("overtime", None, is_played, cells_of(*extra), text)


def _at_stake(label: str | None, found: Iterable[stakes.Stake]) -> Iterator[Fact]:
    for measure, value, text, also in found:
        cell = Evidence(label or "game", measure.replace("_", " "), text)
        yield stated(measure, label, value, [cell], text, also=also)


def _standing_after(event: Event) -> Iterator[Standing]:
    for fact in event.detail("score"):
        high, low = map(int, fact.text.split("-"))
        is_home_ahead = event.home == bool(event.detail("ahead"))
        period = "".join(str(x.value) for x in event.detail("period"))
        scorer = event.head.subjects[0] if event.head.subjects else None
        yield Standing((high, low) if is_home_ahead else (low, high), period, fact.cells[0], scorer)


def _answer(
    key: Key,
    value: Hashable,
    cells: tuple[Evidence, ...],
    text: str | None = None,
    also: frozenset[Hashable] = frozenset(),
) -> Fact:
    return Fact(**key._asdict(), value=value, text=text or str(value), cells=cells, also=also)
