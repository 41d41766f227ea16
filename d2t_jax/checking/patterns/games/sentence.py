"""Reads the predicates of one sentence, each by every reader in turn."""

import itertools
from collections.abc import Sequence

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.games import contests, idioms, leaders, setting
from d2t_jax.checking.patterns.games.counted import UNKNOWN
from d2t_jax.checking.patterns.games.counts import read_counts
from d2t_jax.checking.patterns.games.discourse import Discourse
from d2t_jax.checking.patterns.games.doubts import spread_doubt
from d2t_jax.checking.patterns.games.phrases import Phrase
from d2t_jax.checking.patterns.games.plays import Plays
from d2t_jax.checking.patterns.games.predicate import Period, Predicate
from d2t_jax.checking.patterns.games.standings import read_standing

# An opening of these phrases alone belongs to the clause after it.
_OF_AN_OPENING = (
    *("link", "comma", "neutral", "light", "period", "day", "venue", "side"),
    *("team", "they", "rivals", "win", "loss", "detail", "idiom"),
)


def joined(predicates: list[Predicate]) -> list[Predicate]:
    """Returns the predicates, with the parts that cannot stand alone joined to a neighbour.

    An opening such as "In the third quarter," goes with the first clause, and a closing such as
    ", in 34 minutes" with the predicate before it.
    """
    kept: list[Predicate] = predicates[:1]
    for own in predicates[1:]:
        last = kept[-1]
        is_first_clause = last.clause == 0 and own.clause > 0
        if is_first_clause and all(x.is_a(*_OF_AN_OPENING) for x in last.phrases):
            own.phrases[:0] = last.phrases
            kept[-1] = own
        elif last.phrases and _is_a_closing(own):
            last.phrases += own.phrases
        elif last.clause == own.clause and all(x.is_a("light") for x in last.phrases):
            own.phrases[:0] = last.phrases
            own.names, own.opener = last.names, last.opener
            kept[-1] = own
        else:
            if is_first_clause and own.opener == "," and _describes_the_subject(last):
                last.subject = own.subject
            kept.append(own)
    return kept


def _is_a_closing(own: Predicate) -> bool:
    if own.opener != "," or own.names or not own.opens_with("link", "period", "day", "side"):
        return False
    return all(x.readings for x in own.phrases)


def _describes_the_subject(opening: Predicate) -> bool:
    """Returns whether an opening is like "Trailing 52-58 at the half" or "Down 17 after three"."""
    return opening.first_word.endswith("ing") or opening.opens_with("ahead", "behind")


def read_sentence(predicates: Sequence[Predicate], source: str, discourse: Discourse) -> None:
    """Gives each predicate its statements, or else marks it as unread.

    `source` is the sentence as it was written.
    """
    plays, earlier = Plays(predicates), list[str]()
    for own in predicates:
        same = (x for x in predicates if x.clause == own.clause)
        own.is_of_each = any(phrase.is_a("each") for x in same for phrase in x.taken)
        try:
            own.period = _period(own)
            _read(own, plays, source, discourse, earlier)
        except UnreadError as error:
            own.unread = "" if "@" in str(error) else str(error)
        if own.is_unread and own.has(r"\d+|{unit}"):
            earlier = [UNKNOWN]
        else:
            earlier = [x for x in own.measures if x != "result"] or earlier
    _mark_idle_names(predicates, plays)
    spread_doubt(predicates)
    plays.finish()
    for own in predicates:
        if own.is_unread:
            own.said.clear()
            idioms.read_tags(own, source, only_anywhen=True)


def _mark_idle_names(predicates: Sequence[Predicate], plays: Plays) -> None:
    """Marks a subject of which nothing was read, as in "Quill had 34, and Vane too"."""
    for own, following in itertools.zip_longest(predicates, predicates[1:]):
        same = [x for x in predicates if x.clause == own.clause]
        is_told = any(x.said or x.is_unread or plays.has_read(x) for x in same)
        is_a_helper = following is not None and following.helper is not None
        if own.names and not (is_told or is_a_helper):
            own.leave_unread("")


def _read(
    own: Predicate, plays: Plays, source: str, discourse: Discourse, earlier: Sequence[str]
) -> None:
    """Reads a predicate whole, or raises `UnreadError`. `earlier` has the last one's measures."""
    if unknown := [phrase for phrase in own.phrases if not phrase.readings]:
        raise UnreadError(own.written(unknown[0].span, source))
    plays.read(own)
    contests.read_scoreline(own)
    contests.read_result(own)
    contests.read_comparison(own, discourse)
    read_standing(own)
    idioms.read_idioms(own, source)
    read_counts(own, discourse, earlier)
    leaders.read_leader(own, discourse)
    leaders.read_only_other(own, discourse)
    setting.read_setting(own, source)
    setting.read_membership(own, has_play=plays.has_read(own))
    if left := own.left_over() or _loose_ends(own):
        raise UnreadError(own.written(left[0].span, source))
    if own.period and own.period.phrase not in own.taken:
        raise UnreadError(own.written(own.period.phrase.span, source))
    if not (own.said or plays.has_read(own)) and own.holds("verb", "flourish"):
        raise UnreadError
    idioms.read_tags(own, source)


def _loose_ends(own: Predicate) -> list[Phrase]:
    """Returns the harmless phrases that lack what they need.

    A link needs an object, which in "52-30 in the key" was taken for praise. "Which he paired with"
    needs a player as its subject. "Was lifted" is not like "lifted a fly ball".
    """
    found = []
    for phrase in own.phrases:
        following = own.after(phrase)
        is_a_verb = following.readings.keys() == {"verb"} and "ing" not in following.first_word
        is_last = following.text in ("", ".", ",") or is_a_verb
        is_a_loose_link = is_last and phrase.is_a("link") and phrase not in own.taken
        lacks_a_player = "he" in phrase.text.split()[1:] and not own.is_about_players
        is_passive = phrase.text in ("was", "were") and is_a_verb
        if is_a_loose_link or lacks_a_player or is_passive:
            found.append(phrase)
    return found


def _period(own: Predicate) -> Period | None:
    """Returns a predicate's period. With two, it would not be clear what each belongs to."""
    phrases = list(own.free("period"))
    if len(phrases) != 1:
        return None
    phrase, vocabulary = phrases[0], own.vocabulary
    key = phrase.key("period")
    if not key:
        return Period(str(idioms.number_in(phrase.text)), phrase)
    columns = vocabulary.periods[key].columns
    if phrase.first_word == "before" and not vocabulary.is_break(key):
        return None
    if not (columns and vocabulary.pattern("(?:^| ){at_break}(?: |$)").search(phrase.text)):
        return Period(key, phrase)
    if vocabulary.is_break(key):
        return Period(key, phrase, is_break=True)
    link = phrase.match("period")["link"]
    if not link:
        return Period(key, phrase)  # Its own words say so, as "after halftime" does.
    if link not in ("after", "through", "at the end of"):
        return None
    # "After the third quarter" means the first three, at least where a lead is given.
    if not own.holds("ahead", "behind", "level", "detail"):
        own.is_ambiguous = True
    for whole, period in vocabulary.periods.items():
        if vocabulary.is_break(whole) and period.columns[-1:] == columns[-1:]:
            return Period(whole, phrase, is_break=True)
    return None
