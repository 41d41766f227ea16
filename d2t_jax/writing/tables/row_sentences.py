"""Fixed sentences for the cells of a row. They need no model, and are the last resort of one."""

import re
from collections.abc import Sequence

from d2t_jax.facts import grammar
from d2t_jax.facts.fact import Fact
from d2t_jax.writing.writer import Brief

_QUALIFIERS = ("maximum", "minimum", "average", "total")


def fixed_sentences(briefs: Sequence[Brief]) -> list[list[str]]:
    """The `Writer` that gives each brief its fixed sentence."""
    return [[fixed_sentence(brief)] for brief in briefs]


def fixed_sentence(brief: Brief) -> str:
    source = brief.source
    dates = [x.text for x in brief.subject if source.measures[x.measure].kind == "date"]
    names = [x for x in brief.subject if x.text not in dates]
    name = ", ".join(grammar.called(source, x.measure, x.text) for x in names)
    text = _statement(brief, name, is_past=bool(dates))
    if dates and not brief.continues:
        text = f"{grammar.when(dates[0])}, {text}"
    is_code = text.startswith(name) and not name.isalpha() and name in (x.text for x in names)
    text = grammar.closed(text if is_code else grammar.capitalised(text))
    return f"{source.title}: {text}" if source.title and not brief.continues else text


def _statement(brief: Brief, name: str, *, is_past: bool) -> str:
    """Returns what the subject was or has, and then a clause for each fact that is left."""
    verbs = {x: verb for x in brief.facts if name and (verb := _verb_phrase(x, brief, is_past))}
    # A sentence that continues names its subject again only if a verb needs it.
    is_named = name and (verbs or not brief.continues)
    figures = [
        x for x in brief.facts if is_named and brief.source.measures[x.measure].kind == "number"
    ]
    rest = [x for x in brief.facts if x not in verbs and x not in figures]
    clauses = grammar.listed([_clause(x, brief, is_past) for x in rest])
    predicates = [*verbs.values()]
    if figures:
        objects = grammar.listed([_object(x, brief) for x in figures])
        predicates.append(f"{'had' if is_past else 'has'} {objects}")
    if predicates:
        return "; ".join(filter(None, [f"{name} {grammar.listed(predicates)}", clauses]))
    return f"for {name}, {clauses}" if is_named else clauses


def _verb_phrase(fact: Fact, brief: Brief, is_past: bool) -> str | None:
    """Returns "was opened in 1907" or "is not in stock", if the header is such words."""
    measure, be = brief.source.measures[fact.measure], "was" if is_past else "is"
    label = re.sub(r"^(?:year|date) | (?:on|at|in|date|year)$", "", measure.name)
    is_participle = grammar.is_participle(label.split()[0] if label else "")
    if measure.kind == "flag" and label.startswith("has "):
        return f"does not have{label[3:]}" if fact.text == "no" else label
    if measure.kind == "flag" and grammar.is_state(label):
        return f"{be} not {label}" if fact.text == "no" else f"{be} {label}"
    if measure.kind == "date" and is_participle and " " not in label:
        return f"was {label} {grammar.when(fact.text)}"
    if (
        measure.kind == "text"
        and is_participle
        and measure.name.endswith((" by", " to", " in", " from"))
    ):
        return f"was {measure.name} {fact.text}"
    return None


def _object(fact: Fact, brief: Brief) -> str:
    """Returns "3 goals", "sales of 40" or "a price of 4.50"."""
    measure = brief.source.measures[fact.measure]
    label = measure.name.removeprefix("number of ")
    is_qualified = label.split()[0] in _QUALIFIERS
    if (
        grammar.is_counted(label)
        and measure.role != "identifier"
        and not (is_qualified or brief.source.columns[fact.measure].heading.unit)
    ):
        return f"{fact.text} {grammar.singular(label) if fact.text == '1' else label}"
    noun = _noun(fact, brief)
    return f"{noun if grammar.is_plural(noun) else grammar.with_article(noun)} of {fact.text}"


def _noun(fact: Fact, brief: Brief) -> str:
    """Returns a measure's name as a noun that can follow "the"."""
    measure = brief.source.measures[fact.measure]
    label = measure.name
    words = label.split()
    if (
        grammar.is_participle(grammar.head_noun(label))
        or measure.kind == "flag"
        or words[0] in ("from", "to")
        or words[-1] in ("on", "at", "by", "to", "in")
    ):
        return f'"{label}" {"date" if measure.kind == "date" else "value"}'
    is_count = measure.kind == "number" and grammar.is_counted(label) and fact.number % 1 == 0
    is_plain = measure.role != "identifier" and not brief.source.columns[fact.measure].heading.unit
    return f"number of {label}" if is_count and is_plain and words[0] not in _QUALIFIERS else label


def _clause(fact: Fact, brief: Brief, is_past: bool) -> str:
    noun = _noun(fact, brief)
    be = (("is", "are"), ("was", "were"))[is_past][grammar.is_plural(noun)]
    is_quoted = brief.source.measures[fact.measure].role == "note"
    return f"the {noun} {be} " + (f'"{fact.text}"' if is_quoted else fact.text)
