"""The nouns of a clause that say what its rows are, and the numbers that count them."""

from collections.abc import Sequence

from d2t_jax.checking.outline import Field, Outline
from d2t_jax.checking.patterns.tables.clause import Clause, Filters
from d2t_jax.checking.patterns.tables.phrase import NOUNS, OPS, SETS, Phrase
from d2t_jax.facts import english, grammar
from d2t_jax.facts.vocabulary import SAME

_COUNTING = ("different", "distinct", "separate", "individual", "own")


def is_a_noun(phrase: Phrase) -> bool:
    """Returns whether a phrase can name rows or groups of them, and is no figure's header."""
    if phrase.kind != "header":
        return phrase.kind in NOUNS
    if phrase.is_spare or grammar.is_participle(phrase.word):
        return False
    if phrase.sign and not phrase.fields("flag"):
        return False
    if phrase.plain_kind == "things" and phrase.strength("number") < SAME:
        return True
    if not phrase.fields("number"):
        is_plural = grammar.is_plural(phrase.word)
        return bool(phrase.fields("text", "date")) or is_plural
    is_a_whole_header = any(len(x.words) == len(phrase.headers[x]) for x in phrase.fields("number"))
    is_an_id = all(x.measure.role == "identifier" for x in phrase.fields("number"))
    is_an_id = is_an_id and (english.is_plural_word(phrase.word) or phrase.plain_kind in NOUNS)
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
    is_a_compound = english.is_plural_word(following.word) and following.distance_to(phrase) == 0
    if is_a_noun(following) and is_a_compound and not english.is_plural_word(phrase.word):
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


def names_groups(noun: Phrase, outline: Outline) -> bool:
    """Returns whether a noun names the values of a column that several rows share."""
    return bool(kinds_of(noun)) and not any(map(outline.names_each_row, noun.headers))


def _is_its_noun(noun: Phrase, field: Field) -> bool:
    """Returns whether a noun is a column's own. "Orders" is for an ID, and not for a status."""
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
            if link.is_count:
                link = clause.near(link, -1)
            is_of_all = clause.near(link, -1).word in ("of", "across", "among", "over")
            if link.kind == "all" and (is_of_all or clause.has(*OPS)):
                clause.taken.add(link)


def _names_the_rows(clause: Clause, word: Phrase, filters: Filters) -> bool:
    outline, link = clause.outline, clause.near(word, -1)
    if word.kind == "period" or period_of(word, outline):
        return _names_the_time(clause, word, filters)
    if word.word == "record" and clause.just_before(word).word == "a":
        return False  # As in "a record 69,000 visitors".
    is_general = word.kind in NOUNS or word.plain_kind in NOUNS
    is_its_own = any(x.key in filters or outline.names_each_row(x) for x in word.headers)
    if is_general and not is_its_own and (word.strength("number") < SAME or word is clause.head):
        clause.doubt(_may_name_a_part(clause, word))
        return True
    is_definite = link.kind == "all" or link.is_count or clause.just_before(word).word == "the"
    if is_definite and english.is_plural_word(word.word) and word.fields("text"):
        return True  # As in "across the three regions".
    is_an_occasion = is_a_noun(word) and any(x.is_of_the_figures for x in word.fields("date"))
    return is_an_occasion or (is_its_own and (is_a_noun(word) or not word.fields("number")))


def _names_the_time(clause: Clause, word: Phrase, filters: Filters) -> bool:
    """Returns whether a word such as "day" or "year" adds nothing to the rows that are meant."""
    outline, period = clause.outline, period_of(word, clause.outline)
    is_the_grain = outline.time is not None and outline.time.grain == period
    is_dated = any(x.key in filters for x in outline.of_kind("date"))
    if is_the_grain or is_dated or word.word == "date":
        return True
    if word.word != "year" or clause.just_before(word).word not in ("the", "whole", "entire"):
        return False
    clause.doubt(bool(period))  # "Over the year" is all the dates only if they span one.
    return True


def _may_name_a_part(clause: Clause, noun: Phrase) -> bool:
    """Returns whether a noun may narrow a figure, as in "ticket revenue" and "£300 for staff"."""
    following, link = clause.near(noun, 1), clause.near(noun, -1)
    is_plural = english.is_plural_word(noun.word)
    is_measuring = following.word in SETS["measuring"] and clause.near(noun, 2).kind == "number"
    is_a_verb = following.is_verb or is_measuring
    if following.kind == "header" and not (is_a_verb or noun.is_possessive or is_plural):
        return noun.word not in SETS["owners"]
    is_of_one_row = any(map(clause.outline.names_each_row, link.names))
    if (link.is_possessive and is_of_one_row) or (link.kind == "number" and link.unit):
        return True  # As in "Alder's van" and "a 120 kg rider".
    if link.kind == "header" and clause.near(link, -1).is_count and is_plural:
        return True  # As in "two maths tests".
    if link.kind == "pronoun":
        link = clause.near(link, -1)
    is_after_a_figure = any(x.kind == "number" for x in clause.before(noun))
    return link.kind in ("in", "from") and is_after_a_figure and noun.kind != "rows"


def says_one_of_several(clause: Clause) -> bool:
    """Returns whether a clause is about "a clinic" or "a laptop", and does not say which."""
    articles = (x for x in clause.phrases if x.word in ("a", "an") and x.kind == "harmless")
    followers = (clause.just_after(x) for x in articles)
    return any(x.kind == "name" or is_a_noun(x) for x in followers)


def _is_plural(noun: Phrase) -> bool:
    return english.is_plural_word(noun.word) and not noun.word.endswith("ss")


def has_a_bare_plural(clause: Clause) -> bool:
    """Returns whether a figure may be said of each row, as in "clinics have 7 doctors"."""
    for noun in clause.phrases:
        is_of_rows = any(map(clause.outline.names_each_row, noun.headers))
        is_a_plural = _is_plural(noun) and (is_of_rows or noun.kind == "things")
        if is_a_plural and noun not in clause.counted and clause.near(noun, -1).kind != "number":
            return not clause.has("whole")
    return False
