"""Says why a predicate that was not read is beyond the data, where its words show that.

The lists of words that are used here only choose the reason of a mark. They never decide whether
words are read.
"""

from collections.abc import Iterator, Sequence

from d2t_jax.checking.patterns import unread_because
from d2t_jax.checking.patterns.games.predicate import Predicate, Span
from d2t_jax.checking.statements import Reason

_ELSEWHERE = "{other_games}|{other_times}"
# What an editor would look up elsewhere. A count of games such as "four of their last five" is one.
_DETAILS = r"@x|@day|{looked_up}|(?!1 of the )(?<!last )(?<!past )(?<!between )\d+(?: - \d+)?"
_Mark = tuple[Span, Reason, str]


def is_elsewhere(own: Predicate) -> bool:
    """Returns whether a predicate has words for another game or time."""
    return own.has(_ELSEWHERE)


def marks(own: Predicate, sentence: Sequence[Predicate], source: str) -> Iterator[_Mark]:
    """Yields the marks on a predicate that was not read, or on the flourishes of one that was."""
    if not own.is_unread:
        flourishes = (phrase for phrase in own.phrases if phrase.is_a("flourish"))
        yield from ((phrase.span, "absent", "not in a box score") for phrase in flourishes)
        return
    fits = own.vocabulary.fits
    details = [x for x in _found(own, _DETAILS) if not fits("{league}", own.written(x, source))]
    strangers = [x for x in details if own.words.plain(x) == "@x"]
    is_a_fixture = bool(strangers) and own.has("@day")
    has_a_detail = own.has("@x|@day|{looked_up}|{travels}")
    is_beside_another = has_a_detail and any(map(is_elsewhere, sentence))
    if is_elsewhere(own) or is_a_fixture or is_beside_another:
        for span in details or _found(own, "{travels}") or [own.span]:
            yield span, "other_game", "beyond this game's table"
    elif own.has("{off_the_field}|{course_of_play}"):
        yield own.span, "absent", "not in a box score"
    elif own.subject is None and own.names and strangers:
        yield strangers[0], "absent", "a name that the data lacks"
        yield from ((x, "absent", "about a name that the data lacks") for x in details[1:])
    else:
        yield own.span, "unread", unread_because(own.unread or "")


def _found(own: Predicate, words: str) -> list[Span]:
    """Returns where some words stand in a predicate, but for the records beside its names."""
    (start, end), pattern = own.span, own.vocabulary.pattern(f"(?<= )(?:{words})(?= )")
    tags = [tag.span for name in (*own.names, *own.phrases) for tag in name.tags]
    spans = (x.span() for x in pattern.finditer(own.words.text, start, end + 1))
    return [x for x in spans if not any(first <= x[0] < last for first, last in tags)]
