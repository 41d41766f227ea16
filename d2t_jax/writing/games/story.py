"""What the recaps of all sports share: a plan made from the facts, and briefs that have a topic."""

import abc
import dataclasses
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from d2t_jax.data.games.game import Entity, Player, Team
from d2t_jax.data.games.gold import ParagraphPlan, Plan
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import NAME, PLAY, GameFacts
from d2t_jax.writing.games.brief import GameBrief, light
from d2t_jax.writing.games.selection import FactSelection

_LEAST_STREAK, _LONGEST_SERIES = 3, 7
_WORTH = {"series": 10, "records": 4}
_KINDS_TO_TELL = ("preseason", "spring training", "exhibition", "playoffs")
Chosen = list[Fact | None]  # The facts for a brief, with None for those that the game lacks.


def _figures(brief: GameBrief, player: Entity) -> list[tuple[str, Any]]:
    return [(x.measure, x.value) for x in brief.facts if player.label in x.subjects]


def _is_alike(*briefs: GameBrief) -> bool:
    """Returns whether some briefs are the lines of several players, and all the same."""
    lines = [_figures(x, y) for x in briefs for y in x.entities if isinstance(y, Player)]
    is_line = all(x.topic in ("line", "each") for x in briefs)
    return is_line and 2 <= len(lines) <= 4 and lines[1:] == lines[:-1]


def _with_each(briefs: Sequence[GameBrief]) -> list[GameBrief]:
    """Returns the briefs with neighbouring players who have one line in one brief, as "each"."""
    found: list[GameBrief] = []
    for brief in briefs:
        if found and _is_alike(found[-1], brief):
            last = found.pop()
            subject, facts = last.subject + brief.subject, last.facts + brief.facts
            brief = dataclasses.replace(last, subject=subject, facts=facts)
        found.append(dataclasses.replace(brief, topic="each") if _is_alike(brief) else brief)
    return found


class Story(FactSelection, abc.ABC):
    """Plans a wire-style recap, and turns that plan or an edited one into briefs."""

    def __init__(self, facts: GameFacts, plan: Plan = ()) -> None:
        super().__init__(facts, plan)
        self.winner, self.loser = self.game.teams
        self.to_come = list(plan)  # The paragraphs after the one that is being chosen.
        scores = [(x.full_name, x.stats[self.game.SCORE]) for x in self.game.teams]
        self._variant = zlib.crc32(repr(scores).encode())

    @abc.abstractmethod
    def outline(self) -> Iterator[ParagraphPlan]:
        """Yields the paragraphs that tell the game's news, the lead first."""

    @abc.abstractmethod
    def headline(self) -> GameBrief:
        """Returns the brief of the headline."""

    @abc.abstractmethod
    def lead(self, labels: ParagraphPlan) -> GameBrief:
        """Returns the first sentence: the result, with the deeds of those whom `labels` names."""

    @abc.abstractmethod
    def body(self, labels: ParagraphPlan, *, is_lead: bool) -> Iterator[GameBrief]:
        """Yields the briefs of a paragraph, or of what the lead has left of the first one."""

    def planned(self) -> Plan:
        """Returns the outline without empty paragraphs, and with lone sentences joined up."""
        outline = tuple(self.outline())
        sizes = map(len, type(self)(self.facts, outline).briefs())
        lead, *parts = [(labels, size) for labels, size in zip(outline, sizes, strict=True) if size]
        return (lead[0], *self._joined(parts))

    def _joined(self, parts: Sequence[tuple[ParagraphPlan, int]]) -> list[ParagraphPlan]:
        """Joins each paragraph of one sentence to the next, given each one's count of sentences.

        If it is the last about plays, or the last about players, it joins the one before instead.
        """
        is_of_plays = [labels[0] not in self.game.entities for labels, _ in parts]
        joined: list[tuple[ParagraphPlan, int]] = []
        for at, (labels, size) in enumerate(parts):
            if joined:
                earlier, earlier_size = joined[-1]
                follows_its_kind = is_of_plays[at - 1] == is_of_plays[at]
                ends_its_kind = at + 1 == len(parts) or is_of_plays[at + 1] != is_of_plays[at]
                is_left_over = size == 1 and follows_its_kind and ends_its_kind
                if (earlier_size == 1 or is_left_over) and self.may_join(earlier, labels):
                    joined[-1] = (tuple(dict.fromkeys((*earlier, *labels))), earlier_size + size)
                    continue
            joined.append((labels, size))
        return [labels for labels, _ in joined]

    def may_join(self, first: ParagraphPlan, second: ParagraphPlan) -> bool:
        """Returns whether one paragraph with the labels of two would tell what they do."""
        return True

    def briefs(self) -> list[list[GameBrief]]:
        return [[self._varied(x) for x in _with_each(own)] for own in super().briefs()]

    def paragraph(self, labels: ParagraphPlan) -> Iterator[GameBrief]:
        del self.to_come[:1]
        if is_lead := bool(labels and self.result()):
            yield self.lead(labels)
            yield self._series()
        yield from self.body(labels, is_lead=is_lead)

    def _series(self) -> GameBrief:
        """Returns where the game has left a playoff series of several games."""
        series = self.game.setting.series
        is_a_series = series is not None and series.best_of != 1
        facts = self.together(self.winner, "series_standing", "series_score") if is_a_series else []
        return self.tell("series", facts, self.winner)

    def worth(self, brief: GameBrief, place: int) -> float:
        """Returns how newsworthy a sentence is, from 0 to 10. A short recap keeps the highest.

        `place` counts the sentences before it in its paragraph. A player's line often relies on an
        earlier one to name the team, so those lose worth as they go.
        """
        plays = [self.facts.events[x.scope] for x in brief.facts if x.measure == PLAY]
        if any(play.detail("go_ahead") or play.detail("level") for play in plays):
            return 6.5
        if plays:
            return 3.5
        if any(isinstance(entity, Player) for entity in brief.entities):
            return 7 / (1 + place / 2)
        return _WORTH.get(brief.topic, 2.5)

    def _varied(self, brief: GameBrief) -> GameBrief:
        """Gives a brief the next variant, so that the same game always gets the same words."""
        self._variant += 1
        continues = brief.continues and isinstance(brief.entities[0], Player)
        return dataclasses.replace(brief, variant=self._variant, continues=continues)

    def tell(
        self, topic: str, facts: Iterable[Fact | None], *teams: Team, again: Fact | None = None
    ) -> GameBrief:
        """Returns a brief of the untold facts, and of one that is told `again`.

        The topic chooses its template in the sport's wording. The brief names the facts' players,
        and only the given teams. One without facts is dropped.
        """
        # A period may be named again, though the lead has named it.
        own = [x for x in facts if x and (x.measure == "period" or x is again or self.untold([x]))]
        kinds = self.facts.vocabulary.events
        active = (x for x in own if x.measure != PLAY or not kinds[str(x.value)].by_defence)
        owners = (self.game.entities[label] for fact in active for label in fact.subjects)
        named: list[Entity] = [*(x for x in owners if isinstance(x, Player)), *teams]
        names = (self.facts.get(NAME, entity) for entity in {x.label: x for x in named}.values())
        subject = tuple(filter(None, names))
        return GameBrief(self.facts, subject, tuple(own), topic=topic, variant=self._variant)

    def own(self, owner: Entity, *measures: str) -> list[Fact]:
        """Returns those of a player's or a team's facts that are untold, and not zero or false."""
        return [x for x in self.untold(self.facts.get(y, owner) for y in measures) if x.value]

    def at_least(self, owner: Entity, least: Mapping[str, int]) -> list[Fact]:
        """Returns the untold figures that reach their thresholds, the most striking first."""
        found = (x for x in self.own(owner, *least) if x.number >= least[x.measure])
        return sorted(found, key=lambda fact: -fact.number / least[fact.measure])

    def together(self, owner: Entity, *measures: str) -> list[Fact]:
        """Returns figures that make sense only together, or nothing if one is told or unknown."""
        found = self.untold(self.facts.get(measure, owner) for measure in measures)
        return found if len(found) == len(measures) else []

    def both(self, measure: str, scope: str = "") -> list[Fact]:
        """Returns the winner's figure and the loser's, or nothing if either is told or unknown."""
        found = self.untold(self.facts.get(measure, x, scope=scope) for x in self.game.teams)
        return found if len(found) == 2 else []

    def edge(self, measure: str, scope: str = "") -> float:
        """Returns by how much the first of `both` is the higher, or 0."""
        both = self.both(measure, scope)
        return both[0].number - both[1].number if both else 0

    def unmentioned(self, players: Sequence[Player]) -> list[Any]:
        """Returns those of some players about whom no fact has been told."""
        told = {label for key in self.told for label in key.subjects}
        return [player for player in players if player.label not in told]

    def named(self, labels: ParagraphPlan) -> tuple[list[Team], list[Any]]:
        """Returns the teams and the players that a paragraph names."""
        found = [self.game.entities[label] for label in labels if label in self.game.entities]
        teams = [entity for entity in found if isinstance(entity, Team)]
        return teams, [entity for entity in found if isinstance(entity, Player)]

    def score(self) -> list[Fact]:
        """Returns the winner and the final score, with any ranks and prize, even if told."""
        facts, teams = self.facts, self.game.teams
        found = [facts.get("result", self.winner)]
        found += [facts.get(facts.vocabulary.score, team) for team in teams]
        found += [light(facts.get("poll_rank", team), 0.3) for team in teams]
        if self.game.setting.title:
            found.append(light(facts.get("title", self.winner), 0.9))
        found += (light(fact, 0.9) for fact in self.clinch())
        return [fact for fact in found if fact]

    def clinch(self) -> list[Fact]:
        """Returns that the game won a series of several games, unless it also won a title."""
        setting = self.game.setting
        series = setting.series
        if setting.title or series is None or series.best_of == 1:
            return []
        found = [self.facts.get(x, self.winner) for x in ("series_standing", "series_score")]
        is_won = self.facts.value("series_standing", self.winner) == "won"
        return [fact for fact in found if fact and is_won]

    def occasion(self) -> Chosen:
        """Returns the day, and what sets the game apart from an ordinary one."""
        facts, setting = self.facts, self.game.setting
        found = [facts.get("day"), light(facts.get("doubleheader_game"), 0.8)]
        if setting.is_forfeit:
            found.append(facts.get("forfeit"))
        if setting.title:  # It says more than the round does.
            return found
        if round_ := facts.get("round"):
            found.append(light(round_, 0.25))
        elif setting.kind in _KINDS_TO_TELL and not (setting.doubleheader_game or self.clinch()):
            found.append(light(facts.get("game_kind"), 0.8))
        return found

    def records(self, teams: Sequence[Team]) -> Iterator[GameBrief]:
        """Yields the teams' records after the game, each with any streak that the file proves."""
        if self.game.is_drawn or self._may_be_a_series():
            return
        facts = Chosen()
        for team in teams:
            record = self.together(team, "WINS", "LOSSES")
            streaks = self.own(team, "wins_in_a_row", "losses_in_a_row") if record else []
            if record:
                in_conference = ("conference", "conference_wins", "conference_losses")
                facts += map(light, self.together(team, *in_conference))
            facts += [*record, *(light(x) for x in streaks if x.number >= _LEAST_STREAK)]
        told = {label for fact in facts if fact for label in fact.subjects}
        yield self.tell("records", facts, *(team for team in teams if team.label in told))

    def _may_be_a_series(self) -> bool:
        """Returns whether the two records may be a playoff series' score. A file need not say."""
        if self.game.setting.kind or self.own(self.winner, "wins_in_a_row"):
            return False
        won, lost = ([self.facts.value(x, y) for x in ("WINS", "LOSSES")] for y in self.game.teams)
        least = 2 if self.game.date else 1  # With a date, a reader has told a series' first game.
        return won == lost[::-1] and least <= sum(filter(None, won)) <= _LONGEST_SERIES
