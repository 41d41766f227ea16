"""Reads the figures of a player or a team: counts, made and tried attempts, and percentages."""

import dataclasses
import re
from collections.abc import Sequence

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.games.clauses import Discourse, noun_phrase
from d2t_jax.checking.patterns.games.leaders import say_highest
from d2t_jax.checking.patterns.games.owners import Owner
from d2t_jax.checking.patterns.games.phrases import Phrase
from d2t_jax.checking.patterns.games.predicate import Predicate, Span
from d2t_jax.checking.statements import Arithmetic, Figure
from d2t_jax.facts.game_vocabulary import Attempts

_NUMBERS = {"no": 0, "none": 0, "a": 1, "an": 1, "once": 1, "twice": 2, "pair": 2, "couple": 2}
_HEDGES = {
    "at least": ">=",
    "more than": ">",
    "over": ">",
    "at most": "<=",
    "no more than": "<=",
    "less than": "<",
    "fewer than": "<",
    "under": "<",
    "nearly": "nearly",
    "almost": "nearly",
}
_FIGURES = ("count", "number", "pair", "all", "percent")
_BEFORE_A_FIGURE = ("with", "in", "on", "across", "over", "behind", "despite", "(", ":", "")


class Counts:
    """Reads one predicate's figures. `earlier` has the measures of the sentence's last one."""

    def __init__(self, predicate: Predicate, discourse: Discourse, earlier: Sequence[str]) -> None:
        self._own, self._discourse, self._earlier = predicate, discourse, earlier
        self._vocabulary = predicate.cast.vocabulary
        self._last: Owner | None = None  # Whose the last figure was.

    def read(self) -> None:
        own = self._own
        if own.take("respectively"):
            self._respectively()
        for phrase in own.free(*_FIGURES):
            own.taken.add(phrase)
            if phrase.is_a("pair", "all"):
                self._attempts(phrase)
            elif phrase.is_a("percent") or self._continues_percentages(phrase):
                self._percentage(phrase)
            else:
                self._count(phrase)

    def _count(self, phrase: Phrase) -> None:
        own, match = self._own, phrase.match("count" if phrase.is_a("count") else "number")
        owner = self._owner(phrase)
        measure = self._measure(phrase, owner)
        word = match["number"].removeprefix("a ").removesuffix(" of")
        if " more " in f" {phrase.text} " and not own.period:
            raise UnreadError("more")
        span = match.span("number")
        if word in ("pair", "couple"):
            span = (start := own.words.text.index(word, span[0]), start + len(word))
        # "A steal" closes a list of exact counts, and alone it means one or more.
        is_open = word in ("a", "an") and len([x for x in own.phrases if x.is_a(*_FIGURES)]) == 1
        relation = ">=" if is_open else "="
        if phrase.is_a("count") and self._vocabulary.pattern("{combined}").search(
            match["kind"] or ""
        ):
            self._say(phrase, span, owner, measure, _NUMBERS.get(word, word), combined=True)
        else:
            self._say(phrase, span, owner, measure, _NUMBERS.get(word, word), relation)

    def _measure(self, phrase: Phrase, owner: Owner) -> str:
        """Returns what a number counts, by its verb, its noun, or else the figure before it."""
        own, verb = self._own, self._lead_in(phrase)
        noun = phrase.match("count")["noun"] if phrase.is_a("count") else ""
        is_object = not noun or self._vocabulary.pattern("{verb_object}").fullmatch(noun)
        options: Sequence[str] = self._vocabulary.counted_in(noun) if noun else ()
        if verb.is_a("does", "hint"):
            own.taken.add(verb)
            if is_object:
                options = [x.key for kind in ("does", "hint") for x in verb.readings.get(kind, ())]
        if not noun and own.near(phrase, 1).is_a("kind") and own.has("{makes}"):
            return self._kind(phrase).made
        if options:
            return self._in_role(options, owner, noun)
        if phrase.text != phrase.match("number")["number"] or not phrase.text.isdecimal():
            raise UnreadError(phrase.text)
        return self._implied(phrase, verb, owner)

    def _implied(self, phrase: Phrase, verb: Phrase, owner: Owner) -> str:
        """Returns the measure of a bare number, as in "Quill added 12" or "to the Foxes' 13"."""
        vocabulary, own, earlier = self._vocabulary, self._own, self._earlier
        if own.near(phrase, 1).is_a("event", "detail", "count", "number") and not own.near(
            phrase, 1
        ).is_a("period"):
            raise UnreadError(phrase.text)
        for key, measure in vocabulary.measures.items():
            words = "|".join(filter(None, [measure.verbs, measure.hints]))
            if words and own.has(words) and not own.measures:
                return self._in_role([key], owner, "")
        if own.measures and verb.is_a("owns"):
            own.is_ambiguous |= len(set(own.measures)) > 1
            return own.measures[-1]
        if own.measures:  # As in "Quill had 15 points and 8 rebounds, and Vane 11 and 9".
            if own.measures != list(earlier[: len(own.measures)]) or len(earlier) <= len(
                own.measures
            ):
                raise UnreadError(phrase.text)
            return earlier[len(own.measures)]
        if verb.text in ("is", "was", "were"):
            raise UnreadError(phrase.text)
        default = vocabulary.ranked or (vocabulary.score if owner.is_team else "")
        if own.has("{makes}") and not {*earlier} <= {x.made for x in vocabulary.attempts.values()}:
            raise UnreadError(phrase.text)
        if own.has("{makes}") or (not own.period and not (earlier or owner.are_players)):
            default = ""
        if default and (not earlier or default in earlier or own.opener.endswith("way to")):
            own.is_ambiguous |= len(set(earlier)) > 1 and own.has("including")
            return default
        is_new_subject = bool(own.names) or own.has("including")
        if len(set(earlier)) != 1 or not earlier[0] or not is_new_subject:
            raise UnreadError(phrase.text)
        return earlier[0]

    def _in_role(self, options: Sequence[str], owner: Owner, noun: str) -> str:
        """Chooses between measures with one name, such as a batter's hits and a pitcher's."""
        own, measures = self._own, self._vocabulary.measures
        roles = {own.cast.roles.get(x.label, "") for x in owner.players if owner.are_players}
        if len(roles) > 1:
            raise UnreadError
        role, is_allowed = "".join(roles), any(x.is_a("allows") for x in own.phrases)
        if role and not is_allowed and own.has("{out_of_role}"):
            role = "" if self._vocabulary.pattern("{made_out_of_role}").fullmatch(noun) else role
        fitting = [x for x in options if measures[x].of == role]
        fitting = fitting or [x for x in options if not measures[x].of]
        if not fitting or (is_allowed and owner.are_players and not measures[fitting[0]].of):
            raise UnreadError
        return fitting[0]

    def _attempts(self, phrase: Phrase) -> None:
        own, is_all = self._own, phrase.is_a("all")
        match = phrase.match("all" if is_all else "pair")
        is_named = own.near(phrase, 1).is_a("kind", "tries")
        is_plain_pair = not is_all and match["link"] in ("-", "to")
        if not is_named and ((is_plain_pair and not own.has("{went}")) or not own.has("{made}")):
            raise UnreadError(phrase.text)
        # Without a kind, they are the plainest, unless the text is speaking of another.
        is_kind_near = any(
            self._vocabulary.named(self._other_kinds(), own.words.text, 0, phrase.start)
        )
        own.is_ambiguous |= not own.near(phrase, 1).is_a("kind") and (
            is_kind_near or not (is_named or own.owner().are_players)
        )
        kind, last = self._kind(phrase), phrase
        while own.near(last, 1).is_a("kind", "tries"):
            last = own.near(last, 1)
        owner, made = self._owner(phrase, last), "number" if is_all else "first"
        missed: Figure | None = None
        if own.take("missed"):
            period = own.use_period()
            missed = Arithmetic(
                "difference", *(owner.measure(x, period) for x in (kind.tried, kind.made))
            )
            own.say(match.span(made), missed, match[made])
        else:
            self._say(phrase, match.span(made), owner, kind.made, match[made])
        tried = "number" if is_all else "second"
        self._say(phrase, match.span(tried), owner, kind.tried, match[tried])

    def _other_kinds(self) -> dict[str, str]:
        """Returns the words of each kind of attempt but the plainest, which is the last."""
        return {key: kind.words for key, kind in [*self._vocabulary.attempts.items()][:-1]}

    def _continues_percentages(self, phrase: Phrase) -> bool:
        """Returns whether a bare number is one, as in "45 percent overall and 38 from deep"."""
        percents = {kind.percent for kind in self._vocabulary.attempts.values()}
        is_bare = phrase.is_a("number") and self._own.near(phrase, 1).is_a("kind")
        return is_bare and bool(percents.intersection(self._own.measures))

    def _percentage(self, phrase: Phrase) -> None:
        own, match = self._own, phrase.match("percent" if phrase.is_a("percent") else "number")
        if own.near(phrase, 1).is_a("kind", "tries"):
            measure = self._kind(phrase).percent
        else:
            percents = {kind.percent for kind in self._vocabulary.attempts.values()}
            earlier = [x for x in own.measures or self._earlier if x in percents]
            if not (earlier or own.has("{shoots}")) or len(set(earlier)) > 1:
                raise UnreadError(phrase.text)
            measure = earlier[0] if earlier else self._kind(phrase).percent
        if not measure:
            raise UnreadError(phrase.text)
        self._say(phrase, match.span("number"), self._owner(phrase), measure, match["number"])

    def _kind(self, phrase: Phrase) -> Attempts:
        """Takes the words after a figure that name a kind of attempt. Without any, it is the last."""
        kinds, keys = self._vocabulary.attempts, []
        while (phrase := self._own.near(phrase, 1)).is_a("kind", "tries"):
            self._own.taken.add(phrase)
            keys += [reading.key for reading in phrase.readings.get("kind", ())[:1]]
        if not kinds or len(set(keys) - {[*kinds][-1]}) > 1:
            raise UnreadError
        return kinds[min(keys, key=[*kinds].index, default=[*kinds][-1])]

    def _respectively(self) -> None:
        """Reads "A and B had 34 and 19 points, respectively"."""
        own = self._own
        phrases, players = list(own.free("count", "number")), own.owner().players
        if len(phrases) != len(players) or any(x.is_a("count") for x in phrases[:-1]):
            raise UnreadError("respectively")
        owners = [Owner((player,)) for player in players]
        named = phrases[-1] if phrases[-1].is_a("count") else phrases[0]
        measure = self._measure(named, owners[0])
        own.taken.update([*phrases, *own.free("does")])
        for phrase, owner in zip(phrases, owners, strict=True):
            match = phrase.match("count" if phrase.is_a("count") else "number")
            self._say(phrase, match.span("number"), owner, measure, match["number"])

    def _lead_in(self, phrase: Phrase) -> Phrase:
        """Returns the phrase before a figure and its hedge or its "team-high"."""
        before = self._own.near(phrase, -1)
        while before.is_a("high") or (before.is_a("hedge") and self._hedge(phrase)):
            before = self._own.near(before, -1)
        return before

    def _hedge(self, phrase: Phrase) -> str | None:
        """Returns how the words before a figure loosen it. "Over 34 minutes" may mean "in"."""
        before = self._own.near(phrase, -1)
        is_duration = before.text == "over" and self._own.measures and phrase.is_a("count")
        return (
            _HEDGES.get(before.text, "about") if before.is_a("hedge") and not is_duration else None
        )

    def _owner(self, phrase: Phrase, last: Phrase | None = None) -> Owner:
        """Returns whose figure it is: who is named right beside it, or else the subject."""
        own, before = self._own, self._lead_in(phrase)
        if before.is_a("owns") and (name := own.near(before, -1)).entity:
            own.taken.add(name)
            named = self._named(name)
            is_like = named.is_team and self._last is not None and self._last.group
            return (
                dataclasses.replace(named, group=self._last.group)
                if is_like and self._last
                else named
            )
        if source := self._source(last or phrase):
            return source
        if before.is_a("he", "they"):
            own.taken.add(before)
            before = own.near(before, -1)
        is_allowed = any(x.is_a("allows") and x.start < phrase.start for x in own.phrases)
        is_held = before.text == "to" and is_allowed
        is_held |= before.text in ("for", "against", "to") and bool(own.measures)
        is_held |= before.text == "for" and own.near(before, -1).is_a("idiom")
        is_led_in = before.is_a(
            "verb", "light", "does", "hint", "idiom", "allows", "missed", "not", "owns"
        )
        is_listed = before.is_a("onward", "comma", "and", "each", "combined", "neutral", "hedge")
        is_link = before.is_a("link", "to") and before.text not in _BEFORE_A_FIGURE
        if not is_held and (
            is_link or not (is_led_in or is_listed or before.text in _BEFORE_A_FIGURE)
        ):
            raise UnreadError(f"{before.text} {phrase.text}")
        owner = own.owner()
        if not is_allowed or owner.are_players:
            return owner
        rival = own.cast.game.opponent(own.team())
        own.taken.update(x for x in own.phrases if x.entity == rival or x.is_a("rivals"))
        own.taken.update(x for x in own.phrases if x.text == "them")
        return Owner(teams=(rival,), is_guessed=owner.is_guessed)

    def _source(self, phrase: Phrase) -> Owner | None:
        """Returns who follows a list of figures, as in "got 20 points and 9 assists from Quill"."""
        own = self._own
        while (phrase := own.near(phrase, 1)).text not in ("from", "by"):
            if not (phrase.is_a("count", "comma", "and", "each", "light") or phrase.text == "in"):
                break
        if phrase.text not in ("from", "by") or not (first := own.near(phrase, 1)).text:
            return None
        at = own.phrases.index(first)
        discourse = self._discourse
        if own.subject and first.is_a("group", "they"):
            discourse = dataclasses.replace(
                discourse, team=Owner(teams=(own.team(),)), subject=None
            )
        name = noun_phrase(own.phrases, at, discourse, own.cast)
        if not (name and name.owner) or name.owner.is_team:
            return None
        own.taken.update(own.phrases[name.start : name.end])
        return name.owner

    def _named(self, name: Phrase) -> Owner:
        found = noun_phrase([name], 0, self._discourse, self._own.cast)
        if not (found and found.owner):
            raise UnreadError
        return found.owner

    def _say(
        self,
        phrase: Phrase,
        span: Span,
        owner: Owner,
        measure: str,
        value: object,
        relation: str = "=",
        *,
        combined: bool = False,
    ) -> None:
        own, fields, self._last = self._own, {}, owner
        if hedge := self._hedge(phrase):
            relation = hedge
        if (before := own.near(phrase, -1)).is_a("hedge"):
            own.taken.add(before)
        if negation := next((x for x in own.free("not") if x.start < phrase.start), None):
            own.taken.add(negation)
            if relation not in ("=", ">="):
                raise UnreadError(negation.text)
            relation = "<"
        how = [x for x in own.phrases if x.is_a("each", "combined")]
        if len(owner.labels) > 1:
            is_each = any(x.is_a("each") for x in how) or len(owner.teams) > 1
            is_each |= own.is_of_each and not how
            combined = combined or any(x.is_a("combined") for x in how)
            if is_each == combined and not (combined and len(owner.teams) > 1):
                raise UnreadError
            fields = {} if combined else {"quantifier": "all"}
        if len(owner.labels) > 1 or owner.group:
            own.taken.update(how)
        period = own.use_period()
        is_line = relation == "=" and not period and re.fullmatch(r"\d+", str(value))
        own.say(
            span,
            owner.measure(measure, period, combined=combined),
            value,
            relation=relation,
            is_ambiguous=owner.is_guessed,
            subject=owner.span if is_line else None,
            **fields,
        )
        own.taken.update(own.free("allows") if owner != own.subject or owner.are_players else ())
        if self._lead_in(phrase).text in ("against", "to") and measure in own.measures:
            raise UnreadError(phrase.text)  # "18 turnovers to 12" is the other side's.
        own.measures.append(measure)
        if not period:
            own.totals.append(measure)
        for high in (own.near(phrase, -1), own.near(phrase, 1)):
            is_next_ones = high.start > phrase.start and own.near(high, 1).is_a(*_FIGURES)
            if high.is_a("high") and high not in own.taken and not is_next_ones and not period:
                own.taken.add(high)
                say_highest(own, high.span, owner, measure, high.match("high")["scope"] == "game")
