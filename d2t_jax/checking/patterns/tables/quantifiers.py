"""Reads what a clause says of all rows, of none, or of only some."""

from collections.abc import Sequence

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables import nouns
from d2t_jax.checking.patterns.tables.clause import Clause, Filters, Topic, span_of
from d2t_jax.checking.patterns.tables.conditions import Condition, as_filters, read_conditions
from d2t_jax.checking.patterns.tables.filters import by_period, date_field, is_one_row, values_of
from d2t_jax.checking.patterns.tables.phrase import BOUNDS, COPULAS, NOWHERE, OPS, Phrase
from d2t_jax.checking.patterns.tables.topics import figure_of
from d2t_jax.checking.statements import Filter, Measure


def read_all(clause: Clause) -> bool:
    """Reads "all shops had sales above 100" and "no Harbor restaurant failed"."""
    word = next((x for x in clause.free("all", "none") if _quantifies_rows(clause, x)), None)
    if word is None or clause.has(*OPS):
        return False
    noun = nouns.noun_after(clause, word) or NOWHERE
    clause.taken.update([word, noun])
    negated = clause.take("not", among=[clause.near(word, -1)]) is not None
    conditions = read_conditions(clause, clause.phrases)
    # "All did not pass" has two readings.
    is_denied_later = any(x.word in ("not", "never") for x in clause.after(word))
    if not conditions or (negated and word.kind == "none") or is_denied_later:
        raise UnreadError(word.text)
    said = _predicate(clause, word, conditions)
    value, relation = said.test.value, said.test.test
    if not isinstance(value, str):
        raise UnreadError(word.text)
    others = as_filters(x for x in conditions if x is not said)
    rows = Topic(clause.given.filters, said.field).within(others)
    figure, span = _for_each(clause, rows, noun), span_of([word, *said.phrases])
    exception = next((key for key in rows.filters if key.startswith("not ")), None)
    if exception or any(span[0] <= x.span[0] < span[1] for x in clause.said):
        span = span_of(said.phrases)
    if negated:
        clause.say(span, figure, value, relation, negated=True, quantifier="some")
    elif word.kind == "all":
        clause.say(span, figure, value, relation, quantifier="all")
    else:
        clause.say(span, figure, value, relation, quantifier="none")
    if exception:
        # "All but Alder passed" suggests that Alder did not.
        test = rows.filters[exception]
        left_out = rows.without(exception).within({test.column: Filter(test.column, test.value)})
        figure, fails = _for_each(clause, left_out, NOWHERE), word.kind == "all"
        clause.say(word.span, figure, value, relation, negated=fails, quantifier="some")
        clause.doubt_the_last()
    nouns.take_row_nouns(clause, clause.phrases, rows.filters)
    clause.topic = Topic(rows.filters)
    return True


def _quantifies_rows(clause: Clause, word: Phrase) -> bool:
    is_exact = any(x.relation not in BOUNDS for x in clause.free("number") if not x.is_hyphenated)
    if word.word in ("all", "all of") and is_exact and clause.near(word, -1).kind in ("in", "of"):
        return False  # "Sales across all regions were 900" is their total.
    is_a_pronoun = word.word in ("none", "nobody", "everyone", "none of", "all of")
    return is_a_pronoun or nouns.noun_after(clause, word) is not None


def _predicate(clause: Clause, word: Phrase, conditions: Sequence[Condition]) -> Condition:
    """Returns the condition that is said of the rows. The others say which rows are meant."""
    options = [x for x in conditions if not x.key.startswith("not ") or x.first.kind == "not"]
    is_dated_last = bool(options) and options[-1].field.kind == "date" and clause.has_verb
    is_in_every_row = len(options) == 1 and clause.near(word, -1).kind == "in"
    if not (is_in_every_row or (is_dated_last and not options[-1].field.is_of_the_figures)):
        options = [x for x in options if not x.phrases[-1].is_time]
    if clause.near(word, -1).kind == "in":  # As in "Alder sold over 5 in every year".
        options = [x for x in options if x.field.kind != "text"] or options
    if not options or (len(options) > 1 and clause.has("and", "joint") and word.kind == "all"):
        raise UnreadError(word.text)
    last = options[-1]
    link = clause.near(last.first, -1)
    is_an_afterthought = link.kind == "in" and not clause.near(link, -1).is_verb
    if len(options) > 1 and last.field.kind == "text" and is_an_afterthought:
        return options[-2]  # As in "every hotel has a pool in Valmora".
    if len(options) > 1 and options[-2].phrases == last.phrases:
        raise UnreadError(word.text)  # The two ends of "between 5 and 7".
    return last


def _for_each(clause: Clause, topic: Topic, noun: Phrase) -> Measure:
    """Returns a column's value for each of what a noun names: a row, a group or a period."""
    outline, field = clause.outline, topic.field
    assert field
    group = ""
    if period := nouns.period_of(noun, outline):
        group = by_period(date_field(clause, ())[0], period)
    elif (kinds := nouns.kinds_of(noun)) and kinds[0].key not in topic.filters:
        group = kinds[0].key
    if not group or is_one_row(outline, topic.filters, group):
        label = group or next((x.key for x in outline.keys), "")
        return Measure("value", field.key, topic.where, label)
    if field.kind != "number":
        raise UnreadError(noun.text)  # "Every city has a pool" needs only one in each.
    return figure_of(clause, topic, group)


def read_only(clause: Clause) -> bool:
    """Reads "Dune was the only shop above 500" and "Gentoos live only on Biscoe"."""
    if not (word := clause.take("only")):
        return False
    if clause.just_before(word).word == "the":
        noun = nouns.noun_after(clause, word) or NOWHERE
        clause.taken.add(noun)
        if clause.near(word, 1).word == "one":
            clause.taken.add(clause.near(word, 1))
    conditions = read_conditions(clause, clause.phrases)
    sole = _singled_out(clause, word, conditions)
    rest = Topic(clause.given.filters).within(as_filters(x for x in conditions if x is not sole))
    if sole:
        test = sole.test
    else:
        named = [x for x in clause.given.where if x.column not in clause.setting]
        if len(named) != 1 or not conditions:
            raise UnreadError(word.text)
        test = named[0]
    rest = rest.without(test.column)
    if not rest.filters:
        raise UnreadError(word.text)
    _say_only(clause, word, test, sole, rest.filters)
    nouns.take_row_nouns(clause, clause.phrases, {**rest.filters, test.column: test})
    clause.topic = Topic({**clause.setting, test.column: test})
    return True


def _singled_out(clause: Clause, word: Phrase, conditions: Sequence[Condition]) -> Condition | None:
    """Returns the condition that "only" bears on, or None if that is the sentence's subject."""
    if clause.just_before(word).word != "the":
        later = [x for x in conditions if x.first.start > word.start]
        if not later:
            raise UnreadError(word.text)
        return later[0]
    earlier = [x for x in conditions if x.first.start < word.start and x.first is clause.head]
    if earlier and not clause.head.is_possessive:
        return earlier[0]
    named = [x for x in conditions if x.first.kind in ("name", "date")]
    return next((x for x in named if clause.near(x.first, -1).word in COPULAS), None)


def _say_only(
    clause: Clause, word: Phrase, test: Filter, sole: Condition | None, filters: Filters
) -> None:
    """States that the rows which pass some filters all pass a test, and that there are some."""
    outline, where = clause.outline, tuple(filters.values())
    figures = {x.key for x in outline.of_kind("number")}
    is_a_name = sole is None or sole.field.kind in ("text", "date")
    is_of_groups = is_a_name and not is_one_row(outline, filters, test.column)
    if is_of_groups and any(x.column in figures for x in where):
        raise UnreadError(word.text)  # It would need each group's total.
    values = values_of(test)
    if len(values) == 1:
        label = next((x.key for x in outline.keys if x.key != test.column), "")
        cells = Measure("value", test.column, where, label)
        span = span_of([word, *sole.phrases]) if sole else word.span
        clause.say(span, cells, values[0], test.test, quantifier="all")
        return
    if sole is None or test.test != "=":
        raise UnreadError(word.text)
    count = Measure("count", where=where)
    clause.say(word.span, Measure("count", where=(*where, test)), count)
    for phrase, value in zip(sole.phrases, values, strict=False):
        own = Measure("count", where=(*where, Filter(test.column, value)))
        clause.say(phrase.span, own, "0", ">")
