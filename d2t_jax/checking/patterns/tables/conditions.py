"""Reads what a clause requires of a row: a name, a date, a yes or no, or a bound on a figure."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from d2t_jax.checking.outline import Field
from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables.clause import Clause, Topic
from d2t_jax.checking.patterns.tables.filters import describes_rows, header_after_with, read_filters
from d2t_jax.checking.patterns.tables.measures import (
    given_measure,
    measure_by_unit,
    only_measure,
    read_measure,
)
from d2t_jax.checking.patterns.tables.phrase import (
    COMPARATIVES,
    COPULAS,
    HARMLESS,
    SUPERLATIVES,
    Phrase,
)
from d2t_jax.checking.statements import Filter, Relation, Test
from d2t_jax.facts import grammar
from d2t_jax.facts.vocabulary import SAME

_OPPOSITES: dict[str, Test] = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_TESTS: dict[str, Test] = {opposite: opposite for opposite in _OPPOSITES.values()}
_MIRRORED: dict[Relation, Relation] = {">": "<", ">=": "<="}


class Condition(NamedTuple):
    """A test of one column, with the phrases that state it. `key` is its key among filters."""

    key: str
    test: Filter
    field: Field
    phrases: Sequence[Phrase]

    @property
    def first(self) -> Phrase:
        return min(self.phrases, key=lambda x: x.start)


def as_filters(conditions: Iterable[Condition]) -> dict[str, Filter]:
    return {condition.key: condition.test for condition in conditions}


def the_rest(clause: Clause, topic: Topic) -> Topic:
    """Returns the rows that a topic's one condition leaves out, within the sentence's setting."""
    own = [key for key in topic.filters if key not in clause.setting]
    if len(own) != 1 or topic.op not in ("mean", "median", "total"):
        raise UnreadError("the rest")
    test = topic.filters[own[0]]
    clause.doubt()  # They may include the rows with no value there, which pass no filter.
    return topic.within({own[0]: Filter(test.column, test.value, _OPPOSITES[test.test])})


def _take_denial(clause: Clause, word: Phrase) -> list[Phrase]:
    """Takes and returns the "not" or "no" that bears on a word."""
    for phrase in reversed(clause.before(word)):
        is_beside = phrase.distance_to(word) == 0
        is_a_denial = phrase.kind == "not" or (is_beside and phrase.word in ("no", "out of"))
        if is_a_denial and phrase not in clause.taken:
            clause.taken.add(phrase)
            return [phrase]
        is_between = phrase.kind in HARMLESS or phrase.kind in ("header", "things", "by", "from")
        if not is_between or phrase.kind in ("and", "joint"):
            break
    return []


def read_states(clause: Clause, among: Sequence[Phrase]) -> list[Condition]:
    """Takes the conditions that need no number of their own, such as "listed" and "in the red"."""
    return [*_flags(clause, among), *_signs(clause, among), *_zeros(clause, among)]


def _flags(clause: Clause, among: Sequence[Phrase]) -> list[Condition]:
    found = []
    words = [x for x in clause.free("header", among=among) if _is_of_a_flag(clause, x)]
    while words:
        fields = words[0].fields("flag")
        field = max(fields, key=lambda x: sum(len(word.headers.get(x, ())) for word in words))
        own = [x for x in words if field in x.headers]
        words = [x for x in words if x not in own]
        given = {at for word in own for at in word.headers[field]}
        missing = {field.words[at] for at in clause.outline.vocabulary.needed(field.at) - given}
        if missing and all(x.is_spare for x in own):
            continue
        if not all(map(grammar.is_participle, missing)) and 0 not in given:
            raise UnreadError(own[0].text)  # "Visitors" does not say "open to visitors".
        clause.taken.update(own)
        denials = _take_denial(clause, own[0]) + [x for x in own if x.sign < 0]
        answer = clause.near(own[-1], 2 if clause.near(own[-1], 1).word in COPULAS else 1)
        if clause.near(own[-1], 1).word == "value":
            answer = clause.near(own[-1], 3)
        if answer.word in ("yes", "no") and clause.near(answer, 1).kind != "header":
            clause.taken.add(answer)
            own.append(answer)
            denials += [answer] if answer.word == "no" else []
        test = Filter(field.key, "no" if len(denials) % 2 else "yes")
        phrases = sorted({*own, *denials}, key=lambda x: x.start)
        found.append(Condition(field.key, test, field, phrases))
    return found


def _is_of_a_flag(clause: Clause, word: Phrase) -> bool:
    strength = word.strength("flag")
    is_sure = strength >= SAME or (strength > 0 and word.sign < 0)
    if not is_sure or word.strength("text", "date") > strength:
        return False
    has_a_figure = clause.has("number", *SUPERLATIVES, *COMPARATIVES)
    return not (has_a_figure and word.strength("number") >= strength)


def _signs(clause: Clause, among: Sequence[Phrase]) -> list[Condition]:
    """Reads "made a loss" and "shrank", where no number says by how much."""
    found = []
    for word in list(clause.free("header", among=among)):
        if not (word.sign and word.fields("number")) or _has_a_size(clause, word):
            continue
        if len(word.fields("number")) > 1:
            raise UnreadError(word.text)
        (field,) = word.fields("number")
        neighbours = [x for x in clause.free("header", among=among) if field in x.headers]
        own = [x for x in neighbours if x is word or (x.distance_to(word) < 2 and not x.sign)]
        clause.taken.update(own)
        denial = _take_denial(clause, word)
        test: Test = ">" if word.sign > 0 else "<"
        condition = Filter(field.key, "0", _OPPOSITES[test] if denial else test)
        found.append(Condition(f"{field.key} sign", condition, field, [*denial, *own]))
    return found


def _has_a_size(clause: Clause, word: Phrase) -> bool:
    """Returns whether a signed word is the measure, as in "a loss of $5" and "the biggest loss"."""
    following = clause.near(word, 2 if clause.near(word, 1).kind in ("of", "by") else 1)
    if following.word in COPULAS:
        following = clause.near(following, 1)
    sizes = ("number", *SUPERLATIVES, *COMPARATIVES)
    preceding = clause.near(word, -2 if clause.near(word, -1).word == "net" else -1)
    is_after_a_size = preceding.kind in sizes and preceding not in clause.taken
    return following.kind in sizes or (is_after_a_size and not _is_an_adjective(word))


def _is_an_adjective(word: Phrase) -> bool:
    return word.word.endswith(("able", "making"))


def _zeros(clause: Clause, among: Sequence[Phrase]) -> list[Condition]:
    """Reads "no returns"."""
    found = []
    for word in list(clause.free("none", among=among)):
        noun = clause.near(word, 1)
        is_an_object = clause.near(word, -1).kind == "with" or clause.near(word, -1).is_verb
        if word.word == "no" and noun.fields("number") and (is_an_object or clause.opener):
            field, own = read_measure(clause, [noun, clause.near(noun, 1)])
            if field and not any(x.sign for x in own):
                clause.taken.add(word)
                test = Filter(field.key, "0")
                found.append(Condition(f"{field.key} zero", test, field, [word, *own]))
    return found


def read_descriptions(clause: Clause, among: Sequence[Phrase]) -> list[Condition]:
    """Takes the figures that describe rows, as in "five-star hotels" and "with over 100 rooms"."""
    found = []
    for number in list(clause.free("number", among=among)):
        if describes_rows(clause, number):
            words = header_after_with(clause, number) or [clause.near(number, 1)]
            found += _test(clause, number, words)
    return found


def read_conditions(clause: Clause, among: Sequence[Phrase]) -> list[Condition]:
    """Takes all among some phrases that narrows the rows. Returns it in the order of the text."""
    found = read_states(clause, among)
    found += _values(clause, among)
    found += read_descriptions(clause, among)
    for number in clause.free("number", among=among):
        found += _test(clause, number, _around(clause, number, among))
    return sorted(found, key=lambda x: x.first.start)


def _values(clause: Clause, among: Sequence[Phrase]) -> list[Condition]:
    """Returns the names and dates as conditions."""
    values = list(clause.free("name", "date", among=among))
    numbers = list(clause.free("number", among=among))
    fields = {x.key: x for x in clause.outline.fields}
    found = []
    for key, test in read_filters(clause, among).items():
        if test.column not in fields:
            raise UnreadError("row")
        field = fields[test.column]
        own = [x for x in values if field in x.names or (x.kind == field.kind == "date")]
        own = own or [x for x in numbers if x in clause.taken]
        if test.test == "=" and (denial := _take_denial(clause, own[0])):
            key, test, own = f"not {key}", Filter(test.column, test.value, "!="), denial + own
        found.append(Condition(key, test, field, own))
    return found


def _around(clause: Clause, number: Phrase, among: Sequence[Phrase]) -> list[Phrase]:
    """Returns the phrases that may name a number's measure, up to the next condition's."""
    parts: list[list[Phrase]] = [[]]
    for phrase in among:
        is_in_a_span = clause.near(phrase, -2).kind == "between"
        if phrase.kind in ("and", "joint") and not is_in_a_span:
            parts.append([])
        parts[-1].append(phrase)
    return next(part for part in parts if number in part)


def _test(clause: Clause, number: Phrase, words: Sequence[Phrase]) -> list[Condition]:
    """Takes a bound such as "over 400 units" or "between 5 and 7"."""
    link, upper = clause.near(number, -1), clause.near(number, 2)
    is_a_span = link.kind == "between" and upper.kind == "number"
    unit = upper.unit if is_a_span else number.unit
    field, own = read_measure(clause, words, unit)
    field = field or measure_by_unit(clause, unit)
    if field is None and number.relation != "=":
        field = given_measure(clause, clause.given) or only_measure(clause)
    if field is None or number.relation not in _TESTS:
        raise UnreadError(number.text)
    clause.taken.add(number)
    clause.take("by", among=[link])
    if is_a_span:
        clause.taken.update([link, upper])
        if unit != number.unit or any(x.sign < 0 for x in own):
            raise UnreadError(number.text)
        tests = (Filter(field.key, number.value, ">="), Filter(field.key, upper.value, "<="))
        return [Condition(f"{field.key} {x.test}", x, field, [number, upper]) for x in tests]
    value, test = signed(clause, number, own)
    denial = _take_denial(clause, number)
    condition = Filter(field.key, value, _OPPOSITES[test] if denial else _TESTS[test])
    return [Condition(f"{field.key} {condition.test}", condition, field, [*denial, number])]


def signed(clause: Clause, number: Phrase, words: Sequence[Phrase]) -> tuple[str, Relation]:
    """Returns a number's value and relation. "A loss of over 5" is below -5."""
    if any(x.sign for x in words):
        clause.is_inferred = True  # The right figure may need another word.
    if not any(x.sign < 0 for x in words):
        return number.value, number.relation
    if number.value.startswith("-") or number.relation in ("<", "<="):
        raise UnreadError(number.text)
    return f"-{number.value}", _MIRRORED.get(number.relation, number.relation)
