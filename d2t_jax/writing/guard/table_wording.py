"""Whether a sentence about a row keeps to its brief's words, and is sound English.

A sentence can have only true values and still make no sense: "Ada is the department of Sales".
So a guarded text may use few words of its own, in the constructions that `table_joins` accepts.
"""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from d2t_jax.checking.patterns.tables import Sentence
from d2t_jax.facts import english, grammar
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.tokens import keys_of
from d2t_jax.facts.vocabulary import SAME
from d2t_jax.writing.guard.table_joins import is_well_joined
from d2t_jax.writing.guard.table_subjects import faults_of_direction
from d2t_jax.writing.guard.table_words import COPULAS, Words
from d2t_jax.writing.writer import Brief

_TYING = english.NEUTRAL | english.FUNCTION_WORDS | {"total"}


def banned_pronouns(brief: Brief) -> frozenset[str]:
    """Returns the pronouns that a brief's text may not use.

    No table gives a gender, and "it" is for a thing: not for a date, or what may be a person.
    """
    measures = [brief.source.measures[fact.measure] for fact in brief.subject]
    headers = [measure.name for measure in measures if measure.kind != "date"]
    if headers and all(map(_is_a_thing, headers)):
        return english.WORDS["pronouns"] - {"it", "its"}
    return english.WORDS["pronouns"]


def _is_a_thing(header: str) -> bool:
    nouns = [word for word in keys_of(header) if word not in english.WORDS["optional"]]
    return bool(nouns) and nouns[-1] not in english.WORDS["people"]


def faults_of_wording(
    text: str, sentences: Sequence[Sentence], facts: Facts, brief: Brief
) -> Iterator[str]:
    """Yields each fault of a text. `facts` has the brief's cells alone, its subject's first."""
    if len(sentences) != 1 or not re.search(r"[.!?]\"?$", text):
        yield "it is not one whole sentence"
        return
    quotes_in_cells = sum(fact.text.count('"') for fact in brief.facts)
    if (text.count('"') - quotes_in_cells) % 2:
        yield "a quotation mark is unpaired"
    words = Words(sentences[0])
    yield from _faults_of_own_words(words, facts, brief)
    yield from _faults_of_values(words, facts, brief)
    yield from _faults_of_header_words(words, facts)
    yield from _headers_not_said(words, facts)
    yield from _wrong_articles(words)
    yield from faults_of_direction(words, facts)
    if _mixes_verbs_and_nouns(words):
        yield "a list mixes verbs and nouns"
    for pairing in words.pairings:
        if not pairing.field.is_key and not is_well_joined(pairing, words, facts):
            yield f"{pairing.field.measure.name!r} is oddly joined to its value"


def _faults_of_own_words(words: Words, facts: Facts, brief: Brief) -> Iterator[str]:
    """Yields the faults of the words that are neither a value nor a header."""
    allowed = {*_TYING, *keys_of(facts.title), *itertools.chain(*facts.vocabulary.words)}
    if facts.of_kind("flag"):
        allowed |= english.NEGATIONS | {"yes"}
    banned = banned_pronouns(brief)
    for at, token in enumerate(words.tokens):
        if not words.is_free(at):
            continue
        if token.key not in allowed:
            yield f"{token.text!r} is not in the brief"
        if token.key in banned:
            yield f"{token.key!r} is the wrong pronoun"
        if token.key == words.key(at + 1) and words.is_free(at + 1):
            yield f"{token.key!r} is doubled"


def _faults_of_values(words: Words, facts: Facts, brief: Brief) -> Iterator[str]:
    for value in words.values:
        if value.relation != "=":
            yield "a figure is hedged"
        is_the_subject = value.first < 2 and any(field.is_key for field in value.names)
        is_before_a_verb = words.key(value.last) in (*COPULAS, "has", "had")
        if is_the_subject and is_before_a_verb and "," in words.gap(value.last):
            yield "a comma parts the subject from its verb"
    offered = Counter(keys_of(fact.text) for fact in (*brief.subject, *brief.facts))
    given = Counter(keys_of(x.text) for x in words.values if x.kind != "number")
    for keys, count in given.items():
        if count > max(1, offered[keys]):
            yield "a value is repeated"


def _faults_of_header_words(words: Words, facts: Facts) -> Iterator[str]:
    """Each header is said in its own words, and no more often than the brief has it."""
    vocabulary, used = facts.vocabulary, Counter[str]()
    spelled = {key for measure in facts.measures for key in keys_of(measure.header)}
    passed_over = _TYING | english.NEGATIONS | {"yes", *keys_of(facts.title)}
    for header in words.headers:
        for key in words.keys(header.first, header.last):
            if key in passed_over:
                continue
            used[english.stem(key)] += 1
            strengths = [match.strength for match in vocabulary.matches(key).values()]
            if key not in spelled and max(strengths, default=0) < SAME:
                yield f"{key!r} is not the header's word"
    offered = Counter(map(english.stem, itertools.chain(*vocabulary.words)))
    for stem, count in used.items():
        if count > max(1, offered[stem]):
            yield f"{stem!r} is said too often"


def _headers_not_said(words: Words, facts: Facts) -> Iterator[str]:
    """Each header is said in full, unless a word such as "in" before a city stands for it."""
    vocabulary = facts.vocabulary
    for pairing in words.pairings:
        at, measure = pairing.field.at, pairing.field.measure
        links = vocabulary.links(at) if measure.kind != "number" else set()
        before = words.keys(pairing.value.first - 3, pairing.value.first)
        matches = (vocabulary.matches(token.key).get(at) for token in words.tokens)
        said = {match.word for match in matches if match and match.strength >= SAME}
        is_linked = bool(links and (pairing.headers or links.intersection(before)))
        if not (pairing.field.is_key or is_linked or vocabulary.needed(at) <= said):
            yield f"{measure.name!r} is not said in full"


def _wrong_articles(words: Words) -> Iterator[str]:
    for at, (article, token) in enumerate(itertools.pairwise(words.tokens)):
        is_a_word = token.text.isalpha() and token.text.islower()
        is_an_article = article.key in ("a", "an") and words.is_free(at)
        if (
            is_an_article
            and is_a_word
            and grammar.with_article(token.text).split()[0] != article.key
        ):
            yield f"{token.text!r} has the wrong article"


def _mixes_verbs_and_nouns(words: Words) -> bool:
    """Returns whether a list is like "is in Peru, has 3 goals and a price of 4"."""
    items = [item for at in range(1, len(words.tokens)) if (item := _item_at(words, at))]
    neighbours = set(itertools.pairwise(items))
    if ((",", "verb"), ("and", "noun")) in neighbours:
        return True
    return ((",", "noun"), ("and", "verb")) in neighbours and words.key(0) not in ("in", "on")


def _item_at(words: Words, at: int) -> tuple[str, str] | None:
    """Returns the joint before a list's item that starts at a token, and how that item opens."""
    word, is_a_number = words.key(at), words.tokens[at].is_number
    is_inside_a_date = is_a_number and words.is_in_a_value(at) and words.is_in_a_value(at - 1)
    if words.key(at - 1) == "and" and words.is_free(at - 1):
        joint = "and"
    elif "," in words.gap(at) and word != "and" and not is_inside_a_date:
        joint = ","
    else:
        return None
    if word in (*COPULAS, "costs", "weighs") or grammar.is_participle(word):
        return joint, "verb"
    return joint, "noun" if word in ("a", "an") or is_a_number else "other"
