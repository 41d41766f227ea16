"""States one number of a predicate: whose it is, and how the words around it loosen it."""

import dataclasses

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.games.discourse import Discourse
from d2t_jax.checking.patterns.games.leaders import say_high, say_team
from d2t_jax.checking.patterns.games.nouns import noun_phrase
from d2t_jax.checking.patterns.games.owners import Owner
from d2t_jax.checking.patterns.games.phrases import Phrase
from d2t_jax.checking.patterns.games.predicate import Predicate, Span
from d2t_jax.checking.statements import Relation

FIGURES = ("count", "number", "pair", "all", "percent", "share")
_HEDGES: dict[str, Relation] = {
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
# A figure is its subject's only after one of these words, or a phrase of one of these kinds.
_WORDS_BEFORE = ("with", "in", "on", "across", "over", "behind", "despite", "(", ":", "")
_KINDS_BEFORE = (
    *("verb", "light", "does", "hint", "idiom", "allows", "missed", "not", "owns"),
    *("onward", "comma", "and", "each", "combined", "neutral", "hedge"),
)


def lead_in(own: Predicate, phrase: Phrase) -> Phrase:
    """Returns the phrase before a figure and its hedge or its "team-high"."""
    before = own.before(phrase)
    while before.is_a("high") or (before.is_a("hedge") and _hedge(own, phrase)):
        before = own.before(before)
    return before


def _hedge(own: Predicate, phrase: Phrase) -> Relation | None:
    """Returns how the words before a figure loosen it. "Over 34 minutes" may mean "in"."""
    before = own.before(phrase)
    is_a_length = phrase.is_a("count") and own.vocabulary.fits(r"\d+ {duration}", phrase.text)
    may_mean_in = before.text == "over" and bool(own.measures) and own.before(before).text != "in"
    if (is_a_length and may_mean_in) or not before.is_a("hedge"):
        return None
    return _HEDGES.get(before.text, "about")


class Amounts:
    """The numbers of one predicate, in the order of its words."""

    def __init__(self, predicate: Predicate, discourse: Discourse) -> None:
        self.predicate, self._discourse = predicate, discourse
        self._last_group = ""  # The group that the last figure was about, if any.

    def owner(self, phrase: Phrase, last: Phrase | None = None) -> Owner:
        """Returns whose a figure is: who is named right beside it, or else the subject.

        The figure's words run from `phrase` to `last`.
        """
        own = self.predicate
        before = lead_in(own, phrase)
        if before.is_a("owns") and own.before(before).entity:
            return self._possessor(own.before(before))
        if source := self._source(last or phrase):
            return source
        if before.is_a("he", "they"):
            own.taken.add(before)
            before = own.before(before)
        is_allowed = any(x.is_a("allows") and x.start < phrase.start for x in own.phrases)
        if not self._leads_to_a_figure(before, is_allowed=is_allowed):
            raise UnreadError(f"{before.text} {phrase.text}")
        if own.helper and own.helper.are_players and own.opens_with("helps"):
            # In "led the Herons to a win with 34 points", they are likelier his than theirs.
            return dataclasses.replace(own.helper, span=None, is_guessed=True)
        if not is_allowed or own.owner().are_players:
            return own.owner()
        rival = own.cast.game.opponent(own.team())
        for other in own.phrases:
            if other.entity == rival or other.is_a("rivals") or other.text == "them":
                own.taken.add(other)
        return Owner(teams=(rival,), is_guessed=own.owner().is_guessed)

    def _leads_to_a_figure(self, before: Phrase, *, is_allowed: bool) -> bool:
        own = self.predicate
        if before.text in _WORDS_BEFORE:
            return True
        if before.text in ("to", "into") and is_allowed:  # As in "held them to 40 percent".
            own.taken.add(before)
            return True
        if before.text in ("for", "against", "to", "at") and own.measures:
            return True
        if before.text == "for" and own.before(before).is_a("idiom"):
            return True
        return before.is_a(*_KINDS_BEFORE) and not before.is_a("link", "to")

    def _possessor(self, name: Phrase) -> Owner:
        """Returns the owner in "to the Foxes' 13". After a bench's figure, that is their bench."""
        own = self.predicate
        found = noun_phrase([name], 0, self._discourse, own.cast)
        is_an_object = own.is_about_players and own.before(name).is_a("verb")
        if not (found and found.owner) or is_an_object:
            raise UnreadError
        own.taken.add(name)
        if found.owner.is_team:
            return dataclasses.replace(found.owner, group=self._last_group)
        if own.before(name).text in ("behind", "with", "on"):
            self._say_side(name, found.owner)
        return found.owner

    def _say_side(self, name: Phrase, player: Owner) -> None:
        """A team that wins behind a player's figure, or gets it from him, is his team."""
        own = self.predicate
        is_said = any(said.span == name.span for said in own.said)
        if own.is_about_a_team and player.are_players and not (is_said or own.has("despite")):
            is_guessed = own.owner().is_guessed or own.holds("allows")
            say_team(own, name.span, dataclasses.replace(player, is_guessed=is_guessed), own.team())

    def _source(self, figure: Phrase) -> Owner | None:
        """Returns who follows a list of figures, as in "got 20 points and 9 assists from Quill"."""
        own = self.predicate
        link = own.after(figure)
        while link.is_a("count", "comma", "and", "each", "light") or link.text == "in":
            link = own.after(link)
        first = own.after(link)
        if link.text not in ("from", "by") or not first.text:
            return None
        discourse = self._discourse
        if own.subject and first.is_a("group", "they"):
            team = Owner(teams=(own.team(),))
            discourse = dataclasses.replace(discourse, team=team, subject=None)
        name = noun_phrase(own.phrases, own.phrases.index(first), discourse, own.cast)
        if not (name and name.owner) or name.owner.is_team:
            return None
        own.taken.update(own.phrases[name.start : name.end])
        self._say_side(first, name.owner)
        return name.owner

    def say(
        self,
        phrase: Phrase,
        span: Span,
        owner: Owner,
        measure: str,
        value: object,
        relation: Relation = "=",
        *,
        is_combined: bool = False,
    ) -> None:
        """States the number at `span` of a phrase, and takes the words that bear on it."""
        own, self._last_group = self.predicate, owner.group
        if lead_in(own, phrase).text in ("against", "to") and measure in own.measures:
            raise UnreadError(phrase.text)  # "18 turnovers to 12" is the other side's.
        relation = self._relation(phrase, relation)
        is_combined = self._is_combined(owner, is_combined)
        period = own.use_period()
        is_of_a_line = relation == "=" and not period and str(value).isdecimal()
        own.say(
            span,
            owner.measure(measure, period, combined=is_combined),
            value,
            relation=relation,
            quantifier="all" if len(owner.labels) > 1 and not is_combined else None,
            is_ambiguous=owner.is_guessed,
            subject=owner.span if is_of_a_line else None,
        )
        if owner != own.subject or owner.are_players:
            own.taken.update(own.free("allows"))
        own.measures.append(measure)
        if not period:
            own.totals.append(measure)
            self._say_highs(phrase, owner, measure)

    def _relation(self, phrase: Phrase, plain: Relation) -> Relation:
        """Takes a figure's hedge and negation. "Did not score 30" means fewer."""
        own = self.predicate
        relation = _hedge(own, phrase) or plain
        if own.before(phrase).is_a("hedge"):
            own.taken.add(own.before(phrase))
        negation = next((x for x in own.free("not") if x.start < phrase.start), None)
        if negation is None:
            return relation
        if relation not in ("=", ">="):
            raise UnreadError(negation.text)
        own.taken.add(negation)
        return "<"

    def _is_combined(self, owner: Owner, is_said: bool) -> bool:
        """Returns whether a figure is several owners' total. Of players, the words must say."""
        own = self.predicate
        words = [x for x in own.phrases if x.is_a("each", "combined")]
        if len(owner.labels) > 1 or owner.group:
            own.taken.update(words)
        if len(owner.labels) == 1:
            return False
        is_combined = is_said or own.holds("combined")
        is_each = own.holds("each") or (own.is_of_each and not words)
        if owner.are_players and is_each == is_combined:
            raise UnreadError
        return is_combined

    def _say_highs(self, phrase: Phrase, owner: Owner, measure: str) -> None:
        """Reads "a team-high 34 points" and "34 points, a team high"."""
        own = self.predicate
        before, after = own.before(phrase), own.after(phrase)
        if after.text in ("was", "were"):
            after = own.after(after)
        if before.is_a("high") and before not in own.taken:
            say_high(own, before, owner, measure)
        if after.is_a("high") and after not in own.taken and not own.after(after).is_a(*FIGURES):
            say_high(own, after, owner, measure)
