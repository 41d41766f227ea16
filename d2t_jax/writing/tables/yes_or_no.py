"""What a yes or a no in a column says of its rows."""

import re

from d2t_jax.data.tables.schema import ColumnSchema
from d2t_jax.facts import english, grammar
from d2t_jax.writing.tables import names


def state_of(flag: ColumnSchema, *, is_plural: bool, is_past: bool, holds: bool = True) -> str:
    """Returns what a yes or a no says of rows: "are in stock", "did not survive", "has a lift"."""
    name = flag.name
    if outcome := _outcome(flag):
        return outcome if holds else f"did not {grammar.infinitive(outcome)}"
    if name.startswith("has "):
        owned = name.removeprefix("has ")
        if names.is_a_noun(flag) and not grammar.is_plural(owned) and not re.match("an? ", owned):
            owned = grammar.with_article(owned)
        if holds:
            return f"{grammar.have(is_plural=is_plural, is_past=is_past)} {owned}"
        return f"{'did' if is_past else 'do' if is_plural else 'does'} not have {owned}"
    verb = grammar.be(is_plural=is_plural, is_past=is_past)
    if name in english.WORDS["people"]:
        noun = grammar.plural(name) if is_plural else grammar.with_article(name)
        return f"{verb} {noun}" if holds else f"{verb} not {noun}"
    is_a_state = names.is_understood(flag) and grammar.is_state(name)
    state = name if is_a_state else f"marked {names.quoted(flag)}"
    return f"{verb} {state}" if holds else f"{verb} not {state}"


def is_an_outcome(flag: ColumnSchema) -> bool:
    """Returns whether a yes says what became of a row, as under "survived"."""
    return bool(_outcome(flag))


def _outcome(flag: ColumnSchema) -> str:
    """Returns the verb of such a column: "survived", or "churned" for "churn"."""
    if flag.name in ("churn", "default"):
        return f"{flag.name}ed"
    return flag.name if flag.name in english.WORDS["intransitives"] else ""
