"""A brief as the wording sees it: the values of its slots, and the phrases to fill with them."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from d2t_jax.data.games.game import Entity, Game, Player, Team
from d2t_jax.data.numerals import ordinal
from d2t_jax.errors import InputError
from d2t_jax.facts import grammar
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import PLAY
from d2t_jax.writing.games import printing
from d2t_jax.writing.games.brief import GameBrief
from d2t_jax.writing.games.phrasebook import SIDES, Phrase
from d2t_jax.writing.games.printing import Piece, Value
from d2t_jax.writing.games.templates import Condition, Part, Reference, Slot, Template

TURNS = 12  # A brief's variant picks one of this many turns, so a longer list is never used up.
_Given = Mapping[str, Value | None]


@dataclass(frozen=True)
class Sentence:
    """Fills phrases from a brief's facts. `of` and `plays` narrow it to a part of the brief.

    Attributes:
        facts: Those whose measures are slots. No slot reaches a figure that the brief lacks.
        player: Whom the slot {player} names.
        team: Whom the slot {team} names.
    """

    brief: GameBrief
    phrases: Mapping[str, Phrase]
    facts: Sequence[Fact]
    player: Player | None
    team: Team | None

    @classmethod
    def whole(cls, brief: GameBrief, phrases: Mapping[str, Phrase]) -> "Sentence":
        """Returns the sentence of all of a brief's facts."""
        player = next((x for x in brief.entities if isinstance(x, Player)), None)
        team = next((x for x in brief.entities if isinstance(x, Team)), None)
        scopes = [fact.scope for fact in brief.facts if fact.measure == PLAY]
        effects = _effects(brief, scopes[-1]) if scopes else []
        return cls(brief, phrases, [*brief.facts, *effects], player, team)

    @property
    def game(self) -> Game:
        return self.brief.source.game

    @property
    def turn(self) -> int:
        """A number that differs between neighbouring sentences, and is the same on every run."""
        return self.brief.variant % TURNS

    @property
    def players(self) -> list[Player]:
        """The players whom the brief names."""
        return [entity for entity in self.brief.entities if isinstance(entity, Player)]

    @property
    def teams(self) -> list[Team]:
        """The teams that the brief names."""
        return [entity for entity in self.brief.entities if isinstance(entity, Team)]

    @property
    def plays(self) -> list["Sentence"]:
        """Each play of the brief, with its details, its effects on the score and the period."""
        found = []
        for head in (fact for fact in self.brief.facts if fact.measure == PLAY):
            own = [x for x in self.brief.facts if x.scope == head.scope or x.measure == "period"]
            facts = [*own, *_effects(self.brief, head.scope)]
            player = next(iter(self._players_of([head])), None)
            found.append(dataclasses.replace(self, facts=facts, player=player))
        return found

    def of(self, owner: Entity) -> "Sentence":
        """Returns the part about one player or team, without its plays."""
        events = self.brief.source.events
        own = [x for x in self.facts if owner.label in x.subjects and x.scope not in events]
        if isinstance(owner, Team):
            return dataclasses.replace(self, facts=own, team=owner)
        return dataclasses.replace(self, facts=own, player=owner)

    def during(self, scope: str) -> "Sentence":
        """Returns the part about one period or group."""
        return dataclasses.replace(self, facts=[x for x in self.facts if x.scope == scope])

    @property
    def measures(self) -> set[str]:
        return {fact.measure for fact in self.facts}

    def has(self, *measures: str) -> bool:
        """Returns whether there is a fact of any of some measures."""
        return not self.measures.isdisjoint(measures)

    def value(self, slot: str) -> Value | None:
        """Returns what a slot holds, or None if the brief does not give it."""
        side, _, measure = slot.partition(".")
        if side in SIDES:
            team = self.game.teams[SIDES.index(side)]
            return self.of(team).value(measure) if measure else team
        match slot:
            case "player":
                return self.player
            case "team":
                return self.team
            case "players":
                return self.players
            case "continues":
                return self.brief.continues and self.player is self.brief.entities[0]
            case "drawn":
                return self.game.is_drawn
            case "singular":
                return printing.is_singular(self.game.teams[0], self.game)
            case "title":  # It belongs to the result, whichever part of the brief is in view.
                return self._unnarrowed()._measured(slot)
            case "clinch":  # So does this.
                whole = self._unnarrowed()
                is_won = whole._measured("series_standing") == "won"
                return whole._measured("series_score") if is_won else None
            case "final":
                return "-".join(str(team.stats[self.game.SCORE]) for team in self.game.teams)
            case "scope":
                return self._scope()
            case "rank":
                return any(fact.operation == "rank" for fact in self.facts)
        return self._measured(slot)

    def say(self, name: str, /, **slots: Value | None) -> str:
        """Returns a phrase, filled from the facts and from `slots`, or "" if none of it fits."""
        if name not in self.phrases:
            raise InputError(f"The wording has no phrase named {name}. Add it to wording.toml.")
        return self._phrase(name, slots) or ""

    def say_all(self, names: Iterable[str], /, **slots: Value | None) -> list[str]:
        """Returns those of some phrases that fit."""
        return [text for name in names if (text := self.say(name, **slots))]

    def listed(self, names: Iterable[str], /, **slots: Value | None) -> str:
        """Returns those of some phrases that fit, as in "12 points, six rebounds and a steal"."""
        return grammar.listed(self.say_all(names, **slots))

    def _unnarrowed(self) -> "Sentence":
        return dataclasses.replace(self, facts=self.brief.facts)

    def _printed(self, value: Value, form: str) -> str:
        rank = None
        if isinstance(value, Team):
            rank = self._unnarrowed().of(value).value("poll_rank")
        return printing.printed(value, form, self.game, self.turn, rank)

    def _measured(self, measure: str) -> Value | None:
        own = [x for x in self.facts if x.measure == measure and x.operation == "value"]
        if not own:
            return None
        kind, fact = self.brief.source.measures[measure].kind, own[0]
        if kind == "player":
            return self._players_of(own)
        if measure == PLAY:
            return str(fact.value)
        if isinstance(fact.value, bool):
            return fact.value
        if kind == "ordinal":
            return ordinal(int(fact.number))
        if isinstance(fact.value, int | Fraction) and fact.value.denominator == 1:
            return int(fact.value)
        return fact.text

    def _players_of(self, facts: Iterable[Fact]) -> list[Player]:
        owners = (self.game.entities[label] for fact in facts for label in fact.subjects)
        return [owner for owner in owners if isinstance(owner, Player)]

    def _scope(self) -> Value | None:
        """Returns the first period or group that a fact is confined to. An inning is a number."""
        events = self.brief.source.events
        scopes = (x.scope for x in self.facts if x.scope not in events and x.measure != "period")
        scope = next(filter(None, scopes), "")
        return int(scope) if scope.isdecimal() else scope

    def _slot(self, name: str, given: _Given) -> Value | None:
        value = given[name] if name in given else self.value(name)
        is_empty = value is False or value in ("", [], ())
        return None if is_empty else value

    def _phrase(self, name: str, given: _Given) -> str | None:
        phrase = self.phrases[name]
        filled = (self._template(template, given) for template in phrase.templates)
        fitting = (text for text in filled if text is not None)
        if not phrase.takes_turns:
            return next(fitting, None)
        texts = list(fitting)
        return texts[self.turn % len(texts)] if texts else None

    def _template(self, template: Template, given: _Given) -> str | None:
        pieces: list[Piece] = []
        for section in template:
            own = self._pieces(section.parts, given)
            if own is not None:
                pieces += own
            elif not section.is_optional:
                return None
        return printing.joined(pieces)

    def _pieces(self, parts: Sequence[Part], given: _Given) -> list[Piece] | None:
        """Returns what some parts print, or None if one of them cannot be filled."""
        pieces = []
        for part in parts:
            if isinstance(part, Condition):
                if not self._holds(part, given):
                    return None
            elif isinstance(part, Reference):
                if (words := self._phrase(part.name, given)) is None:
                    return None
                pieces.append(Piece(words))
            elif isinstance(part, Slot):
                if (value := self._slot(part.name, given)) is None:
                    return None
                pieces.append(Piece(self._printed(value, part.form), value))
            else:
                pieces.append(Piece(part, is_literal=True))
        return pieces

    def _holds(self, condition: Condition, given: _Given) -> bool:
        value = self._slot(condition.name, given)
        is_met = value is not None and condition.value in (None, str(value))
        return is_met != condition.is_negated


def _effects(brief: GameBrief, scope: str) -> list[Fact]:
    """Returns the flags of a play that a writer may use unasked, such as that it tied the game."""
    source = brief.source
    details = source.events[scope].details
    return [x for x in details if x.value is True and source.measures[x.measure].is_colour]
