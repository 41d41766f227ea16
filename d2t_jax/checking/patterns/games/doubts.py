"""Lets the parts of a sentence bear on each other, once each has been read by itself.

A predicate that was read whole may still hang on words that were not, or on a period or a tense
beside it. It then becomes ambiguous, so that it can be supported and never contradicted. Where it
may not be a statement of fact at all, it becomes unread.
"""

import itertools
from collections import defaultdict
from collections.abc import Sequence

from d2t_jax.checking.patterns.games.beyond import is_elsewhere
from d2t_jax.checking.patterns.games.predicate import Predicate
from d2t_jax.checking.statements import Figure, Measure


def spread_doubt(predicates: Sequence[Predicate]) -> None:
    """Marks the predicates whose meaning another part of the sentence could change."""
    _from_the_opening(predicates)
    _from_periods(predicates)
    _from_the_course_of_play(predicates)
    for own, following in itertools.pairwise(predicates):
        _from_the_next(own, following)
        if _is_set_in(own, following):
            _doubt([x for x in predicates if x.clause == following.clause])
        if own.is_unread and following.helper and own.has("{reports}"):
            following.leave_unread(own.unread)  # As in "did all he could to lead them to a win".
    for _, group in itertools.groupby(predicates, lambda x: x.clause):
        _within_a_clause(list(group))
    _from_repeated_figures(predicates)


def _doubt(predicates: Sequence[Predicate]) -> None:
    for own in predicates:
        own.is_ambiguous = True


def doubt_totals(predicates: Sequence[Predicate]) -> None:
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
            doubt_totals(later)
        else:
            same = [x for x in later if x.clause == own.clause]
            doubt_totals([x for x in same if x.opener in (",", "by", ", with")])


def _from_the_course_of_play(predicates: Sequence[Predicate]) -> None:
    """Where a sentence tells of a few minutes, a team's points may be those of these minutes."""
    if any(own.holds("event") for own in predicates):  # As in "after going 0 for 5, he homered".
        for own in predicates:
            if own.opener.endswith("after") and own.clause == 0:
                own.is_ambiguous = True
    if any(x.is_unread and x.has("{in_play}") for x in predicates):
        teams = [x for x in predicates if x.is_about_a_team]
        doubt_totals([x for x in teams if not scored(x).isdisjoint(x.totals)])


def scored(own: Predicate) -> set[str]:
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
    elif joint in ("before", "after") and _tells_of_a_moment(following):
        own.is_ambiguous = True
    elif _may_confine(own, following, joint):
        doubt_totals([own])


def _tells_of_a_moment(own: Predicate) -> bool:
    """Returns whether words are like "after the first inning", and unlike "before fouling out"."""
    if own.names or own.holds("event"):
        return True
    return own.is_unread and (is_elsewhere(own) or not own.first_word.endswith("ing"))


def _may_confine(own: Predicate, following: Predicate, joint: str) -> bool:
    if following.opener == "to":  # As in "needed 28 pitches to get through the first".
        return following.is_unread and not own.vocabulary.fits("{outcome}", following.first_word)
    if joint == "as":  # As in "walked four as the Pike took the lead in the first".
        return following.holds("period") and own.holds("does")
    # In "Vane walked two and Quill singled", the two are those of one inning.
    is_a_play = following.opener == "and" and bool(following.names) and following.holds("event")
    return is_a_play and own.holds("does") and len(own.phrases) <= 3


def _from_repeated_figures(predicates: Sequence[Predicate]) -> None:
    """Where a sentence gives one figure two values, one of them must mean something else."""
    values: defaultdict[Figure, set[str]] = defaultdict(set)
    counting = [own for own in predicates if own.totals and not own.is_unread]
    for own in counting:
        for said in own.said:
            if said.statement.relation == "=" and said.statement.value is not None:
                values[said.statement.figure].add(said.statement.value)
    for own in counting:
        for at, said in enumerate(own.said):
            figure = said.statement.figure
            is_a_count = isinstance(figure, Measure) and figure.column in own.totals
            if is_a_count and len(values[figure]) > 1:
                own.said[at] = said._replace(is_ambiguous=True)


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
    last = [*own.names, *own.phrases][-1]
    is_a_list = following.subject is not None and len(following.subject.players) > 1
    return is_a_list and bool(following.names) and last.text in ("@p", "@x")


def _within_a_clause(predicates: Sequence[Predicate]) -> None:
    if any(x.has("{in_play}") and (x.is_unread or not x.totals) for x in predicates):
        scoring = [x for x in predicates if x.totals and x.totals[0] in scored(x)]
        doubt_totals([x for x in scoring if x.has("{may_be_part}")])
    for at, own in enumerate(predicates):
        later = predicates[at + 1 :]
        # "Had scored" and "has 112 RBIs" look beyond the game. An idiom knows its own tense.
        if own.has("{perfect_tense}") and not own.opens_with("idiom"):
            _doubt([own, *later])
        _from_joined(own, list(itertools.takewhile(lambda x: x.opener == "and", later)))
        if own.is_unread:
            _after_unread(own, later)
        is_a_tail = own.opener == "," and own.opens_with("link", "day", "detail")
        if own.is_unread and is_a_tail and own.first_word != "with":
            doubt_totals(predicates[:at])  # As in "scored 30 points, in their last meeting".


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
    if own.holds("allows") and own.phrases[-1].is_a("team", "they", "player"):
        return True  # As in "allowed the Foxes to shoot 50 percent and hit 13 threes".
    if not own.phrases or own.vocabulary.fits("{verb_form}", own.first_word):
        return False
    if own.names:
        return own.subject is not None and not own.is_about_players
    return own.holds("player", "team", "he")
