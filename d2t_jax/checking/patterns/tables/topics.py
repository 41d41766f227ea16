"""Reads which rows and which measure some phrases mean, and makes the figure of that topic."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence

from d2t_jax.checking.outline import Field, Outline
from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables.clause import NOWHERE, Clause, Topic
from d2t_jax.checking.patterns.tables.phrase import Phrase
from d2t_jax.checking.stated import as_date
from d2t_jax.checking.statements import Filter, Measure, Test
from d2t_jax.checking.table_records import ROW_NUMBER
from d2t_jax.corpora.headers import Unit
from d2t_jax.facts import english, grammar
from d2t_jax.facts.vocabulary import MEASURED

OPS = ("total", "mean", "median")
_BOUNDS: dict[str, Test] = {
    "since": ">=",
    "after": ">",
    "before": "<",
    "from": ">=",
    "between": ">=",
    "to": "<=",
    "and": "<=",
}
_GRAINS = ("year", "month", "day")
_MILD = frozenset(
    ["net", "total", "annual", "daily", "monthly", "unit", "body", "average", "overall", "final"]
)


def headers_of(clause: Clause, kind: str, among: Iterable[Phrase] | None = None) -> list[Phrase]:
    """Returns the free phrases that may stand for a column of one kind."""
    return [x for x in clause.free("header", among=among) if any(f.kind == kind for f in x.headers)]


def name_field(clause: Clause, name: Phrase, among: Sequence[Phrase]) -> tuple[Field, list[Phrase]]:
    """Returns the column of a name, and takes and returns the words that say which it is."""
    words = [x for x in clause.free("header", among=among) if x.headers.keys() & name.names.keys()]
    words.sort(key=lambda x: min(abs(x.first - name.last), abs(name.first - x.last)))
    options, link = list(name.names), clause.near(name, -1)
    if words:
        options = [x for x in options if x in words[0].headers]
        options = [max(options, key=lambda x: sum(len(word.headers.get(x, ())) for word in words))]
    elif len(options) > 1:
        linked = [x for x in options if link.text.lower() in clause.outline.vocabulary.links(x.at)]
        options = linked if len(linked) == 1 else [x for x in options if x.is_key]
    if len(options) != 1:
        raise UnreadError(name.text)
    (field,) = options
    own = [x for x in words if field in x.headers and not _is_anothers(x, field, clause, name)]
    clause.taken.update([name, *own])
    _take_link(clause, link, field, has_header=bool(own))
    return field, own


def _is_anothers(word: Phrase, field: Field, clause: Clause, name: Phrase) -> bool:
    """Returns whether a word of a name's header is as much a word of a figure's in the clause."""
    is_beside = word.last == name.first or word.first == name.last
    numbers = [x for x in word.headers if x.kind == "number"]
    return not is_beside and bool(numbers) and clause.has("number")


def _take_link(clause: Clause, link: Phrase, field: Field, *, has_header: bool) -> None:
    """Takes the "from", "to" or "by" before a name, unless it belongs to another column."""
    if link.kind not in ("from", "to", "by") or link in clause.taken:
        return
    links, word = clause.outline.vocabulary.links, link.text.lower()
    is_anothers = any(word in links(x.at) for x in clause.outline.of_kind("text") if x is not field)
    if has_header or word in links(field.at) or not is_anothers:
        clause.taken.add(link)


def date_field(clause: Clause, among: Sequence[Phrase]) -> tuple[Field, list[Phrase]]:
    """Returns the column that some dates are of, and takes and returns its header's words."""
    dates, words = clause.outline.of_kind("date"), headers_of(clause, "date", among)
    numbers = clause.has("number")
    words = [
        x for x in words if not (numbers and any(f.kind == "number" for f in x.headers))
    ] or words * (not numbers)
    if words:
        best = max(
            dates, key=lambda x: sum(sum(word.headers.get(x, {}).values()) for word in words)
        )
        own = [x for x in words if best in x.headers]
        clause.taken.update(own)
        return best, own
    options = [x for x in dates if x.is_key] or dates
    if len(options) != 1:
        raise UnreadError
    return options[0], []


def read_filters(clause: Clause, among: Sequence[Phrase]) -> dict[str, Filter]:
    """Takes the names and dates among some phrases, and returns them as filters."""
    filters: dict[str, Filter] = {}
    exception = clause.take("except", among=among)
    for name in list(clause.free("name", among=among)):
        field, _ = name_field(clause, name, among)
        is_left_out = exception is not None and _follows(clause, name, exception)
        key = f"not {field.key}" if is_left_out else field.key
        values = (*_values(filters.get(key)), name.names[field])
        filters[key] = Filter(
            field.key, values if len(values) > 1 else values[0], "!=" if is_left_out else "="
        )
    if exception and not any(key.startswith("not ") for key in filters):
        raise UnreadError(exception.text)
    return filters | _date_filters(clause, among) | _numbered_rows(clause, among)


def _follows(clause: Clause, name: Phrase, word: Phrase) -> bool:
    between = [x for x in clause.after(word) if x.first < name.first]
    return word.first < name.first and all(
        x.kind in ("name", "and", "comma") or x.text in ("the", "in") for x in between
    )


def _values(test: Filter | None) -> tuple[str, ...]:
    if test is None:
        return ()
    return (test.value,) if isinstance(test.value, str) else test.value


def _date_filters(clause: Clause, among: Sequence[Phrase]) -> dict[str, Filter]:
    filters: dict[str, Filter] = {}
    dates = list(clause.free("date", among=among))
    field = date_field(clause, among)[0] if dates else None
    is_span = (
        any(clause.near(x, -1).kind in ("between", "from") for x in dates[:1]) and len(dates) == 2
    )
    for date in dates:
        assert field
        link = clause.near(date, -1)
        is_bound = link.kind in ("since", "after", "before") or (is_span and link.kind in _BOUNDS)
        clause.taken.update([date, link] if is_bound else [date])
        if is_bound:
            test = _BOUNDS[link.kind]
            filters[field.key if test[0] == ">" else f"{field.key} until"] = Filter(
                field.key, date.value, test
            )
        else:
            values = (*_values(filters.get(field.key)), date.value)
            filters[field.key] = Filter(field.key, values if len(values) > 1 else values[0])
    return filters


def _numbered_rows(clause: Clause, among: Sequence[Phrase]) -> dict[str, Filter]:
    """Reads "row 3" and "order 1042"."""
    for number in clause.free("number", among=among):
        word = clause.near(number, -1)
        keys = [x.key for x in word.headers if x.is_key and x.kind == "number"]
        keys += [ROW_NUMBER] * (word.text.lower() == "row")
        if keys and number.is_count and number.relation == "=" and word.last == number.first:
            clause.taken.update([word, number])
            return {keys[0]: Filter(keys[0], number.value)}
    return {}


def read_flags(clause: Clause, among: Sequence[Phrase]) -> list[tuple[Field, str, list[Phrase]]]:
    """Takes the words for yes-or-no columns. Returns each column, its value and its words."""
    found = []
    while words := [x for x in headers_of(clause, "flag", among) if not _is_of_a_figure(x, clause)]:
        fields = [x for x in words[0].headers if x.kind == "flag"]
        field = max(fields, key=lambda x: sum(len(word.headers.get(x, ())) for word in words))
        own = [x for x in words if field in x.headers]
        if all(x.is_spare for x in own):
            break
        clause.taken.update(own)
        is_no = any(x.is_negative for x in own)
        denial = next(
            (
                x
                for x in clause.free("not", "none", among=among)
                if x.kind == "not" or x.text.lower() == "no"
            ),
            None,
        )
        if denial and (
            denial.kind == "not" or clause.near(denial, 1).kind not in ("rows", "things")
        ):
            clause.taken.add(denial)
            own, is_no = [*own, denial], not is_no
        yes = [x for x in among if x.kind == "unknown" and x.text.lower() == "yes"]
        clause.taken.update(yes)
        found.append((field, "no" if is_no else "yes", sorted([*own, *yes], key=lambda x: x.first)))
    return found


def _is_of_a_figure(word: Phrase, clause: Clause) -> bool:
    return any(x.kind == "number" for x in word.headers) and clause.has(
        "number", "highest", "lowest"
    )


def read_measure(
    clause: Clause, among: Sequence[Phrase], unit: Unit | None = None, cue: Phrase = NOWHERE
) -> tuple[Field | None, list[Phrase]]:
    """Takes the words of a numeric column's header. Returns the column and those words.

    `unit` is that of the clause's number, and `cue` a word such as "heaviest" or "outsold".
    """
    words = headers_of(clause, "number", among)
    firm = [x for x in words if not x.is_spare and not _names_rows(x, words)]
    options = [
        x for x in clause.outline.of_kind("number") if all(x in word.headers for word in firm)
    ]
    if not firm:
        hinted = cue.senses if not cue.is_spare or not words else {}
        hints = [hinted, cue.headers if cue.kind == "outdid" else {}, *(x.headers for x in words)]
        options = next(
            (own for hint in hints if (own := [x for x in hint if x.kind != "text"])), []
        )
        if not options:
            return None, []
    elif cue.senses and not cue.is_spare:
        options = [x for x in options if x in cue.senses] or [
            x for x in options if cue.text in ("longest", "longer", "shortest", "shorter")
        ]
    options = [x for x in options if _fits(x, unit)] or options
    said = [*words, *(x for x in among if x.kind != "header" and x.headers)]
    ranked = sorted(options, key=lambda x: _fit(clause.outline, x, said, unit), reverse=True)
    if not ranked or (
        ranked[1:]
        and _fit(clause.outline, ranked[0], said, unit)
        == _fit(clause.outline, ranked[1], said, unit)
    ):
        raise UnreadError(firm[0].text if firm else cue.text)
    own = [x for x in words if ranked[0] in x.headers]
    clause.taken.update(own)
    if firm:
        _require_the_whole_header(clause, ranked[0], said)
    return ranked[0], own


def _names_rows(word: Phrase, words: Sequence[Phrase]) -> bool:
    """Returns whether a word such as "product" names rows, and no figure of another word's."""
    return (
        any(
            x.kind == "text"
            and len(own) >= len(word.headers.get(x, ()))
            and max(own.values()) >= max(max(y.values()) for y in word.headers.values())
            for x, own in word.headers.items()
        )
        and not all(
            any(x.kind == "number" and x in other.headers for x in word.headers)
            for other in words
            if other is not word
        )
    ) or (
        len(words) == 1
        and any(x.kind == "text" for x in word.headers)
        and not any(x.kind == "number" and len(x.measure.name.split()) == 1 for x in word.headers)
    )


def _fits(field: Field, unit: Unit | None) -> bool:
    own = field.measure.unit
    return unit is None or (own is not None and own.dimension == unit.dimension)


def _fit(
    outline: Outline, field: Field, said: Sequence[Phrase], unit: Unit | None
) -> tuple[float, ...]:
    """Ranks a column by how much of its header is said, and how exactly."""
    words: dict[int, float] = {}
    for phrase in said:
        for at, strength in phrase.headers.get(field, {}).items():
            words[at] = max(strength, words.get(at, 0))
    needed = outline.vocabulary.needed(field.at)
    is_plain = unit is not None or field.measure.unit is None
    return (sum(words.values()), -len(needed - words.keys()), is_plain)


def _require_the_whole_header(clause: Clause, field: Field, said: Sequence[Phrase]) -> None:
    """Refuses "sales" for "sales per employee", and doubts "speed" for "wind speed"."""
    vocabulary = clause.outline.vocabulary
    words = vocabulary.words[field.at]
    given = {at for phrase in said for at in phrase.headers.get(field, ())}
    missing = {words[at] for at in vocabulary.needed(field.at) - given} - _MILD
    missing -= {
        x for x in missing if grammar.is_participle(x) or x in english.FUNCTION_WORDS - {"per"}
    }
    if "per" in missing and words[-1] not in missing:
        missing.remove("per")
        clause.take("per")
    head = grammar.head_noun(" ".join(words)) if words else ""
    is_by_verb = any(grammar.is_participle(words[at]) for at in given)
    if missing and (
        "per" in missing
        or (
            head in missing
            and head in ("change", "rate", "share", "percentage", "margin", "growth", "rank")
        )
    ):
        raise UnreadError(field.measure.name)
    clause.is_ambiguous |= bool(missing - ({head} if is_by_verb else set()))


def measure_by_unit(outline: Outline, unit: Unit | None) -> Field | None:
    """Returns the only column that a number with a unit can be of."""
    fitting = [x for x in outline.of_kind("number") if unit and _fits(x, unit)]
    return fitting[0] if len(fitting) == 1 else None


def read_op(
    clause: Clause, among: Sequence[Phrase], field: Field | None, *, is_one_row: bool
) -> str:
    """Takes a word such as "average", and returns its operation unless it is part of the header."""
    words = list(clause.free(*OPS, among=among))
    clause.taken.update(words)
    ops = {x.kind for x in words if not (field in x.headers and is_one_row)}
    if len(ops) > 1:
        ops = {x.kind for x in words if field not in x.headers}
    if len(ops) > 1:
        raise UnreadError(words[-1].text)
    return "".join(ops)


def take_row_nouns(clause: Clause, among: Sequence[Phrase], filters: Mapping[str, Filter]) -> None:
    """Takes the nouns that only say what the rows are, as in "the products sold 1,719 units"."""
    for word in clause.free("rows", "things", "header", "period", "pronoun", among=among):
        fields = [x for x in word.headers if x.kind in ("text", "date")]
        is_of_rows = any(x.key in filters or _names_each_row(x, clause.outline) for x in fields)
        is_grain = word.kind == "period" and any(
            x.grain == word.value and _names_each_row(x, clause.outline)
            for x in clause.outline.keys
        )
        if (
            word.kind in ("rows", "things", "pronoun")
            or is_of_rows
            or is_grain
            or word.value == "things"
        ):
            clause.taken.add(word)
            if (link := clause.near(word, -1)).kind in ("by", "per", "all") and (
                link.kind != "by" or is_of_rows
            ):
                clause.taken.update([link] if link.kind != "per" or clause.has("mean") else [])


def _names_each_row(field: Field, outline: Outline) -> bool:
    return field.measure.role == "name" or outline.keys == [field]


def is_one_row(outline: Outline, filters: Mapping[str, Filter]) -> bool:
    """Returns whether some filters name a single row."""

    def is_fixed(field: Field) -> bool:
        test = filters.get(field.key)
        if test is None or test.test != "=" or not isinstance(test.value, str):
            return False
        date = as_date(test.value) if field.grain else None
        return not field.grain or bool(date and date[_GRAINS.index(field.grain)])

    names = (
        x for x in outline.fields if x.measure.role == "name" and (x.is_key or not outline.keys)
    )
    return (
        ROW_NUMBER in filters
        or any(map(is_fixed, names))
        or bool(outline.keys and all(map(is_fixed, outline.keys)))
    )


def read_topic(
    clause: Clause,
    among: Sequence[Phrase],
    unit: Unit | None = None,
    cue: Phrase = NOWHERE,
    given: Topic | None = None,
) -> Topic:
    """Takes all among some phrases that says which rows and which figure are meant."""
    given = clause.given if given is None else given
    filters = read_filters(clause, among)
    field, _ = read_measure(clause, among, unit, cue)
    filters |= {x.key: Filter(x.key, value) for x, value, _ in read_flags(clause, among)}
    topic = dataclasses.replace(given.within(filters), field=field or given.field)
    if not field and unit and not (given.field and _fits(given.field, unit)):
        topic = dataclasses.replace(
            topic, field=measure_by_unit(clause.outline, unit) or topic.field
        )
    op = read_op(clause, among, topic.field, is_one_row=is_one_row(clause.outline, topic.filters))
    if op and ROW_NUMBER in topic.filters and op != "total":
        topic = topic.without(ROW_NUMBER)
    take_row_nouns(clause, among, topic.filters)
    is_same = (
        not field
        or field is given.field
        or not any(x.text in ("is", "was", "had", "has") for x in among)
    )
    return dataclasses.replace(
        topic, op=op or (given.op if is_same and (given.op != "count" or not field) else "")
    )


def figure_of(clause: Clause, topic: Topic, by: str = "") -> Measure:
    """Returns a topic's figure: a row's cell, or else what the words say of its rows.

    Where they say nothing, it is the total of what adds up. Anything else is not read.
    """
    outline, field = clause.outline, topic.field
    if topic.op == "count":
        return Measure("count", where=topic.where, by=by)
    if field is None:
        raise UnreadError
    filters = {**topic.filters, **({by: Filter(by, "2000-01-01")} if by else {})}
    if is_one_row(outline, filters):
        return Measure("max" if by else "value", field.key, topic.where, by)
    if not topic.op and not field.adds_up:
        raise UnreadError(field.measure.name)
    if field.measure.role not in MEASURED:
        clause.is_ambiguous = True
    timed = (
        x
        for x in outline.keys
        if x.kind == "date" and not any(key.startswith(x.key) for key in filters)
    )
    clause.is_ambiguous |= not topic.op and any(timed) and len(outline.keys) > 1
    return Measure(topic.op or "total", field.key, topic.where, by)  # type: ignore[arg-type]
