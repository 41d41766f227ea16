"""Fixed sentences for the briefs of a summary. They compute nothing."""

import re
from collections.abc import Sequence

from d2t_jax.facts import grammar
from d2t_jax.facts.fact import Fact, Facts
from d2t_jax.facts.table_facts import is_period
from d2t_jax.writing.writer import Brief

_MOST_NAMED = 4  # More groups than this are not listed one by one.


def summary_sentences(briefs: Sequence[Brief]) -> list[list[str]]:
    """The `Writer` of a summary. Neighbouring ranges take turns between two wordings."""
    wordings = {
        "coverage": _coverage,
        "change": _change,
        "groups": _groups,
        "commonest": _commonest,
        "share": _share,
    }
    texts = (
        wordings[brief.topic](brief) if brief.topic in wordings else _range(brief, at % 2 == 0)
        for at, brief in enumerate(briefs)
    )
    return [[grammar.closed(grammar.capitalised(text))] for text in texts]


def _noun(facts: Facts, measure: int) -> str:
    """Returns a measure as a singular noun, such as "price" or "number of goals"."""
    own = facts.measures[measure]
    if grammar.is_participle(grammar.head_noun(own.name)) or own.name.split()[-1] in (
        "on",
        "at",
        "by",
    ):
        return f'"{own.name}" {"date" if own.kind == "date" else "value"}'
    if not grammar.is_plural(own.name) or own.kind != "number":
        return own.name
    is_count = (
        grammar.is_counted(own.name)
        and not own.unit
        and own.name.split()[0] not in ("maximum", "minimum", "average", "total")
    )
    return f"number of {own.name}" if is_count else f"figure for {own.name}"


def _be(facts: Facts) -> str:
    return "was" if any(is_period(facts.measures[key]) for key in facts.keys) else "is"


def _holder(fact: Fact, facts: Facts) -> str:
    """Returns who holds an extreme: "for Ada", "on May 3, 2020", or "in 12 rows"."""

    def one(row: int) -> str:
        cells = [
            facts.cell(row, key)
            for key in facts.keys
            if facts.columns[key].texts[row] and len(facts.columns[key].groups) > (len(facts) > 1)
        ]
        dates = [grammar.when(x.text) for x in cells if facts.measures[x.measure].kind == "date"]
        names = [
            grammar.called(facts, x.measure, x.text)
            for x in cells
            if facts.measures[x.measure].kind != "date"
        ]
        parts = [f"for {', '.join(names)}", *dates] if names else dates
        return " ".join(parts) or f"in row {facts.number(row)}"

    if len(fact.subjects) > 2:
        kinds = [facts.measures[key].kind for key in facts.keys]
        days = (
            {facts.columns[facts.keys[0]].spoken(row) for row in fact.subjects}
            if kinds == ["date"]
            else set()
        )
        are_days = len(days) == len(fact.subjects) and all("," in x and ":" not in x for x in days)
        return f"on {len(days):,} days" if are_days else f"in {len(fact.subjects):,} rows"
    holders = " and ".join(dict.fromkeys(map(one, fact.subjects)))
    return re.sub(r"^(for|on|in) (.*) and \1 ", r"\1 \2 and ", holders)


def _coverage(brief: Brief) -> str:
    facts, (count, *span) = brief.source, brief.facts
    rows = f"{count.text} row" if count.number == 1 else f"{count.text} rows"
    subject = f'the table "{facts.title}"' if facts.title else "the table"
    is_part = facts.row_numbers is not None
    text = f"this summary covers {rows} of {subject}" if is_part else f"{subject} has {rows}"
    for key in (x for x in facts.keys if not (span and is_period(facts.measures[x]))):
        names, noun = (
            facts.columns[key].groups,
            re.sub(r" ?\b(?:full )?(?:name|ID|number|code)$", "", facts.measures[key].name),
        )
        if noun in ("row", "index"):
            continue
        if noun and len(names) == len(facts) > 1:
            text += f", one for each {noun}"
        elif noun and len(names) > _MOST_NAMED:
            text += f", on {len(names):,} {grammar.plural(noun)}"
        elif 0 < len(names) <= _MOST_NAMED:
            text += f", on {grammar.listed([grammar.called(facts, key, x) for x in names])}"
    if span and span[0].text != span[1].text:
        return (
            f"{text}, from {grammar.called(facts, span[0].measure, span[0].text)} to {span[1].text}"
        )
    return f"{text}, dated {span[0].text}" if span else text


def _range(brief: Brief, leads_with_highest: bool) -> str:
    facts, (lowest, highest, *summed) = brief.source, brief.facts
    noun, be = _noun(facts, lowest.measure), _be(facts)
    if lowest.number == highest.number:
        where = "in every row that has one" if len(lowest.rows) < len(facts) else "in every row"
        where = where if len(lowest.rows) > 1 else _holder(lowest, facts)
        return f"the {noun} {be} {lowest.text} {where}"
    low, high = (f"{x.text} {_holder(x, facts)}" for x in (lowest, highest))
    if facts.measures[lowest.measure].kind == "date":
        return f"the earliest {noun} {be} {low}, and the latest {be} {high}"
    sums = "".join(f"; the {x.operation} {be} {x.text}" for x in summed)
    if leads_with_highest or "range" in noun:
        most = "greatest" if re.search("high|height", noun) else "highest"
        return f"the {most} {noun} {be} {high}, and the lowest {be} {low}{sums}"
    return f"the {noun} {'ranged' if be == 'was' else 'ranges'} from {low} to {high}{sums}"


def _change(brief: Brief) -> str:
    facts, (before, after, *_) = brief.source, brief.facts
    noun = _noun(facts, before.measure)
    if before.operation != "value":
        noun = f"{before.operation} {noun}"
    subject = "".join(f"for {grammar.called(facts, x.measure, x.text)}, " for x in brief.subject)
    first, last = (grammar.when(grammar.called(facts, x.measure, x.text)) for x in brief.facts[2:])
    if before.text == after.text:
        return f"{subject}the {noun} was {before.text} both {first} and {last}"
    verb = "rose" if after.number > before.number else "fell"
    return f"{subject}the {noun} {verb} from {before.text} {first} to {after.text} {last}"


def _groups(brief: Brief) -> str:
    facts, found, be = brief.source, brief.facts, _be(brief.source)
    category = facts.measures[brief.subject[0].measure].name
    opening = f"by {category}, the {found[0].operation} {_noun(facts, found[0].measure)} {be}"
    if len(found) <= _MOST_NAMED:
        return f"{opening} {grammar.listed([f'{x.text} for {x.scope}' for x in found])}"
    high, low = (
        [x.scope for x in found if x.number == end.number] for end in (found[0], found[-1])
    )
    named = (
        grammar.listed(x) if len(x) <= _MOST_NAMED else f"{len(x)} of them" for x in (high, low)
    )
    most, least = (
        f"{x.text} for {name}" for x, name in zip((found[0], found[-1]), named, strict=True)
    )
    return f"{opening} {most}, the highest, and {least}, the lowest"


def _commonest(brief: Brief) -> str:
    facts, found = brief.source, brief.facts
    noun, names = (
        facts.measures[found[0].measure].name,
        grammar.listed([x.scope for x in found]),
    )
    if len(found) == 1 and not grammar.is_plural(noun):
        return f"the most common {noun} {_be(facts)} {names}, in {found[0].text} rows"
    verb, each = ("is", "") if len(found) == 1 else ("are", " each")
    return f"under {noun}, {names} {verb} the most common, in {found[0].text} rows{each}"


def _share(brief: Brief) -> str:
    count, known = brief.facts
    label = brief.source.measures[count.measure].name
    return f'"{label}" is yes in {count.text} of {known.text} rows'
