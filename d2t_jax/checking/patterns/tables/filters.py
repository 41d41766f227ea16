"""Reads which rows some names and dates mean."""

from collections.abc import Sequence

from d2t_jax.checking.outline import Field, Outline
from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables.clause import Clause, Filters
from d2t_jax.checking.patterns.tables.nouns import is_a_noun
from d2t_jax.checking.patterns.tables.phrase import BOUNDS, SUPERLATIVES, Phrase
from d2t_jax.checking.stated import as_date
from d2t_jax.checking.statements import Filter, Test
from d2t_jax.checking.table_records import ROW_NUMBER
from d2t_jax.facts import english

_BOUNDS: dict[str, Test] = {"since": ">=", "after": ">", "before": "<"}
_GRAINS = ("year", "month", "day")


def name_field(clause: Clause, name: Phrase, among: Sequence[Phrase]) -> tuple[Field, list[Phrase]]:
    """Takes a name. Returns its column, and takes and returns the words that say which that is."""
    headers = clause.free("header", among=among)
    words = sorted((x for x in headers if x.headers.keys() & name.names), key=name.distance_to)
    options, link = list(name.names), clause.near(name, -1)
    if words:
        options = [x for x in options if x in words[0].headers]
        options = [max(options, key=lambda x: sum(len(word.headers.get(x, ())) for word in words))]
    elif len(options) > 1 and (part := _part_of_a_name(clause, name)):
        options = [part]
    elif len(options) > 1:
        linked = [x for x in options if link.word in clause.outline.vocabulary.links(x.at)]
        options = linked if len(linked) == 1 else [x for x in options if x.is_key]
    if len(options) != 1:
        raise UnreadError(name.text)
    (field,) = options
    own = [x for x in words if field in x.headers and not _may_be_a_figures(clause, x, name)]
    clause.taken.update([name, *own])
    if link.kind in ("from", "to", "by") and (own or not _is_anothers_link(clause, link, field)):
        clause.taken.add(link)
    return field, own


def _part_of_a_name(clause: Clause, name: Phrase) -> Field | None:
    """Returns the column of the "Thomas" in "Ann Thomas", where it is also a given name."""
    keys = clause.outline.keys
    if len(keys) != 2 or not all(x in name.names for x in keys):
        return None
    if keys[0] in clause.just_before(name).names:
        return keys[1]
    return keys[0] if keys[1] in clause.just_after(name).names else None


def _may_be_a_figures(clause: Clause, word: Phrase, name: Phrase) -> bool:
    """Returns whether a word of a name's header is as much a word of a figure's in the clause."""
    is_of_a_figure = word.strength("number") >= word.strength("text")
    has_a_figure = clause.has("number", "highest", "lowest", "more", "less")
    return is_of_a_figure and has_a_figure and name.distance_to(word) > 0


def _is_anothers_link(clause: Clause, link: Phrase, field: Field) -> bool:
    """Returns whether a word such as "from" belongs to another column, such as the origin."""
    links = clause.outline.vocabulary.links
    owners = [x for x in clause.outline.of_kind("text") if link.word in links(x.at)]
    return bool(owners) and field not in owners and not field.is_period


def date_field(clause: Clause, among: Sequence[Phrase]) -> tuple[Field, list[Phrase]]:
    """Returns the column that some dates are of, and takes and returns its header's words.

    Without such words it is the time of the rows' figures, which a date of founding is not.
    """
    dates = clause.outline.of_kind("date")
    words = [x for x in clause.free("header", among=among) if x.fields("date")]
    if clause.has("number"):
        words = [x for x in words if x.strength("date") > x.strength("number")]
    if words:
        best = max(dates, key=lambda x: sum(sum(w.headers.get(x, {}).values()) for w in words))
        own = [x for x in words if best in x.headers]
        clause.taken.update(own)
        clause.taken.update(x for x in among if x.word == "date")
        return best, own
    if clause.given.field in dates and clause.given.field:
        return clause.given.field, []
    options = [x for x in dates if x.is_key] or [x for x in dates if x.is_of_the_figures]
    if len(options) != 1:
        options = [x for x in dates if x.at == clause.outline.time_at]
        clause.doubt()
    if not options:
        raise UnreadError
    return options[0], []


def read_filters(clause: Clause, among: Sequence[Phrase]) -> dict[str, Filter]:
    """Takes the names and dates among some phrases, and returns them as filters."""
    filters = _named_periods(clause, among)
    exception = clause.take("except", among=among)
    values = list(clause.free("name", "date", among=among))
    left_out = [x for x in values if exception and _is_listed_after(clause, x, exception)]
    if exception and not left_out:
        raise UnreadError(exception.text)
    dates = [x for x in values if x.kind == "date"]
    dated = date_field(clause, among)[0] if dates else None
    for value in values:
        if value.kind == "date" and dated:
            clause.taken.add(value)
            field, spelling = dated, value.value
        else:
            field, _ = name_field(clause, value, among)
            spelling = value.names[field]
        link = clause.near(value, -1)
        if value in left_out:
            _add(filters, f"not {field.key}", Filter(field.key, spelling, "!="))
        elif value in dates and (test := _bound(clause, value, dates)):
            clause.taken.add(link)
            key = field.key if test in (">", ">=") else f"{field.key} until"
            filters[key] = Filter(field.key, spelling, test)
        else:
            if field.key in filters:
                clause.take("or", among=[link, clause.near(link, -1)])
            _add(filters, field.key, Filter(field.key, spelling))
    return filters | _numbered_rows(clause, among)


def _add(filters: dict[str, Filter], key: str, test: Filter) -> None:
    """Adds a filter, or adds its value to those of the filter that is there."""
    if key in filters:
        if filters[key].test != test.test:
            raise UnreadError(str(test.value))
        test = Filter(test.column, (*values_of(filters[key]), *values_of(test)), test.test)
    filters[key] = test


def values_of(test: Filter) -> tuple[str, ...]:
    return (test.value,) if isinstance(test.value, str) else test.value


def _is_listed_after(clause: Clause, value: Phrase, word: Phrase) -> bool:
    if value not in clause.after(word):
        return False
    return all(
        x.is_like(value) or x.kind in ("and", "comma") or x.word in ("the", "in", "for")
        for x in clause.between(word, value)
    )


def _bound(clause: Clause, date: Phrase, dates: Sequence[Phrase]) -> Test | None:
    """Returns the test that a date sets, as in "since 2003" or "from 2001 to 2005"."""
    links = [clause.near(x, -1).kind for x in dates]
    if links in (["between", "and"], ["from", "to"]):
        return ">=" if date is dates[0] else "<="
    return _BOUNDS.get(clause.near(date, -1).kind)


def _named_periods(clause: Clause, among: Sequence[Phrase]) -> dict[str, Filter]:
    """Reads "from June to August", where the months are names in the table's order."""
    ends = [x for x in clause.free("name", among=among) if x.is_time]
    links = [clause.near(x, -1) for x in ends]
    if [x.kind for x in links] not in (["from", "to"], ["between", "and"]):
        return {}
    field = next(x for x in ends[0].names if x.is_period)
    names = list(field.names)
    first, last = (names.index(x.names[field]) if field in x.names else -1 for x in ends)
    if not 0 <= first < last:
        raise UnreadError(links[0].text)
    clause.taken.update([*ends, *links])
    return {f"{field.key} span": Filter(field.key, tuple(names[first : last + 1]))}


def label_column(clause: Clause, number: Phrase) -> str:
    """Returns the column by which a number names a row, as in "row 3" and "order 1042"."""
    word = clause.near(number, -1)
    if not (number.is_count and number.relation == "=" and word.last == number.first):
        return ""
    if word.word == "row":
        return ROW_NUMBER
    ids = [x for x in word.fields("number") if x.is_key]
    return ids[0].key if ids and not word.is_verb else ""


def _numbered_rows(clause: Clause, among: Sequence[Phrase]) -> dict[str, Filter]:
    filters: dict[str, Filter] = {}
    for number in list(clause.free("number", among=among)):
        if column := label_column(clause, number):
            clause.taken.update([clause.near(number, -1), number])
            _add(filters, column, Filter(column, number.value))
    return filters


def free_figures(clause: Clause) -> list[Phrase]:
    """Returns the free numbers that state a figure, and neither name rows nor describe them."""
    numbers = (x for x in clause.free("number") if not label_column(clause, x))
    return [x for x in numbers if not describes_rows(clause, x)]


def describes_rows(clause: Clause, number: Phrase) -> bool:
    """Returns whether a number is like that of "five-star hotels" or "hotels with 100 rooms"."""
    link = clause.near(number, -1)
    if header_after_with(clause, number):
        return True
    if number.relation in BOUNDS and is_a_noun(link) and clause.has(*SUPERLATIVES):
        return True  # As in "the cheapest bike under 10 kg".
    if number.is_a_modifier or link.kind != "with" or link is clause.phrases[0]:
        return number.is_a_modifier
    owner = clause.near(link, -1)
    is_of_many = owner.word == "those" or (is_a_noun(owner) and english.is_plural_word(owner.word))
    if is_of_many and clause.near(owner, -1).word == "for":
        return True  # As in "the price is 90 for hotels with 100 rooms".
    return number.relation in BOUNDS or not any(x.is_verb for x in clause.before(number))


def header_after_with(clause: Clause, number: Phrase) -> list[Phrase]:
    """Returns the header's words in "hotels with a rating above 4", given that bound."""
    if number.relation not in BOUNDS:
        return []
    words, phrase = list[Phrase](), clause.near(number, -1)
    while phrase.fields("number") or phrase.kind in ("of", "harmless"):
        words.insert(0, phrase)
        phrase = clause.near(phrase, -1)
    owner = clause.near(phrase, -1)
    is_of_rows = phrase.kind == "with" and (is_a_noun(owner) or owner.word == "those")
    return words if is_of_rows and any(x.fields("number") for x in words) else []


def is_one_row(outline: Outline, filters: Filters, by: str = "") -> bool:
    """Returns whether some filters name a single row, or one for each value of the column `by`."""

    def is_fixed(field: Field) -> bool:
        test = filters.get(field.key)
        if field.key == by:
            return True
        if test is None or test.test != "=" or not isinstance(test.value, str):
            return False
        date = as_date(test.value) if field.grain else None
        if date and not date.year and outline.repeats_months:
            return False
        return not field.grain or bool(date and date[_GRAINS.index(field.grain)])

    if by == ROW_NUMBER or (ROW_NUMBER in filters and len(values_of(filters[ROW_NUMBER])) == 1):
        return True
    names = (x for x in outline.fields if outline.names_each_row(x))
    is_keyed = bool(outline.keys) and not outline.is_a_log and all(map(is_fixed, outline.keys))
    return is_keyed or any(map(is_fixed, names))


def by_period(field: Field, period: str, *, has_year: bool = True) -> str:
    """Returns the column, or the part of it, that groups a table's dates by a period."""
    if field.kind != "date" or (period == field.grain and (has_year or period != "month")):
        return field.key
    if not field.grain or _GRAINS.index(period) > _GRAINS.index(field.grain):
        raise UnreadError(period)
    return f"{field.key}.{'year_month' if period == 'month' and has_year else period}"
