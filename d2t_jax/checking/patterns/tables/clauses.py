"""Cuts a sentence's phrases into clauses, each of which has one thing to say."""

from collections.abc import Iterator, Sequence

from d2t_jax.checking.outline import Outline
from d2t_jax.checking.patterns.tables.clause import Clause
from d2t_jax.checking.patterns.tables.phrase import HARMLESS, Phrase

_JOINING = ("comma", "stop", "and", "with", "joint", "contrast")
_VALUES = ("name", "date")
# A clause with one of these may have several numbers.
_COMPOUND = (
    "rise",
    "fall",
    "multiplied",
    "range",
    "more",
    "less",
    "outdid",
    "trailed",
    "times",
    "respectively",
    "between",
    "from",
)
_OF_ROWS = (
    "name",
    "date",
    "except",
    "between",
    "from",
    "to",
    "since",
    "before",
    "after",
    "by",
    "rows",
    "things",
    "period",
    "pronoun",
    "total",
    "mean",
)


def clauses_of(phrases: Sequence[Phrase], outline: Outline) -> list[Clause]:
    parts = [Clause(outline, own, opener) for opener, own in _parts(phrases)]
    return [own for clause in _joined(parts) for own in _by_number(clause)]


def _parts(phrases: Sequence[Phrase]) -> Iterator[tuple[tuple[str, ...], list[Phrase]]]:
    opener, own = tuple[str, ...](), list[Phrase]()
    has_respectively = any(x.kind == "respectively" for x in phrases)
    for at, phrase in enumerate(phrases):
        is_inside = has_respectively or _is_in_a_list(phrases, at) or _is_in_a_span(own, phrase)
        if phrase.kind not in _JOINING or (is_inside and phrase.kind in ("comma", "and")):
            own.append(phrase)
        elif own:
            yield opener, own
            opener, own = (phrase.kind,), []
        else:
            opener += (phrase.kind,)
    if own:
        yield opener, own


def _is_in_a_list(phrases: Sequence[Phrase], at: int) -> bool:
    """Returns whether a comma or "and" stands between two names of one column, or two dates."""
    content = [
        x
        for x in phrases
        if x.text.lower() not in ("the", "in", "on", "for")
        and (x.kind not in ("comma", "and") or x is phrases[at])
    ]
    place = content.index(phrases[at]) if phrases[at] in content else 0
    before, after = content[:place], content[place + 1 :]
    if not (before and after) or not _are_alike(before[-1], after[0]):
        return False
    # "The most was Alder's, and Birch had 80" starts anew. A list opens its clause, or ends it.
    has_said = any(
        x.kind not in (*_VALUES, *HARMLESS, "between", "except") for x in _since_last_part(before)
    )
    goes_on = any(
        x.kind in ("number", "highest", "lowest") for x in _up_to_next_part(phrases, after[0])
    )
    return not (has_said and goes_on)


def _are_alike(first: Phrase, second: Phrase) -> bool:
    is_year = all(x.kind == "header" and x.value.isdecimal() for x in (first, second))
    shared = first.names.keys() & second.names.keys()
    return is_year or first.kind == second.kind == "date" or bool(shared)


def _since_last_part(before: Sequence[Phrase]) -> Sequence[Phrase]:
    ends = [at for at, x in enumerate(before) if x.kind in _JOINING]
    return before[ends[-1] + 1 :] if ends else before


def _up_to_next_part(phrases: Sequence[Phrase], first: Phrase) -> Iterator[Phrase]:
    for phrase in phrases[phrases.index(first) :]:
        if phrase.kind in _JOINING:
            return
        yield phrase


def _is_in_a_span(own: Sequence[Phrase], phrase: Phrase) -> bool:
    """Returns whether a phrase is the "and" of "between 5 and 7"."""
    kinds = [x.kind for x in own]
    return (
        phrase.kind == "and" and "between" in kinds and "and" not in kinds[kinds.index("between") :]
    )


def is_only_rows(clause: Clause) -> bool:
    """Returns whether a part only says which rows are meant, as "In the North," does."""
    return all(x.kind in HARMLESS or x.kind in _OF_ROWS or _names_a_kind(x) for x in clause.phrases)


def _names_a_kind(phrase: Phrase) -> bool:
    return phrase.kind == "header" and (
        phrase.is_spare or all(x.kind == "text" for x in phrase.headers)
    )


def _joined(parts: list[Clause]) -> list[Clause]:
    """Joins to its neighbour each part that cannot stand alone."""
    kept: list[Clause] = []
    for part in parts:
        last = kept[-1] if kept else None
        first = part.phrases[0]
        is_aside = part.opener == ("comma",)
        if (
            last
            and _lacks_its_figure(last)
            and is_aside
            and (
                first.kind in ("number", "date")
                or (part.has("number") and not last.has("name", "date"))
            )
        ):
            last.phrases += part.phrases  # As in "Wettest day: 55.9 mm".
        elif (
            last
            and is_aside
            and last.has(*_COMPOUND)
            and first.kind in ("by", "to", "from", "between")
        ):
            last.phrases += part.phrases  # As in "rose 10%, to 81".
        elif last and is_aside and not is_only_rows(last) and _is_a_closing(part, last):
            last.phrases += part.phrases
        else:
            kept.append(part)
    return kept


def _lacks_its_figure(part: Clause) -> bool:
    return (
        part.has("header", "highest", "lowest")
        and not part.has("number", "name", "date")
        and not any(x.text in ("is", "was", "has", "had") for x in part.phrases)
        and not any(x.kind == "flag" for phrase in part.phrases for x in phrase.headers)
    )


def _is_a_closing(part: Clause, last: Clause) -> bool:
    """Returns whether a part only ends the one before, as ", on Monday" and ", the highest," do."""
    kinds = {x.kind for x in part.phrases} - HARMLESS
    if kinds <= {"highest", "lowest"} and kinds:
        return last.has("number")
    is_led_in = part.phrases[0].kind in ("in", "except", "mean", "total", "whole") or (
        kinds == {"name"} and last.phrases[-1].kind == "name"
    )
    return is_led_in and is_only_rows(part) and bool(kinds)


def _by_number(clause: Clause) -> Iterator[Clause]:
    """Parts a clause such as "sold 420 units for $6,090" before its later numbers."""
    if clause.has(*_COMPOUND, "all", "none") or _counts_rows(clause):
        yield clause
        return
    own = Clause(clause.outline, [], clause.opener)
    for phrase in clause.phrases:
        numbers = [x for x in own.phrases if x.kind == "number" and not _is_a_label(x, own)]
        if phrase.kind == "number" and numbers and own.phrases[-1].kind != "of":
            links = [at for at, x in enumerate(own.phrases) if x.kind == "in" or x.text == "worth"]
            cut = max(
                (at for at in links if own.phrases[at].first > numbers[-1].first), default=None
            )
            if cut is not None:
                rest, own.phrases = own.phrases[cut:], own.phrases[:cut]
                yield own
                own = Clause(clause.outline, rest, ("with",))
        own.phrases.append(phrase)
    yield own


def _is_a_label(number: Phrase, clause: Clause) -> bool:
    """Returns whether a number names a row, as in "order 1042"."""
    before = clause.near(number, -1)
    return before.text.lower() == "row" or any(
        x.is_key and x.kind == "number" for x in before.headers
    )


def _counts_rows(clause: Clause) -> bool:
    numbers = [x for x in clause.phrases if x.kind == "number"]
    return any(x.relation in ("<", ">", "<=", ">=") for x in numbers) and any(
        x.is_count and x.relation == "=" for x in numbers
    )
