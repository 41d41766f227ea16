"""The nouns of a clause that say what its rows are, and the numbers that count them."""

from collections.abc import Sequence

from d2t_jax.checking.outline import Field, Outline
from d2t_jax.checking.patterns.tables.clause import Clause, Filters
from d2t_jax.checking.patterns.tables.phrase import NOUNS, Phrase
from d2t_jax.facts import english, grammar

_COUNTING = ("different", "distinct", "separate", "individual", "own")


def is_a_noun(phrase: Phrase) -> bool:
    """Returns whether a phrase can name rows or groups of them, and is no figure's header."""
    if phrase.kind != "header":
        return phrase.kind in NOUNS
    if phrase.is_spare or phrase.sign > 0:
        return False
    if not phrase.fields("number"):
        is_plural = grammar.is_plural(phrase.word)
        return bool(phrase.fields("text", "date")) or is_plural
    is_a_whole_header = any(len(x.words) == len(phrase.headers[x]) for x in phrase.fields("number"))
    is_an_id = all(x.measure.role == "identifier" for x in phrase.fields("number"))
    is_a_kind = phrase.strength("text", "date") >= phrase.strength("number")
    return is_an_id or (is_a_kind and not is_a_whole_header)


def noun_after(clause: Clause, word: Phrase) -> Phrase | None:
    """Returns the noun that a word counts or quantifies, as in "three of the North shops"."""
    phrase = clause.near(word, 1)
    if phrase.kind == "of" or word.word.endswith(" of"):
        phrase = clause.near(phrase, 1) if phrase.kind == "of" else phrase
        if phrase.kind in ("all", "pronoun") or phrase.is_possessive:
            phrase = clause.near(phrase, 1)
    if phrase.is_count and not phrase.is_hyphenated:
        phrase = clause.near(phrase, 1)
    while _describes_a_noun(clause, phrase):
        phrase = clause.near(phrase, 2 if phrase.is_count else 1)
    if not is_a_noun(phrase):
        return None
    following = clause.near(phrase, 1)
    if is_a_noun(following) and not english.is_plural_word(phrase.word):
        return following  # As in "four product lines".
    return phrase


def _describes_a_noun(clause: Clause, phrase: Phrase) -> bool:
    """Returns whether a phrase is like "North", "listed" or "five-star" before a noun."""
    if phrase.is_count:
        return phrase.is_hyphenated
    is_a_state = phrase.kind == "header" and bool(phrase.sign or phrase.fields("flag"))
    if is_a_state and not grammar.is_plural(phrase.word):
        return True
    return phrase.kind == "name" or phrase.word in _COUNTING


def kinds_of(noun: Phrase) -> list[Field]:
    """Returns the columns whose different values a noun names, as "regions" does."""
    fields = [x for x in noun.headers if x.kind == "text" or x.measure.role == "identifier"]
    whole = [x for x in fields if _is_its_noun(noun, x)]
    return whole[:1] if len(whole) == 1 else [x for x in whole if x.is_key]


def _is_its_noun(noun: Phrase, field: Field) -> bool:
    """ "Orders" are the values of "order ID", and not of "order status"."""
    others = {x for at, x in enumerate(field.words) if at not in noun.headers[field]}
    is_last = len(field.words) - 1 in noun.headers[field]
    return is_last or others <= {"id", "name", "number", "code", "title"}


def period_of(noun: Phrase, outline: Outline) -> str:
    """Returns "day", "month" or "year" if a noun is a length of the table's dates."""
    if noun.kind == "period":
        return noun.value if outline.of_kind("date") else ""
    word = noun.word.removesuffix("s")
    is_a_period = word in ("day", "month", "year", "date") and bool(noun.fields("date"))
    return word.replace("date", "day") if is_a_period else ""


def take_row_nouns(clause: Clause, among: Sequence[Phrase], filters: Filters) -> None:
    """Takes the nouns that only say what the rows are, as in "the products sold 1,719 units"."""
    for word in clause.free(*NOUNS, "header", "pronoun", among=among):
        if word.kind == "pronoun" or _names_the_rows(clause, word, filters):
            clause.taken.add(word)
            link = clause.near(word, -1)
            if link.kind == "all" and clause.near(link, -1).kind in ("in", "of"):
                clause.taken.add(link)


def _names_the_rows(clause: Clause, word: Phrase, filters: Filters) -> bool:
    outline, link = clause.outline, clause.near(word, -1)
    if period := period_of(word, outline):
        is_the_grain = outline.time is not None and outline.time.grain == period
        is_dated = any(x.key in filters for x in outline.of_kind("date"))
        return is_the_grain or is_dated or word.word == "date"
    if word.kind == "period":  # "The year" of a table that has a row for each month.
        return word.value == "year" and link.kind in ("in", "of")
    if word.kind in NOUNS:
        # "Ticket revenue" may be only a part of the revenue.
        following = clause.near(word, 1)
        is_a_modifier = not (word.is_possessive or english.is_plural_word(word.word))
        clause.doubt(is_a_modifier and following.kind == "header" and not following.is_verb)
        return True
    if word.plain_kind in NOUNS and not word.fields("number"):
        return True
    is_of_all = link.kind == "all" or link.is_count or clause.just_before(word).word == "the"
    is_of_all = is_of_all and english.is_plural_word(word.word)
    return any(
        x.key in filters or outline.names_each_row(x) or x.kind == "date" or is_of_all
        for x in word.headers
        if x.kind in ("text", "date") or x.measure.role == "identifier"
    )
