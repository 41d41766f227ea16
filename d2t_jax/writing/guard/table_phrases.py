"""Whether a writer's phrase for a column, such as "seats {value} people", may serve every row."""

import re
from collections.abc import Iterator

from d2t_jax.facts import english, grammar
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.tokens import keys_of
from d2t_jax.writing.guard import tables
from d2t_jax.writing.writer import Brief

_PLACING = frozenset(["based", "located"])  # They place a row without saying what it does there.
_PARTICLES = frozenset(["up", "out", "in"])  # A row may have "signed up".
_UNFINISHED = (english.FUNCTION_WORDS | english.WORDS["prepositions"]) - _PARTICLES
_EXTENTS = ("old", "long", "tall", "high", "wide", "deep", "late", "away")
_UNINFLECTED = ("can", "cost", "cut", "hit", "put", "read", "set")
_MOST_NEIGHBOURS, _MOST_VALUES = 30, 50


def faults_of_phrase(phrase: str, sentence: str, brief: Brief) -> Iterator[str]:
    """Yields each fault of a phrase. `sentence` is what it makes of the brief's one cell."""
    words = keys_of(phrase.replace("{value}", " "))
    yield from _faults_of_form(phrase, words)
    yield from _departures_from_the_header(words, brief)
    measure = brief.source.measures[brief.facts[0].measure]
    kind, is_called = measure.kind, re.match(r"(?:is|was) an? [a-z]", phrase)
    if is_called and kind != "flag" and not _is_a_relation(measure.name):
        yield "the row is called by its column's noun"
    if kind == "number":
        yield from _faults_about_a_number(phrase, brief)
    if kind == "text":
        yield from _misfits(phrase, brief)
    if kind == "date" and re.match(r"is \w+ed [io]n ", phrase):
        yield "it tells a dated event in the present"
    if kind == "date" and measure.grain != "time" and " at {value}" in phrase:
        yield "a date is no time of day"
    yield from tables.faults_of_reading(sentence, brief, _neighbours(brief))


def _faults_of_form(phrase: str, words: tuple[str, ...]) -> Iterator[str]:
    verb, second, *_ = *phrase.split(), "", ""
    if not _is_a_finite_verb(verb) or second == "by":
        yield "it does not open with a verb"
    if verb in ("is", "was") and second in english.WORDS["intransitives"]:
        yield f"{second!r} has no passive"
    if verb in ("is", "was") and _is_only_a_noun(second):
        yield f"{second!r} lacks its article"
    if any(map(grammar.is_plural, re.findall(r"\ban? ([a-z ]+) of \{value\}", phrase))):
        yield "a plural has an article"
    if not {"is", "was"}.isdisjoint(words[1:]):
        yield "it has a second clause"
    if phrase.rpartition(" ")[2] in _UNFINISHED:
        yield "it breaks off"
    if re.search(r"[^\w\s'-]", phrase.replace("{value}", " ")):
        yield "it has punctuation"
    if not english.WORDS["pronouns"].isdisjoint(words):
        yield "it has a pronoun"
    stems = [english.stem(word) for word in words if word not in english.FUNCTION_WORDS]
    if len(set(stems)) < len(stems):
        yield "a word is repeated"


def _is_a_finite_verb(word: str) -> bool:
    """Returns whether a word can follow "it", as "sells" and "sold" can and "sell" cannot."""
    if not word.islower() or grammar.word_classes(word).isdisjoint(["VERB", "AUX"]):
        return False
    return word in _UNINFLECTED or (grammar.infinitive(word) != word and not word.endswith("ing"))


def _is_only_a_noun(word: str) -> bool:
    is_a_state = word in english.FUNCTION_WORDS or (bool(word) and grammar.is_state(word))
    return not is_a_state and grammar.word_classes(word) & {"NOUN", "ADJ", "ADV"} == {"NOUN"}


def _departures_from_the_header(words: tuple[str, ...], brief: Brief) -> Iterator[str]:
    """A phrase says all of its header or none of it, and then puts no relation in its place.

    The check would find an address in "works at 4 Mill Lane", but the table does not say "works".
    """
    (fact,), source = brief.facts, brief.source
    matches = (source.vocabulary.matches(word).get(fact.measure) for word in words)
    if said := {match.word for match in matches if match}:
        header = source.vocabulary.words[fact.measure]
        for at in source.vocabulary.needed(fact.measure) - said:
            if header[at] not in english.FUNCTION_WORDS:
                yield f"{header[at]!r} is left out"
        return
    if source.measures[fact.measure].kind == "number":
        yield "it does not say what the number is"
    allowed = english.FUNCTION_WORDS | _PLACING | set(_words_for_the_row(brief))
    for word in words:
        if word not in allowed:
            yield f"{word!r} is not what the header says"


def _words_for_the_row(brief: Brief) -> tuple[str, ...]:
    return keys_of(" ".join([brief.source.schema.row_noun, *map(brief.label, brief.subject)]))


def _faults_about_a_number(phrase: str, brief: Brief) -> Iterator[str]:
    """A verb such as "earns" or "weighs" says what a number is, so the header must say so too."""
    verb, own = phrase.partition(" ")[0], brief.facts[0].measure
    is_its_verb = own in brief.source.vocabulary.matches(verb)
    if english.stem(verb) in english.meaningful_stems() and not is_its_verb:
        yield f"{verb!r} is another measure's verb"
    if re.match(r"(?:is|was) \{value\} ", phrase) and phrase.split()[-1] not in _EXTENTS:
        yield "the row is called a number"
    measure, is_had = brief.source.measures[own], verb in ("has", "had")
    if measure.unit or measure.name == "age":
        return
    # With no unit, only the header's own noun says what the number is, and only a count is done.
    noun = grammar.head_noun(measure.name)
    if noun.lower() not in keys_of(phrase):
        yield f"{noun!r} is not said"
    is_a_count = grammar.is_counted(measure.name) and not measure.number_format.decimals
    if bool(re.search(r"\{value\} (?!for|in|per|a )[a-z]", phrase)) != is_a_count:
        yield "only a count stands before its noun"
    if not (is_had or is_a_count or is_its_verb):
        yield f"the header does not say {verb!r}"


def _misfits(phrase: str, brief: Brief) -> Iterator[str]:
    """Yields the ways in which a column's values are not the kind of word that their place needs.

    A row is "a nurse", "retired" or "a drama film", but not "a wc", "nurses" or "a drama genre".
    """
    column = brief.source.columns[brief.facts[0].measure]
    lasts = [value.split()[-1] for value in column.names[:_MOST_VALUES]]
    if re.search(r"\b(?:from|in|at|on|to) \{value\} [a-z]", phrase):
        yield "a noun lacks its article"
    if not (found := re.search(r"\b(?:is|was|as) (a )?\{value\}(?: (.+))?$", phrase)):
        return
    if not (noun := found[2]):
        if not all(_fits(last, is_a_noun=bool(found[1])) for last in lasts):
            yield f"not every value is {'a noun' if found[1] else 'an adjective'}"
    elif noun == "person" or not set(keys_of(noun)) <= set(_words_for_the_row(brief)):
        yield f"the row is no {noun!r}"
    elif any(last.lower().endswith(noun) for last in lasts):
        yield f"a value has {noun!r} already"


def _is_a_relation(header: str) -> bool:
    """Returns whether a header, such as "tributary of", says what the row is to the value."""
    return header.rpartition(" ")[2] in english.WORDS["prepositions"]


def _fits(word: str, *, is_a_noun: bool) -> bool:
    """A capitalised word that the dictionary lacks, such as "Irish" or "Adelie", fits anywhere."""
    word = word.rpartition("-")[2]
    if not (classes := grammar.word_classes(word.lower())):
        return word.istitle()
    if is_a_noun:
        return "NOUN" in classes and not english.is_plural_word(word.lower())
    return "ADJ" in classes or grammar.is_state(word.lower())


def _neighbours(brief: Brief) -> list[Fact]:
    """Returns the row's other filled cells, or the nearest ones of a very wide row."""
    (fact,), source = brief.facts, brief.source
    row, own = fact.subjects[0], {x.measure for x in (*brief.subject, fact)}
    others = [at for at, x in enumerate(source.columns) if at not in own and x.texts[row]]
    others.sort(key=lambda at: abs(at - fact.measure))
    return [source.cell(row, at) for at in others[:_MOST_NEIGHBOURS]]
