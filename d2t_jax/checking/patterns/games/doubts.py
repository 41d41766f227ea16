"""Lets the parts of a sentence bear on each other, once each has been read by itself.

A predicate that was read whole may still hang on words that were not, or on a period or a tense
beside it. It then becomes ambiguous, so that it can be supported and never contradicted. Where it
may not be a statement of fact at all, it becomes unread.
"""

import itertools
from collections.abc import Sequence

from d2t_jax.checking.patterns.games.beyond import is_elsewhere
from d2t_jax.checking.patterns.games.predicate import Predicate


def spread_doubt(predicates: Sequence[Predicate]) -> None:
    """Marks the predicates whose meaning another part of the sentence could change."""
    _from_the_opening(predicates)
    _from_periods(predicates)
    _from_the_course_of_play(predicates)
    for own, following in itertools.pairwise(predicates):
        _from_the_next(own, following)
        if _is_set_in(own, following):
            _doubt([x for x in predicates if x.clause == following.clause])
    for _, group in itertools.groupby(predicates, lambda x: x.clause):
        _within_a_clause(list(group))


def _doubt(predicates: Sequence[Predicate]) -> None:
    for own in predicates:
        own.is_ambiguous = True


def _doubt_totals(predicates: Sequence[Predicate]) -> None:
    """Doubts that figures are for the whole game, unless words such as "finished with" say so."""
    _doubt([x for x in predicates if x.totals and not x.has("{in_all}")])


def _from_the_opening(predicates: Sequence[Predicate]) -> None:
    """Unread words before the first subject, such as "Last week" or "If", bear on all the rest."""
    first, later = predicates[0], predicates[1:]
    if not (first.is_unread and first.clause == 0 and later):
        return
    is_label = later[0].opener == ":" and not is_elsewhere(first)
    is_a_clause = first.vocabulary.pattern(" {opens_a_clause} ").match(first.words.text)
    if not (is_label or is_a_clause):
        for own in later:
            own.leave_unread(first.unread)


def _from_periods(predicates: Sequence[Predicate]) -> None:
    """A period may hold for what follows it, as in "won the third, outscoring them 35-26"."""
    for at, own in enumerate(predicates):
        if not own.holds("period"):
            continue
        later = predicates[at + 1 :]
        if own.is_unread or (at == 0 and own.opens_with("period")):
            _doubt_totals(later)
        else:
            same = [x for x in later if x.clause == own.clause]
            _doubt_totals([x for x in same if x.opener in (",", "by", ", with")])


def _from_the_course_of_play(predicates: Sequence[Predicate]) -> None:
    """Where a sentence tells of a few minutes, a team's points may be those of these minutes."""
    if any(x.is_unread and x.has("{in_play}") for x in predicates):
        teams = [x for x in predicates if x.is_about_a_team]
        _doubt_totals([x for x in teams if not _scored(x).isdisjoint(x.totals)])


def _scored(own: Predicate) -> set[str]:
    """Returns the measures that a story of the game's course counts for a few minutes."""
    vocabulary = own.vocabulary
    return {vocabulary.score, *(kind.made for kind in vocabulary.attempts.values())}


def _from_the_next(own: Predicate, following: Predicate) -> None:
    """A total may be confined by the words right after it."""
    if not own.totals or own.is_unread:
        return
    joint = following.opener.rpartition(" ")[2]
    if joint in ("when", "until"):  # As in "had 22 points when Vane went out".
        own.unread = joint
    elif joint in ("before", "after"):
        # "Before fouling out" leaves a total as it is, and "after the first inning" does not.
        is_his_deed = following.first_word.endswith("ing") and not is_elsewhere(following)
        if following.names or (following.is_unread and not is_his_deed):
            own.is_ambiguous = True
    elif following.opener == "to" and following.is_unread:
        # "Needed 28 pitches to get through the first" is not like "scored 30 to lead a rout".
        if not own.vocabulary.fits("{outcome}", following.first_word):
            _doubt_totals([own])
    elif following.holds("event") and following.names and following.opener == "and":
        # In "Vane walked two and Quill singled", the two are those of one inning.
        if own.holds("does") and len(own.totals) == 1 and len(own.phrases) <= 3:
            _doubt_totals([own])


def _is_set_in(own: Predicate, following: Predicate) -> bool:
    """Returns whether a clause tells of a time or place that unread words have named.

    So it is in "since his last start, when he allowed four runs".
    """
    if not own.is_unread:
        return False
    if following.opener.endswith("when"):
        return not own.holds("period") or is_elsewhere(own)
    if following.opener.endswith("where"):
        return not following.is_the_result or is_elsewhere(own)
    # In "the trio of A, B and C combined", the subject's list may have begun earlier.
    ends_in_a_name = bool(own.phrases) and own.phrases[-1].is_a("player")
    is_a_list = following.subject is not None and len(following.subject.players) > 1
    return ends_in_a_name and is_a_list and bool(following.names)


def _within_a_clause(predicates: Sequence[Predicate]) -> None:
    if any(x.has("{in_play}") and (x.is_unread or not x.totals) for x in predicates):
        scoring = [x for x in predicates if x.totals and x.totals[0] in _scored(x)]
        _doubt_totals([x for x in scoring if x.has("{may_be_part}")])
    for at, own in enumerate(predicates):
        later = predicates[at + 1 :]
        if own.has("{perfect_tense}"):  # "Had scored" and "has 112 RBIs" look beyond the game.
            _doubt([own, *later])
        _from_joined(own, list(itertools.takewhile(lambda x: x.opener == "and", later)))
        if own.is_unread:
            _after_unread(own, later)
        if own.is_unread and own.opener == "," and own.opens_with("link", "day"):
            # As in "scored 30 points, in their last meeting".
            if own.phrases[0].text != "with":
                _doubt_totals(predicates[:at])


def _from_joined(own: Predicate, joined: Sequence[Predicate]) -> None:
    """In "scored 20 points and grabbed 9 rebounds in the first half", the time may be for both."""
    for other in joined:
        if other.is_unread:
            may_be_shared = is_elsewhere(other)
        else:
            may_be_shared = bool(own.totals and other.period and other.measures)
        if may_be_shared:
            own.is_ambiguous = True


def _after_unread(own: Predicate, later: Sequence[Predicate]) -> None:
    """Marks the predicates of a clause that may hang on an earlier one, which was not read."""
    if _may_hide_the_subject(own) or is_elsewhere(own):
        _doubt(later)
    for at, other in enumerate(later):
        # "Tried to beat the Foxes" does not say that they did.
        is_aim = at == 0 and other.opener.endswith("to") and not own.has("{succeeds}")
        if is_aim or own.has("{reports}"):
            other.leave_unread(own.unread)
        is_participle = other.opener.endswith("with") or other.first_word.endswith("ing")
        if is_participle and is_elsewhere(own):
            other.leave_unread(own.unread)
        elif is_participle and own.has(r"@x|@day|\d+") and not other.is_the_result:
            other.is_ambiguous = True


def _may_hide_the_subject(own: Predicate) -> bool:
    """Returns whether words name the true subject, as "the Herons' guard" and "Vane, too" do."""
    if not own.phrases or own.vocabulary.fits("{verb_form}", own.first_word):
        return False
    if own.names:
        return own.subject is not None and not own.is_about_players
    return any(x.entity for x in own.phrases)
