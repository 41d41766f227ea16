"""Cuts a sentence into predicates, and gives each its subject."""

import dataclasses
import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

from d2t_jax.checking.patterns.games.cast import Cast
from d2t_jax.checking.patterns.games.owners import MATES, Owner
from d2t_jax.checking.patterns.games.phrases import Phrase
from d2t_jax.checking.patterns.games.predicate import Predicate
from d2t_jax.checking.patterns.games.words import Words
from d2t_jax.corpora.game import Entity, Player, Team

_JOINING = ("comma", "and", "joint", "when")
_VERBAL = ("verb", "light", "does", "allows", "not", "won", "lost", "led", "outdoes", "helps")
_NOT_VERBS = re.compile(r"(?:run scoring|scoring|shooting(?= \S)|during|evening|morning)\b")


class NounPhrase(NamedTuple):
    """The phrases from `start` up to `end` name `owner`, or someone unknown if that is None."""

    owner: Owner | None
    start: int
    end: int


@dataclasses.dataclass
class Discourse:
    """Whom the text has last spoken of, which is what its pronouns mean."""

    player: Owner | None = None
    team: Owner | None = None
    subject: Owner | None = None

    def note_subject(self, owner: Owner | None, cast: Cast) -> None:
        self.subject = owner
        if owner is None:
            self.player = self.team = None
        elif owner.are_players:
            self.player = dataclasses.replace(owner, span=None) if len(owner.players) < 2 else None
            team = cast.game.team(owner.players[0])
            is_known = self.team is not None and self.team.teams == (team,)
            self.team = Owner(teams=(team,), is_guessed=not is_known)
        elif len(owner.teams) == 1:
            self.team = Owner(teams=owner.teams, is_guessed=owner.is_guessed)

    def note_sentence(self, predicates: Sequence[Predicate]) -> None:
        """After a sentence with several subjects or an unknown one, a pronoun is a guess."""
        subjects = [x.subject for x in predicates if x.names or x.opener == "who"]
        players = {x.labels for x in subjects if x and x.are_players}
        teams = {x.teams for x in subjects if x and not x.are_players}
        has_stranger = not subjects and not any(x.said for x in predicates)
        if self.player and (len(players) > 1 or has_stranger):
            self.player = dataclasses.replace(self.player, is_guessed=True)
        if self.team and (len(teams) > 1 or has_stranger):
            self.team = dataclasses.replace(self.team, is_guessed=True)

    def note_mention(self, entity: Entity) -> None:
        """A name that is no subject leaves it in doubt whom a later pronoun means."""
        if isinstance(entity, Team):
            is_own = self.team is not None and self.team.teams == (entity,)
            if is_own or self.team is None:
                self.team = Owner(teams=(entity,), is_guessed=not is_own)
        elif self.subject is None or not self.subject.are_players:
            self.player = Owner((entity,), is_guessed=True)


def noun_phrase(
    phrases: Sequence[Phrase], at: int, discourse: Discourse, cast: Cast
) -> NounPhrase | None:
    """Returns whom the phrases from `at` on name, if they name anyone."""
    if at >= len(phrases):
        return None
    first, end = phrases[at], at + 1
    owner: Owner | None
    if isinstance(first.entity, Player):
        players, end = _listed_players(phrases, at)
        owner = Owner(players, span=first.span if len(players) == 1 else None)
    elif isinstance(first.entity, Team):
        owner = Owner(teams=(first.entity,))
    elif first.is_a("he"):
        owner = discourse.player
    elif first.is_a("they") or (first.text == "it" and _is_about_a_team(phrases, at, discourse)):
        is_several = discourse.subject and len(discourse.subject.players) > 1
        owner = discourse.subject if is_several else discourse.team
    elif first.is_a("both"):
        owner = Owner(teams=(cast.game.home, cast.game.visitors))
    elif first.is_a("rivals") and discourse.team:
        owner = dataclasses.replace(
            discourse.team, teams=(cast.game.opponent(*discourse.team.teams),)
        )
    elif first.is_a("group") and discourse.team:
        owner = dataclasses.replace(discourse.team, group=first.readings["group"][0].key)
    elif first.text == "@x":
        return NounPhrase(None, at, end)
    else:
        return None
    return _with_group(phrases, NounPhrase(owner, at, end), cast)


def _is_about_a_team(phrases: Sequence[Phrase], at: int, discourse: Discourse) -> bool:
    """Returns whether "it" is a team, as in "it shot 40 percent" and not in "it was tied"."""
    following = phrases[at + 1].text.split()[0] if at + 1 < len(phrases) else "was"
    return following not in ("was", "is", "'s", "took") and bool(discourse.subject)


def _listed_players(phrases: Sequence[Phrase], at: int) -> tuple[tuple[Player, ...], int]:
    """Returns the players of a list such as "A, B and C", or else the first alone."""
    players, end = [phrases[at].entity], at + 1
    while True:
        link = [x.text for x in phrases[end : end + 2] if x.is_a("comma", "and")]
        following = phrases[end + len(link)].entity if end + len(link) < len(phrases) else None
        if not (link and isinstance(following, Player) and phrases[end].text == link[0]):
            return tuple(x for x in players[:1] if isinstance(x, Player)), at + 1
        players, end = [*players, following], end + len(link) + 1
        if link[-1] != ",":
            return tuple(x for x in players if isinstance(x, Player)), end


def _with_group(phrases: Sequence[Phrase], name: NounPhrase, cast: Cast) -> NounPhrase:
    """Extends a name to the group that follows it, as in "the Herons' bench"."""
    at = name.end + (name.end < len(phrases) and phrases[name.end].is_a("owns"))
    if name.owner is None or at >= len(phrases):
        return name
    if phrases[at].is_a("group") and name.owner.is_team:
        group = phrases[at].readings["group"][0].key
        return NounPhrase(dataclasses.replace(name.owner, group=group), name.start, at + 1)
    if phrases[at].is_a("mates") and name.owner.are_players:
        team = cast.game.team(name.owner.players[0])
        owner = dataclasses.replace(name.owner, teams=(team,), group=MATES, span=None)
        return NounPhrase(owner, name.start, at + 1)
    return name


class Splitter:
    """Cuts one sentence's phrases into predicates."""

    def __init__(
        self, cast: Cast, words: Words, phrases: list[Phrase], discourse: Discourse
    ) -> None:
        self._cast, self._words, self._phrases, self._discourse = cast, words, phrases, discourse
        self._found = [Predicate(cast, words, None, 0)]

    def predicates(self) -> list[Predicate]:
        at = self._opened(0, 0) or 0
        while at < len(self._phrases):
            phrase, end = self._phrases[at], self._past_joints(at)
            if phrase.is_a("helps", "led_by") and (name := self._name_at(at + 1)):
                at = self._switched(phrase, name)
            elif (following := self._opened(at, end)) is not None:
                at = following
            else:
                self._found[-1].phrases.append(phrase)
                if isinstance(phrase.entity, Team) and self._found[-1].clause == 0:
                    self._discourse.note_subject(Owner(teams=(phrase.entity,)), self._cast)
                elif phrase.entity:
                    self._discourse.note_mention(phrase.entity)
                at += 1
        return [x for x in self._found if x.phrases or x.names]

    def _past_joints(self, at: int) -> int:
        phrases = self._phrases
        while at < len(phrases) and phrases[at].is_a(*_JOINING):
            at += 1
        is_with = at < len(phrases) and phrases[at].text == "with" and phrases[at - 1].text == ","
        is_to = at < len(phrases) and phrases[at].text == "to"
        return at + (is_to or (is_with and self._has_own_verb(at + 1)))

    def _has_own_verb(self, at: int) -> bool:
        """Returns whether a name and a participle follow, as in "with Quill adding 12"."""
        name = self._name_at(at)
        after = self._phrases[name.end : name.end + 1] if name else []
        return bool(after) and after[0].text.split()[0].endswith("ing")

    def _name_at(self, at: int) -> NounPhrase | None:
        return noun_phrase(self._phrases, at, self._discourse, self._cast)

    def _opened(self, start: int, end: int) -> int | None:
        """Begins a new predicate after the joining words from `start` to `end`, if one begins."""
        phrases, last = self._phrases, self._found[-1]
        opener = " ".join(x.text for x in phrases[start:end])
        if end >= len(phrases):
            return None
        if phrases[start].is_a("onward") or self._goes_on_with_figures(start):
            joint = " ".join(x.text for x in phrases[start : end + 1])
            self._found.append(Predicate(self._cast, self._words, last.subject, last.clause, joint))
            return end + 1
        is_fronted = last.clause == 0 and (start == 0 or phrases[start - 1].is_a("period", "day"))
        if phrases[end].is_a("who") and opener in ("", ",") and start:
            return self._relative(start, end)
        if not (opener or is_fronted):
            return None
        name = self._name_at(end)
        if name and not opener.endswith("to") and self._is_subject(name, opener, is_fronted):
            self._open_clause(name, opener)
            return name.end
        if not opener or not self._begins_a_predicate(start, end, opener):
            return None
        is_strong = opener == ", and" or any(x.is_a("joint") for x in phrases[start:end])
        is_new = is_strong and not (self._is_verb(end) or self._repeats_the_verb(end))
        if (
            is_new and opener != ":"
        ):  # Its subject is no team or player, as in "but the rally died".
            self._found.append(Predicate(self._cast, self._words, None, last.clause + 1, opener))
        else:
            self._found.append(
                Predicate(self._cast, self._words, last.subject, last.clause, opener)
            )
            # After "for the Foxes, who lost", a verb may be theirs or the first subject's.
            is_after_relative = (
                last.opener == "who"
                and self._found[-3:-2]
                and self._found[-3].clause != last.clause
            )
            self._found[-1].is_ambiguous = bool(is_after_relative) and opener == ", and"
            if self._phrases[end].is_a("pair", "margin"):
                verbs = (x for x in last.phrases if x.is_a("ahead", "behind", "level", "outdoes"))
                self._found[-1].phrases += verbs
        return end

    def _goes_on_with_figures(self, at: int) -> bool:
        """Returns whether "with 34 points" follows words that are unknown, after a comma or "was"."""
        last, following = self._found[-1], self._phrases[at : at + 4]
        if not (last.subject and any(not x.readings for x in last.phrases)):
            return False
        if following[0].text == ",":
            following = following[1:]
        elif last.phrases[0].text not in ("was", "were"):
            return False
        has_figure = any(x.is_a("count") for x in following[1:]) or (
            self._phrases[at + 3 : at + 4] and self._phrases[at + 3].is_a("high")
        )
        return bool(has_figure) and following[0].text == "with"

    def _is_subject(self, name: NounPhrase, opener: str, is_fronted: bool) -> bool:
        following = self._phrases[name.end : name.end + 2]
        if not following or following[0].text == "." or following[0].is_a("and"):
            return False
        if self._phrases[name.start].text in ("his", "their", "its", "him", "them"):
            is_named = name.end > name.start + 1
            return is_named or is_fronted or opener not in (",", "and", "after", "before")
        is_weak = opener in (",", "and") and not (is_fronted or self._found[-1].clause == 0)
        return not (is_weak and following[0].is_a("comma", "link", "joint", "period", "day"))

    def _open_clause(self, name: NounPhrase, opener: str, helper: Owner | None = None) -> None:
        clause = max(x.clause for x in self._found) + 1
        names = self._phrases[name.start : name.end]
        self._found.append(
            Predicate(self._cast, self._words, name.owner, clause, opener, names, helper)
        )
        self._discourse.note_subject(name.owner, self._cast)

    def _switched(self, verb: Phrase, name: NounPhrase) -> int:
        """Makes the object of "led the Herons to a win" or "were led by Quill" the subject."""
        before = self._found[-1]
        is_only_its_subject = all(x.is_a("light", "owns", "comma") for x in before.phrases)
        player = self._discourse.player
        self._open_clause(name, verb.text, before.subject)
        if verb.is_a("helps"):
            self._discourse.player = player
        verb.readings = {x: y for x, y in verb.readings.items() if x in ("helps", "led_by")}
        self._found[-1].phrases.append(verb)
        if is_only_its_subject:
            self._found[-1].names[:0], self._found[-1].opener = before.names, before.opener
            before.names, before.phrases = [], []
        return name.end

    def _relative(self, start: int, end: int) -> int | None:
        """Begins the clause of "who" or "which", if that follows a name."""
        before, last = self._phrases[start - 1], self._found[-1]
        if last.names and before is last.names[-1]:
            self._found.append(Predicate(self._cast, self._words, last.subject, last.clause, "who"))
            return end + 1
        if before.is_a("event", "win", "loss") or (
            self._phrases[end - 1].is_a("comma") and not before.entity
        ):
            # "A homer that chased Vane" says no less of the homer.
            subject = last.subject if before.is_a("count", "event") else None
            self._found.append(Predicate(self._cast, self._words, subject, last.clause, "who"))
            return end + 1
        if not before.entity or self._phrases[end].text == "that":
            return None
        first = start - 1
        while (
            first > 1 and self._phrases[first - 1].is_a("and") and self._phrases[first - 2].entity
        ):
            first -= 2
        if not (name := self._name_at(first)):
            return None
        self._open_clause(name._replace(start=name.end), "who")
        return end + 1

    def _begins_a_predicate(self, start: int, end: int, opener: str) -> bool:
        phrase = self._phrases[end]
        if opener.endswith("to"):
            is_object = self._phrases[start - 1].is_a("player") and phrase.is_a("event")
            is_noun = re.match(r"@|\d|an?$|his|their|victory", phrase.text)
            return not (is_object or is_noun) and self._phrases[end - 1].end + 1 == phrase.start
        if self._is_verb(end) or (phrase.text == "with" and opener.endswith("and")):
            return True
        if self._repeats_the_verb(end) or phrase.is_a("part"):
            return True
        if opener == "and":
            return False
        if opener == ":":
            return not self._found[-1].names
        # After a comma, a list of figures goes on, and anything else is a part of its own.
        is_listed = phrase.is_a("count", "number", "pair", "percent", "high", "detail", "event")
        is_listed |= phrase.text in ("a", "an", "with") or phrase.is_a("venue", "day", "each")
        item = itertools.takewhile(lambda x: not x.is_a(*_JOINING), self._phrases[end:])
        has_figure = any(
            x.is_a("count", "pair", "event", "won", "lost") for x in self._found[-1].phrases
        )
        if opener in (",", ", and") and has_figure and any(not x.readings for x in item):
            return True  # An aside, such as ", a fitting end" or ", two of them late".
        if (
            phrase.is_a("number")
            and self._phrases[end + 1 : end + 2]
            and self._phrases[end + 1].text in ("by", "on", "in", "off")
        ):
            return True
        return not (is_listed and opener in (",", ", and")) or self._found[-1].clause == 0

    def _repeats_the_verb(self, at: int) -> bool:
        """Returns whether a figure has a period of its own, after one that had another.

        So it is in "led 33-26 after one quarter and 60-49 at halftime".
        """
        figure, *rest = self._phrases[at : at + 2]
        has_period = any(x.is_a("period") for x in self._found[-1].phrases)
        is_figure = figure.is_a("pair", "count", "number", "margin")
        return has_period and is_figure and any(x.is_a("period") for x in rest)

    def _is_verb(self, at: int) -> bool:
        phrase = self._phrases[at]
        if phrase.text in ("also", "then", "later", "even") and at + 1 < len(self._phrases):
            return self._is_verb(at + 1)
        if _NOT_VERBS.match(phrase.text) or phrase.is_a("count", "number", "kind"):
            return False
        is_verbal = (phrase.is_a(*_VERBAL) and not phrase.is_a("neutral")) or phrase.is_a("verb")
        return is_verbal or bool(
            self._cast.vocabulary.pattern("{verb_form} ").match(f"{phrase.text} ")
        )

    def _is_participle(self, at: int) -> bool:
        return self._phrases[at].text.split()[0].endswith("ing")
