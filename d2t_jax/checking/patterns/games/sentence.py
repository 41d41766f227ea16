"""Reads the predicates of one sentence, and lets those that were not read affect the others."""

import itertools
from collections.abc import Sequence

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.games import contests, idioms
from d2t_jax.checking.patterns.games.beyond import is_elsewhere
from d2t_jax.checking.patterns.games.clauses import Discourse
from d2t_jax.checking.patterns.games.counts import Counts
from d2t_jax.checking.patterns.games.idioms import number_in
from d2t_jax.checking.patterns.games.leaders import read_leader
from d2t_jax.checking.patterns.games.owners import Owner
from d2t_jax.checking.patterns.games.plays import Plays
from d2t_jax.checking.patterns.games.predicate import Period, Predicate

_UNKNOWN = ""  # Stands for the measure of a figure that was not read.


def read_sentence(
    predicates: list[Predicate], source: str, discourse: Discourse, previous: Owner | None
) -> list[Predicate]:
    """Returns the predicates, each with its statements or else marked as unread.

    `source` is the sentence as it was written, and `previous` the player whom the one before it
    was about.
    """
    predicates = _with_openings_joined(predicates)
    plays, earlier = Plays(predicates, source), list[str]()
    for own in predicates:
        same = (x for x in predicates if x.clause == own.clause)
        own.is_of_each = any(phrase.is_a("each") for x in same for phrase in x.taken)
        try:
            own.period = _period(own) or own.period
            _read(own, plays, source, discourse, previous, earlier)
        except UnreadError as error:
            unknown = [x for x in own.phrases if not x.readings]
            own.unread = own.written(unknown[0].span, source) if unknown else _plain(str(error))
        if own.unread is not None and own.has(r"\d+"):
            earlier = [_UNKNOWN]
        else:
            earlier = [x for x in own.measures if x != "result"] or earlier
    _spread_doubt(predicates)
    plays.finish()
    for own in (x for x in predicates if x.unread is not None):
        own.said.clear()
        for name in (*own.names, *own.phrases):
            idioms.read_tags(own, name, source, only_anywhen=True)
    return predicates


def _plain(words: str) -> str:
    return "" if "@" in words else words


def _read(
    own: Predicate,
    plays: Plays,
    source: str,
    discourse: Discourse,
    previous: Owner | None,
    earlier: Sequence[str],
) -> None:
    if any(not phrase.readings for phrase in own.phrases):
        raise UnreadError
    plays.read(own)
    contests.read_scoreline(own)
    contests.read_result(own)
    contests.read_comparison(own, discourse)
    contests.read_standing(own)
    idioms.read_idioms(own, source)
    Counts(own, discourse, earlier).read()
    read_leader(own, previous)
    idioms.read_setting(own, source)
    idioms.read_membership(own, has_play=plays.has_read(own))
    if left := own.left_over():
        raise UnreadError(own.written(left[0].span, source))
    if own.period and own.period.phrase not in own.taken:
        raise UnreadError(own.written(own.period.phrase.span, source))
    if not (own.said or plays.has_read(own)) and any(x.is_a("verb") for x in own.phrases):
        raise UnreadError
    for name in (*own.names, *own.phrases):
        idioms.read_tags(own, name, source)


def _with_openings_joined(predicates: list[Predicate]) -> list[Predicate]:
    """Joins an opening such as "In the third quarter," or "For the Foxes," to the first clause.

    So does a closing such as ", in 34 minutes" to the predicate before it.
    """
    kept: list[Predicate] = []
    for own in predicates:
        last = kept[-1] if kept else None
        opens_with_link = bool(own.phrases) and own.phrases[0].is_a("link", "period", "day", "side")
        if last and last.clause == 0 and own.clause and _is_an_opening(last):
            own.phrases[:0] = last.phrases
            kept[-1] = own
        elif (
            last
            and own.opener == ","
            and not own.names
            and opens_with_link
            and last.phrases
            and all(x.readings for x in own.phrases)
        ):
            last.phrases += own.phrases
        elif last and last.clause == own.clause and all(x.is_a("light") for x in last.phrases):
            own.phrases[:0] = last.phrases
            own.names, own.opener = last.names, last.opener
            kept[-1] = own
        else:
            kept.append(own)
    return kept


def _is_an_opening(own: Predicate) -> bool:
    known = (
        "link",
        "period",
        "day",
        "team",
        "neutral",
        "comma",
        "they",
        "rivals",
        "venue",
        "win",
        "detail",
    )
    return all(x.is_a(*known, "loss", "side", "light") for x in own.phrases)


def _period(own: Predicate) -> Period | None:
    """Returns a predicate's period. With two, it would not be clear what each belongs to."""
    phrases = list(own.free("period"))
    if len(phrases) != 1:
        return None
    (phrase,), vocabulary = phrases, own.cast.vocabulary
    key = phrase.readings["period"][0].key
    if key is None:
        return Period(str(number_in(phrase.text)), phrase)
    periods, columns = vocabulary.periods, vocabulary.periods[key].columns
    if not (columns and vocabulary.pattern("(?:^| ){at_break}(?: |$)").search(phrase.text)):
        return Period(key, phrase)
    if vocabulary.is_break(key):
        return Period(key, phrase, is_break=True)
    if not (link := phrase.match("period")["link"]):
        return Period(key, phrase)  # Its own words say so, as "after halftime" does.
    if link not in ("after", "through", "at the end of"):
        return None
    # "After the third quarter" means the first three.
    breaks = (
        x for x in periods if vocabulary.is_break(x) and periods[x].columns[-1:] == columns[-1:]
    )
    own.is_ambiguous |= not any(own.free("ahead", "behind", "level", "detail"))
    whole = next(breaks, None)
    return Period(whole, phrase, is_break=True) if whole else None


def _spread_doubt(predicates: Sequence[Predicate]) -> None:
    """Marks the predicates whose meaning another part of the sentence could change."""
    first = predicates[0]
    # Words before the first subject, such as "Last week" or "If", bear on the whole sentence.
    if first.unread is not None and first.clause == 0 and _is_adverbial(first, predicates[1:]):
        for own in predicates[1:]:
            own.unread = first.unread if own.unread is None else own.unread
    for at, own in enumerate(predicates):
        # A period may also hold for what follows it, as in "won the third, outscoring them 35-26".
        periods = [x for x in own.phrases if x.is_a("period")]
        is_fronted = bool(periods) and at == 0 and own.phrases[0] is periods[0]
        for other in predicates[at + 1 :] if periods else ():
            is_participle = other.clause == own.clause and other.opener in (",", "by", ", with")
            if own.unread is not None or is_fronted or is_participle:
                other.is_ambiguous |= bool(other.totals) and not other.has("{in_all}")
    has_moment = any(x.unread is not None and x.has("{in_play}") for x in predicates)
    for own in (x for x in predicates if has_moment and x.subject and x.subject.is_team):
        own.is_ambiguous |= not _scored(own).isdisjoint(own.totals) and not own.has("{in_all}")
    for own, following in itertools.pairwise(predicates):
        following.is_ambiguous |= own.unread is not None and following.opener.endswith("where")
        if own.totals and following.opener.endswith(("when", "until")) and own.unread is None:
            own.unread = following.opener.split()[-1]  # "He had 22 points when Vane went out."
        own.is_ambiguous |= (
            bool(own.totals)
            and following.names != []
            and following.opener.endswith(("before", "after"))
        )
    for _, group in itertools.groupby(predicates, lambda x: x.clause):
        _within_a_clause(list(group))
    for own in predicates:
        days = [x for x in own.said if getattr(x.statement.figure, "column", "") in ("day", "date")]
        if days and "result" not in own.measures:  # It may well be the day of another game.
            for other in (x for x in predicates if x.clause == own.clause):
                other.is_ambiguous = True


def _is_adverbial(own: Predicate, later: Sequence[Predicate]) -> bool:
    """Returns whether some opening words are neither a label nor a clause of their own."""
    is_label = bool(later) and later[0].opener == ":" and not is_elsewhere(own)
    return not (is_label or own.cast.vocabulary.pattern(" {opens_a_clause} ").match(own.words.text))


def _scored(own: Predicate) -> set[str]:
    """Returns the measures that a story of the game's course counts for a few minutes."""
    vocabulary = own.cast.vocabulary
    return {vocabulary.score, *(kind.made for kind in vocabulary.attempts.values())}


def _within_a_clause(predicates: Sequence[Predicate]) -> None:
    has_moment = any(
        x.has("{in_play}") and (x.unread is not None or not x.totals) for x in predicates
    )
    for at, own in enumerate(predicates):
        later = predicates[at + 1 :]
        if own.totals and has_moment and not own.has("{in_all}"):
            own.is_ambiguous |= own.has("{may_be_part}") and own.totals[0] in _scored(own)
        # "Scored 20 points and grabbed 9 rebounds in the first half" may say when for both.
        joined = list(itertools.takewhile(lambda x: x.opener == "and", later))
        if own.totals and any(x.period and x.measures and x.unread is None for x in joined):
            own.is_ambiguous = True
        if any(x.unread is not None and is_elsewhere(x) for x in joined):
            own.is_ambiguous = True
        if own.unread is not None:
            _after_unread(own, later)
        if own.unread is not None and own.opener == "," and at and is_elsewhere(own):
            # As in "scored 30 points, in their last meeting".
            predicates[at - 1].is_ambiguous |= own.phrases[0].is_a("link", "day")


def _after_unread(own: Predicate, later: Sequence[Predicate]) -> None:
    """Marks the predicates of a clause that may hang on an earlier one, which was not read."""
    # Its true subject may be someone that it names, as in "the Herons' guard" or "and Vane, too".
    is_a_title = bool(own.names and own.phrases) and not own.cast.vocabulary.pattern(
        "{verb_form}$"
    ).match(own.phrases[0].text.split()[0])
    has_subject = (is_a_title and own.subject is not None and not own.subject.are_players) or (
        not own.names
        and any(x.entity for x in own.phrases)
        and not own.cast.vocabulary.pattern("{verb_form}$").match(own.phrases[0].text.split()[0])
    )
    is_elsewhere_or_dated = is_elsewhere(own) or own.has("@day")
    for at, other in enumerate(later):
        is_participle = other.opener.endswith("with") or _opens_with_participle(other)
        # "Tried to beat the Foxes" does not say that they did.
        is_aim = at == 0 and other.opener.endswith("to") and not own.has("{succeeds}")
        if is_aim or own.has("{reports}") or (is_participle and is_elsewhere_or_dated):
            other.unread = own.unread if other.unread is None else other.unread
        other.is_ambiguous |= has_subject or (is_participle and own.has("@x|\\d+"))


def _opens_with_participle(own: Predicate) -> bool:
    return bool(own.phrases) and own.phrases[0].text.split()[0].endswith("ing")
