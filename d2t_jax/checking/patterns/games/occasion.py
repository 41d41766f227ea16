"""Notices when a text turns to another game, or to a part of this one, from its earlier words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from d2t_jax.checking.passages import Passage
from d2t_jax.checking.patterns.games.doubts import doubt_totals, scored
from d2t_jax.checking.patterns.games.predicate import Predicate

_RESULTS = ("won", "win", "lost", "loss", "drew", "helps")
_SCORE = re.compile(r"(\d+) (?:-|to) (\d+)")
_OPENING = 3  # A text gives its day within so many sentences, if at all.
_DIGRESSION = 2  # A paragraph may stay with another game for so many more sentences.


@dataclass
class Occasion:
    """The day and the final score that a text has given for its game, rightly or not."""

    days: set[str] = field(default_factory=set)
    score: frozenset[str] = frozenset()
    _sentences: int = 0
    _digression: int = 0
    _block: int = 0
    _is_in_a_period: bool = False

    def note_result(self, predicates: Sequence[Predicate]) -> None:
        """Marks the predicate that gives the text's first final score."""
        for own in predicates:
            own.is_the_result = not self.score and bool(_final_score(own))

    def spread_doubt(self, predicates: Sequence[Predicate], passage: Passage) -> None:
        """Makes a sentence ambiguous as far as it may be about another game, and moves on."""
        if passage.kind == "heading" or not predicates:
            return
        if passage.block != self._block:
            self._block, self._digression, self._is_in_a_period = passage.block, 0, False
        self._follow_periods(predicates)
        words = predicates[0].words.words
        days = {passage.text[x.start : x.end] for x in words if x.text == "@day"}
        scores = [score for own in predicates if (score := _final_score(own))]
        is_low_scoring = predicates[0].vocabulary.is_low_scoring
        has_other_score = any(self._is_another(x, is_low_scoring) for x in scores)
        if self._digression or has_other_score:
            for own in predicates:
                own.is_ambiguous = True
        elif self.days and days - self.days:
            _doubt_dated(predicates, ("day", "date"))
        elif self.score or not any(own.holds(*_RESULTS) for own in predicates):
            _doubt_dated(predicates, ("date",) if self.days else ("day", "date"))
        looks_back = any(x.is_unread and x.has("{earlier_game}") for x in predicates)
        if has_other_score or looks_back:
            self._digression = _DIGRESSION
        else:
            self._digression = max(0, self._digression - 1)
        self._sentences += 1
        if not self.days and self._sentences <= _OPENING:
            self.days = days
        if not self.score and scores:
            self.score = scores[0]

    def _follow_periods(self, predicates: Sequence[Predicate]) -> None:
        """While a paragraph goes through the periods, a team's points may be those of one."""
        has_period = any(own.holds("period") for own in predicates)
        is_later = " then " in predicates[0].words.text
        for own in predicates:
            is_of_a_team = own.is_about_a_team and (has_period or self._is_in_a_period)
            is_a_score = is_of_a_team and own.vocabulary.score in own.totals
            if is_a_score or (is_later and not scored(own).isdisjoint(own.totals)):
                doubt_totals([own])
        self._is_in_a_period = has_period

    def _is_another(self, score: frozenset[str], is_low_scoring: bool) -> bool:
        """Returns whether a score is another game's. High scores seldom share a number."""
        if not self.score:
            return False
        return score != self.score if is_low_scoring else score.isdisjoint(self.score)


def _final_score(own: Predicate) -> frozenset[str]:
    """Returns the numbers that a predicate gives with a word for winning or losing the game."""
    if not own.holds(*_RESULTS) or own.holds("topic"):
        return frozenset()
    if not (own.holds("team", "win", "loss", "day") or all(x.readings for x in own.phrases)):
        return frozenset()
    if own.holds("group") or any(x.is_a("period") and not x.is_a("idiom") for x in own.phrases):
        return frozenset()
    scores = (_SCORE.fullmatch(x.text) for x in own.phrases if x.is_a("pair"))
    return next((frozenset(score.groups()) for score in scores if score), frozenset())


def _doubt_dated(predicates: Sequence[Predicate], kinds: Sequence[str]) -> None:
    """Doubts a sentence from the clause on that has a day or a date, which may be another's."""
    first = next((own.clause for own in predicates if own.holds(*kinds)), None)
    for own in predicates:
        if first is not None and own.clause >= first:
            own.is_ambiguous = True
