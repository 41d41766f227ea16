"""Finds the selectors that are not a cell's own words: identifiers, years, flags, spans, lists."""

import numpy as np

from d2t_jax.corpora.dates import Date
from d2t_jax.facts import english
from d2t_jax.facts.fact import Facts, Rows
from d2t_jax.facts.reader.tables import cells
from d2t_jax.facts.reader.tables.mentions import Cue, Phrase, Quantity, Selector
from d2t_jax.facts.reader.tables.phrases import best_measures, names_in_full
from d2t_jax.facts.reader.tables.sentence import TableSentence

_RELATIONS = ("before", "after", "since", "until")


def read_identifiers(sentence: TableSentence, facts: Facts) -> None:
    """Reads numbers that name a row.

    The number of "order 1042" picks a row. So does a long one that only an identifier has.
    """
    identifying = [
        x
        for x in facts.of_kind("number")
        if x in facts.keys or facts.measures[x].role == "identifier"
    ]
    for said in sentence.all(Quantity):
        if said.hedge or said.unit or said.is_spelled or sentence.key(said.last) == "rows":
            continue
        text = sentence.tokens[said.first].text
        is_measured = any(
            text in facts.columns[x].groups for x in facts.of_kind("number") if x not in identifying
        )
        for measure in identifying:
            rows = np.equal(facts.columns[measure].numbers, said.value)
            headers = [
                x
                for x in sentence.all(Phrase)
                if x.last <= said.first
                and _names_only(x, measure, sentence, facts)
                and set(sentence.keys(x.last, said.first)) <= {"number", "no", "is", "was", "of"}
            ]
            if headers or (len(text) > 2 and rows.any() and not is_measured):
                found = Selector(
                    said.first, said.last, {measure: rows}, bound={measure} if headers else set()
                )
                sentence.replace([said], found)
                for header in headers:
                    header.owner = found
                break


def _names_only(phrase: Phrase, measure: int, sentence: TableSentence, facts: Facts) -> bool:
    """Returns whether a phrase is a measure's own name: "order" is, and "ordered" is not."""
    words = {key.removesuffix("s") for key in sentence.keys(phrase.first, phrase.last)}
    return words <= {word.removesuffix("s") for word in facts.vocabulary.words[measure]}


def read_years(sentence: TableSentence, facts: Facts) -> None:
    """Takes a number for a year, unless a measure's header or cell says otherwise."""
    numeric = set(facts.of_kind("number"))
    headers = [x for x in sentence.all(Phrase) if x.matches.keys() <= numeric]
    for said in sentence.all(Quantity):
        token = sentence.tokens[said.first]
        if not (
            token.text.isdecimal() and 1000 <= said.value < 2100 and said.last == said.first + 1
        ):
            continue
        before = sentence.key(said.first - 1)
        is_dated = before in ("in", "since", "during", "until")
        is_counted = any(x.first == said.last for x in headers)
        is_named = is_counted or (
            not is_dated and any(0 <= said.first - x.last <= 1 for x in headers)
        )
        is_cell = any(token.text in facts.columns[x].groups for x in numeric)
        year = cells.date_selector(said.first, said.last, Date(int(said.value)), facts)
        if not (year and year.rows.any()):
            year = cells.year_in_values(said.first, token, facts) or year
        if year and year.date and sentence.key(said.last) == "s" and not sentence.gap(said.last):
            year = _decade(year, year.date, facts)
        is_found = year is not None and year.rows.any()
        is_likely = cells.is_year(token.text) and not (is_named or said.hedge)
        if is_cell and (is_named or not is_found):
            continue
        if year and (is_found or (is_likely and before in english.WORDS["before_years"])):
            sentence.replace([said], year)
        else:
            said.is_obscure = is_likely or (is_dated and not is_counted)


def _decade(year: Selector, start: Date, facts: Facts) -> Selector:
    end = Date(start.year + (99 if start.year % 100 == 0 else 9))
    options = {
        x: cells.date_rows(facts, x, start, "since") & cells.date_rows(facts, x, end, "until")
        for x in year.options
    }
    return Selector(year.first, year.last + 1, options, start)


def read_flags(sentence: TableSentence, facts: Facts) -> None:
    """Reads the headers of yes-or-no columns as conditions.

    A yes-or-no header picks rows by itself: those with a no, if a negation stands with it.
    """
    flags = set(facts.of_kind("flag"))
    for phrase in sentence.all(Phrase) if flags else ():
        best = best_measures([(phrase, 1)], set(phrase.matches), facts)
        if not best or (flag := best[0]) not in flags:
            continue
        is_no = _is_negated(phrase, sentence)
        options = {flag: facts.columns[flag].numbers == (not is_no)}
        earlier = [
            x for x in sentence.all(Selector) if flag in x.options and phrase.first - x.last < 4
        ]
        if earlier:  # In "the road was not closed", the later word decides.
            phrase.owner = earlier[0]
            earlier[0].options = options if is_no else earlier[0].options
        else:
            phrase.owner = Selector(phrase.first, phrase.last, options, bound={flag})
            # "Closed to the public" has only a part of "open to public".
            phrase.owner.is_exact = names_in_full(
                [(x, 1) for x in sentence.all(Phrase)], flag, facts
            )
            sentence.mentions.append(phrase.owner)


def _is_negated(phrase: Phrase, sentence: TableSentence) -> bool:
    for word in sentence.keys(phrase.last, phrase.last + 3):
        if word in ("yes", "true", "no", "false"):
            return word in ("no", "false")
        if word not in ("is", "was", "value", "marked", "as"):
            break
    for at in range(phrase.first - 1, max(-1, phrase.first - 6), -1):
        if sentence.key(at) in ("and", "but", "or") or "," in sentence.gap(at + 1):
            break
        if sentence.key(at) in english.NEGATIONS:
            return True
    return False


def join(sentence: TableSentence, facts: Facts) -> None:
    """Joins "from 2001 to 2017" into one selector, and "Ada and Ben" into another."""
    last = None
    for this in sentence.all(Selector):
        joined = last and (_span(last, this, sentence, facts) or _list(last, this, sentence, facts))
        if last and joined:
            sentence.replace([last, this], joined)
            for phrase in sentence.all(Phrase):
                phrase.owner = joined if phrase.owner in (last, this) else phrase.owner
        last = joined or this
    for value in sentence.all(Selector):
        relation = sentence.key(value.first - 1)
        # "Has worked here since 2018" gives the date itself.
        is_itself = relation == "since" and value.rows.any() and not sentence.all(Quantity)
        if value.date and not value.parts and relation in _RELATIONS and not is_itself:
            value.options = {
                x: cells.date_rows(facts, x, value.date, relation) for x in value.options
            }
            value.first, value.is_plural = value.first - 1, True
            sentence.replace([x for x in sentence.all(Cue) if x.first == value.first])


def _between(last: Selector, this: Selector, sentence: TableSentence) -> list[str]:
    """Returns the words between two values, without a header that the second one repeats."""
    own = [
        x.first
        for x in sentence.all(Phrase)
        if x.last == this.first and x.matches.keys() & this.options.keys()
    ]
    return [x for x in sentence.keys(last.last, min([this.first, *own])) if x != "the"]


def _span(last: Selector, this: Selector, sentence: TableSentence, facts: Facts) -> Selector | None:
    shared, between = last.options.keys() & this.options.keys(), _between(last, this, sentence)
    is_span = between in (["to"], ["through"], ["until"])
    is_span |= not between and sentence.gap(this.first).strip() in ("-", "–")
    is_span |= between == ["and"] and "between" in sentence.keys(last.first - 2, last.first)
    if not (shared and is_span):
        return None
    options: dict[int, Rows] = {}
    if last.date and this.date:
        start = last.date._replace(year=last.date.year or this.date.year)
        for at in shared:
            options[at] = cells.date_rows(facts, at, start, "since") & cells.date_rows(
                facts, at, this.date, "until"
            )
    elif shared <= {*facts.keys} and last.rows.any() and last.rows.argmax() < this.rows.argmax():
        # Weeks or quarters that are no dates run in the order of the table.
        rows = facts.rows(range(int(last.rows.argmax()), int(np.flatnonzero(this.rows)[-1]) + 1))
        options = dict.fromkeys(shared, rows)
    return (
        Selector(last.first, this.last, options, ends=(last, this), is_plural=True)
        if options
        else None
    )


def _list(last: Selector, this: Selector, sentence: TableSentence, facts: Facts) -> Selector | None:
    between = _between(last, this, sentence)
    if (
        not this.options.keys() <= last.options.keys()
        or last.ends
        or facts.measures[min(this.options)].kind == "flag"
    ):
        return None
    if between not in (["and"], ["or"]) and (between or "," not in sentence.gap(this.first)):
        return None
    if (last.rows & this.rows).any() and not this.date:
        return None
    # In "176 for Ada and Ben had 115", or "for Ada, and Ben", the two names are no list.
    figures = [x.first for x in sentence.all(Quantity) if not x.is_spelled]
    is_amid = bool(figures) and figures[0] < last.first < figures[-1]
    is_parted = bool(between) and "," in sentence.gap(last.last) and not last.parts
    if (is_amid or is_parted) and "respectively" not in sentence.keys(
        this.last, len(sentence.tokens)
    ):
        return None
    options = {x: last.options[x] | this.options[x] for x in this.options}
    parts = [*(last.parts or [last]), this]
    return Selector(last.first, this.last, options, last.date, parts=parts, is_plural=True)


def narrow(sentence: TableSentence, facts: Facts) -> None:
    """Keeps those of a value's measures whose header stands with it. "Not in Sales" is the rest."""
    for value in sentence.all(Selector):
        if own := value.bound & value.options.keys():
            value.options = {x: value.options[x] for x in sorted(own)}
        before = sentence.free_keys(value.first - 3, value.first)
        is_negated = before[-1:] == ["non"] or (
            "not" in before and not {"only", "and", "but"} & {*before}
        )
        if is_negated and facts.measures[min(value.options)].kind != "flag":
            value.options, value.is_plural = dict.fromkeys(value.options, ~value.rows), True
