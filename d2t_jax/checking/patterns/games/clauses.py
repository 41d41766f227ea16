"""Cuts a sentence into predicates, and gives each its subject."""

import itertools
import re

from d2t_jax.checking.patterns.games.cast import Cast
from d2t_jax.checking.patterns.games.discourse import Discourse
from d2t_jax.checking.patterns.games.nouns import NounPhrase, noun_phrase
from d2t_jax.checking.patterns.games.owners import Owner
from d2t_jax.checking.patterns.games.phrases import Phrase, phrase_at
from d2t_jax.checking.patterns.games.predicate import Predicate
from d2t_jax.checking.patterns.games.words import Words
from d2t_jax.data.games.game import Team

_JOINING = ("comma", "and", "joint", "when")
_VERBAL = ("light", "does", "allows", "not", "won", "lost", "led", "outdoes", "helps", "flourish")
# After a comma, one of these goes on with a list of figures.
_LISTED = ("count", "number", "pair", "percent", "high", "detail", "event", "venue", "day", "each")
_AFTER_AN_OBJECT = ("comma", "link", "to", "joint", "period", "day")
_NOT_VERBS = re.compile(r"(?:run scoring|scoring|shooting(?= \S)|during|evening|morning)\b")
_OPENS_A_NOUN = re.compile(r"@|\d|an?$|his|their|victory")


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
            phrase, name = self._phrases[at], None
            if phrase.is_a("helps", "led_by", "more", "outdoes"):
                name = self._name_at(at + 1)
            if name and phrase.is_a("helps", "led_by"):
                at = self._switched(phrase, name)
            elif name and self._at(name.end).is_a("combined"):  # As in "than A and B combined".
                self._found[-1].phrases += self._phrases[at : name.end + 1]
                at = name.end + 1
            elif (following := self._opened(at, self._past_joints(at))) is not None:
                at = following
            else:
                self._add(phrase)
                at += 1
        return [x for x in self._found if x.phrases or x.names]

    def _at(self, at: int) -> Phrase:
        return phrase_at(self._phrases, at)

    def _name_at(self, at: int) -> NounPhrase | None:
        return noun_phrase(self._phrases, at, self._discourse, self._cast)

    def _item_at(self, at: int) -> list[Phrase]:
        """Returns the phrases from `at` up to the next joining word."""
        return list(itertools.takewhile(lambda x: not x.is_a(*_JOINING), self._phrases[at:]))

    def _add(self, phrase: Phrase) -> None:
        last = self._found[-1]
        last.phrases.append(phrase)
        if isinstance(phrase.entity, Team) and last.clause == 0:
            self._discourse.note_subject(Owner(teams=(phrase.entity,)), self._cast)
        elif phrase.entity:
            self._discourse.note_mention(phrase.entity)
        elif phrase.text == "@x":
            self._discourse.note_stranger()

    def _go_on(self, opener: str) -> Predicate:
        """Begins another predicate about the last subject."""
        last = self._found[-1]
        self._found.append(Predicate(self._cast, self._words, last.subject, last.clause, opener))
        return self._found[-1]

    def _open_clause(self, name: NounPhrase, opener: str, helper: Owner | None = None) -> None:
        clause = max(x.clause for x in self._found) + 1
        names = self._phrases[name.start : name.end]
        self._found.append(
            Predicate(self._cast, self._words, name.owner, clause, opener, names, helper)
        )
        self._discourse.note_subject(name.owner, self._cast)

    def _past_joints(self, at: int) -> int:
        """Returns where the joining words that start at `at` end."""
        while self._at(at).is_a(*_JOINING):
            at += 1
        is_with = self._at(at).text == "with" and self._at(at - 1).text == ","
        if self._at(at).text == "to" or (is_with and self._has_own_verb(at + 1)):
            return at + 1
        return at

    def _has_own_verb(self, at: int) -> bool:
        """Returns whether a name and a participle follow, as in "with Quill adding 12"."""
        name = self._name_at(at)
        return name is not None and self._at(name.end).first_word.endswith("ing")

    def _opened(self, start: int, end: int) -> int | None:
        """Begins a new predicate after the joining words from `start` to `end`, if one begins.

        Returns the place of that predicate's first phrase after its subject.
        """
        if end >= len(self._phrases) or self._lists_another_player(start, end):
            return None
        opener = " ".join(x.text for x in self._phrases[start:end])
        if self._at(start).is_a("onward") or self._goes_on_with_figures(start):
            self._go_on(" ".join(x.text for x in self._phrases[start : end + 1]))
            return end + 1
        if self._at(end).is_a("who") and opener in ("", ",") and start:
            return self._relative(start, end)
        is_fronted = self._is_after_an_opening(start)
        if not (opener or is_fronted):
            return None
        name = self._name_at(end)
        if name and not opener.endswith("to") and self._is_subject(name, opener, is_fronted):
            self._open_clause(name, opener)
            return name.end
        if not opener or not self._begins_a_predicate(start, end, opener):
            return None
        self._open_predicate(start, end, opener)
        return end

    def _lists_another_player(self, start: int, end: int) -> bool:
        """Returns whether a name goes on with a list such as "singles by Quill, Vane and Reed"."""
        if end != start + 1 or self._at(start).text != "," or not self._at(end).is_a("player"):
            return False
        at = start - 1
        while self._at(at).is_a("player") and self._at(at - 1).text == ",":
            at -= 2
        play, link = self._at(at - 2), self._at(at - 1)
        is_plural = play.is_a("event") and play.text.endswith("s")
        is_a_list = is_plural and link.text in ("by", "from") and self._at(at).is_a("player")
        return is_a_list and self._at(end + 1).is_a("comma", "and")

    def _is_after_an_opening(self, at: int) -> bool:
        """Returns whether the first subject may stand here: first, or after "Then" or a time."""
        if self._found[-1].clause:
            return False
        if self._at(at - 1).is_a("period", "day"):
            return True
        return all(x.is_a("light") or x.text in ("then", "also") for x in self._phrases[:at])

    def _open_predicate(self, start: int, end: int, opener: str) -> None:
        """Begins a predicate that names no team or player as its subject."""
        last = self._found[-1]
        is_strong = opener == ", and" or any(x.is_a("joint") for x in self._phrases[start:end])
        has_verb = self._is_verb(end) or self._repeats_the_verb(end)
        if is_strong and not has_verb and opener != ":":  # As in "but the rally died".
            self._found.append(Predicate(self._cast, self._words, None, last.clause + 1, opener))
            return
        # After "for the Foxes, who lost", a verb may be theirs or the first subject's.
        is_in_relative = len(self._found) > 1 and last.opener == "who"
        is_in_relative = is_in_relative and self._found[-2].clause != last.clause
        own = self._go_on(opener)
        own.is_ambiguous = is_in_relative and opener == ", and"
        if self._at(end).is_a("pair", "margin"):
            own.phrases += [
                x for x in last.phrases if x.is_a("ahead", "behind", "level", "outdoes")
            ]

    def _goes_on_with_figures(self, at: int) -> bool:
        """Returns whether "with 34 points" follows unknown words, after a comma or "was"."""
        last = self._found[-1]
        is_after_comma = self._at(at).text == ","
        start = at + 1 if is_after_comma else at
        if self._at(start).text != "with" or last.subject is None:
            return False
        if all(x.readings for x in last.phrases):
            return False
        if not is_after_comma and last.phrases[0].text not in ("was", "were"):
            return False
        return any(x.is_a("count", "high") for x in self._phrases[start + 1 : at + 4])

    def _is_subject(self, name: NounPhrase, opener: str, is_fronted: bool) -> bool:
        following = self._at(name.end)
        if following.text in ("", ".") or following.is_a("and"):
            return False
        if self._at(name.start).text in ("his", "their", "its", "him", "them"):
            is_named = name.end > name.start + 1
            return is_named or is_fronted or opener not in (",", "and", "after", "before")
        if opener not in (",", "and", ", and") or is_fronted or self._found[-1].clause == 0:
            return True
        if following.is_a("owns") and self._found[-1].holds("event"):
            return not self._is_only_a_play(name.end + 1)  # As in "on A's double and B's single".
        return opener == ", and" or not following.is_a(*_AFTER_AN_OBJECT)

    def _is_only_a_play(self, at: int) -> bool:
        item = self._item_at(at)
        has_verb = any(self._cast.vocabulary.fits("{verb_form}", x.first_word) for x in item)
        return not has_verb and any(x.is_a("event") for x in item)

    def _switched(self, verb: Phrase, name: NounPhrase) -> int:
        """Makes the object of "led the Herons to a win" or "were led by Quill" the subject."""
        before, player = self._found[-1], self._discourse.player
        self._open_clause(name, verb.text, before.subject)
        if verb.is_a("helps"):
            self._discourse.player = player
        verb.readings = {x: y for x, y in verb.readings.items() if x in ("helps", "led_by")}
        own = self._found[-1]
        own.phrases.append(verb)
        if all(x.is_a("light", "owns", "comma") for x in before.phrases):
            own.names[:0], own.opener = before.names, before.opener
            before.names, before.phrases = [], []
        return name.end

    def _relative(self, start: int, end: int) -> int | None:
        """Begins the clause of "who", "which" or "that", if it follows a name or a play."""
        before, last = self._at(start - 1), self._found[-1]
        if last.names and before is last.names[-1]:
            self._go_on("who")
            return end + 1
        is_a_group = before.is_a("group") and bool(self._at(start - 2).readings)
        if is_a_group or (before.entity and self._at(end).text != "that"):
            name = self._name_at(self._start_of_name(start - 1))
            if name is None:
                return None
            self._open_clause(name._replace(start=name.end), "who")
            return end + 1
        if before.is_a("event", "win", "loss") or (end > start and not before.entity):
            own = self._go_on("who")
            if not before.is_a("count", "event"):  # "A homer that tied it" is still his deed.
                own.subject = None
            return end + 1
        return None

    def _start_of_name(self, at: int) -> int:
        """Returns where a list of names, or a team's group, begins if it ends at `at`."""
        if self._at(at).is_a("group"):
            team = at - 2 if self._at(at - 1).is_a("owns") else at - 1
            return team if self._at(team).is_a("team") else at
        while self._at(at - 1).is_a("and") and self._at(at - 2).entity:
            at -= 2
            while self._at(at - 1).is_a("comma") and self._at(at - 2).is_a("player"):
                at -= 2
        return at

    def _begins_a_predicate(self, start: int, end: int, opener: str) -> bool:
        phrase = self._at(end)
        if opener.endswith("to"):
            is_object = self._at(start - 1).is_a("player") and phrase.is_a("event")
            has_article = self._at(end - 1).end + 1 != phrase.start
            return not (is_object or has_article or _OPENS_A_NOUN.match(phrase.text))
        if self._is_verb(end) or (phrase.text == "with" and opener.endswith("and")):
            return True
        if self._repeats_the_verb(end) or phrase.is_a("part"):
            return True
        if opener == "and":
            return False
        if opener == ":":
            return not self._found[-1].names
        return opener not in (",", ", and") or not self._goes_on_with_a_list(end)

    def _goes_on_with_a_list(self, at: int) -> bool:
        """Returns whether more figures follow a comma. Anything else is a part of its own."""
        phrase, last = self._at(at), self._found[-1]
        has_figure = last.holds("count", "pair", "event", "won", "lost")
        if has_figure and not all(x.readings for x in self._item_at(at)):
            return False  # An aside, such as ", a fitting end" or ", two of them late".
        if phrase.is_a("number") and self._at(at + 1).text in ("by", "on", "in", "off"):
            return False
        if phrase.entity and self._at(at + 1).is_a("owns"):
            return last.holds("event") and self._is_only_a_play(at + 2)
        return last.clause > 0 and (phrase.is_a(*_LISTED) or phrase.text in ("a", "an", "with"))

    def _repeats_the_verb(self, at: int) -> bool:
        """Returns whether a figure has a period of its own, after one that had another.

        So it is in "led 33-26 after one quarter and 60-49 at halftime".
        """
        is_figure = self._at(at).is_a("pair", "count", "number", "margin")
        return is_figure and self._at(at + 1).is_a("period") and self._found[-1].holds("period")

    def _is_verb(self, at: int) -> bool:
        phrase = self._at(at)
        if phrase.text in ("also", "then", "later", "even"):
            return self._is_verb(at + 1)
        if _NOT_VERBS.match(phrase.text) or phrase.is_a("count", "number", "kind"):
            return False
        if phrase.is_a("verb") or (phrase.is_a(*_VERBAL) and not phrase.is_a("neutral")):
            return True
        return self._cast.vocabulary.fits("{verb_form}", phrase.first_word)
