"""Whether a writer's phrase for a column, such as "seats {value} people", may serve every row."""

import re
from collections.abc import Iterator

from d2t_jax.facts import english, grammar
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.tokens import keys_of
from d2t_jax.writing.guard import tables
from d2t_jax.writing.writer import Brief

# They place a row without saying what it does there.
_PLACING = frozenset(["based", "located"])
_UNFINISHED = english.FUNCTION_WORDS - {"up", "out", "in"}  # A row may have "signed up".
_MOST_NEIGHBOURS = 30


def faults_of_phrase(phrase: str, sentence: str, brief: Brief) -> Iterator[str]:
    """Yields each fault of a phrase. `sentence` is what it makes of the brief's one cell."""
    bare = phrase.replace("{value}", " ")
    words = keys_of(bare)
    if (
        not re.match(r"[a-z]+\b", phrase)
        or not _is_a_finite_verb(words[0])
        or words[1:2] == ("by",)
    ):
        yield "it does not open with a verb"
    if phrase.rpartition(" ")[2] in _UNFINISHED:
        yield "it breaks off"
    if re.search(r"[^\w\s'-]", bare):
        yield "it has punctuation"
    if not english.WORDS["pronouns"].isdisjoint(words):
        yield "it has a pronoun"
    stems = [english.stem(word) for word in words if word not in english.FUNCTION_WORDS]
    if len(set(stems)) < len(stems):
        yield "a word is repeated"
    yield from _invented_relations(words, brief)
    yield from tables.faults_of_reading(sentence, brief, _neighbours(brief))


def _neighbours(brief: Brief) -> list[Fact]:
    """Returns the row's other filled cells, or the nearest ones of a very wide row."""
    (fact,), source = brief.facts, brief.source
    row, own = fact.subjects[0], {x.measure for x in (*brief.subject, fact)}
    others = [at for at, x in enumerate(source.columns) if at not in own and x.texts[row]]
    others.sort(key=lambda at: abs(at - fact.measure))
    return [source.cell(row, at) for at in others[:_MOST_NEIGHBOURS]]


def _is_a_finite_verb(word: str) -> bool:
    is_a_verb = not grammar.word_classes(word).isdisjoint(["VERB", "AUX"])
    return word == "can" or (is_a_verb and not word.endswith("ing"))


def _invented_relations(words: tuple[str, ...], brief: Brief) -> Iterator[str]:
    """A phrase that leaves its header out may not put another relation in its place.

    The check would find an address in "works at 4 Mill Lane", but the table does not say "works".
    """
    (fact,), source = brief.facts, brief.source
    if any(fact.measure in source.vocabulary.matches(word) for word in words):
        return
    row_words = keys_of(" ".join([source.schema.row_noun, *map(brief.label, brief.subject)]))
    for word in words:
        if word not in english.FUNCTION_WORDS | _PLACING and word not in row_words:
            yield f"{word!r} is not what the header says"
