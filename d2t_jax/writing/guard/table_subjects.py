"""Whether a sentence keeps a row's subject and its properties the right way round.

From the river Ember of Alder Bridge, neither "Alder Bridge is a river" nor "The river of Ember is
Alder Bridge" follows, although each has only the row's own words.
"""

from collections.abc import Iterator

from d2t_jax.checking.patterns.tables.clause import Pairing
from d2t_jax.checking.patterns.tables.phrase import Phrase
from d2t_jax.facts import grammar
from d2t_jax.facts.fact import Facts
from d2t_jax.writing.guard.table_words import ARTICLES, COPULAS, Stretch, Words, stretches_of

_PREPOSITIONS = ("of", "by", "in", "on", "at", "to", "for", "from", "with")


def faults_of_direction(words: Words, facts: Facts) -> Iterator[str]:
    """Yields each property that a text takes for its subject's kind, or tells in reverse."""
    subjects = [x for x in words.values if any(field.is_key for field in x.names)]
    for pairing in words.pairings:
        measure = pairing.field.measure
        if pairing.field.is_key or measure.kind == "flag":
            continue
        headers = stretches_of(x for x in pairing.headers if x.headers)
        if any(_names_the_subject(x, pairing, subjects, words) for x in headers):
            yield f"the subject is called a {measure.name!r}"
        if measure.kind != "text":
            continue
        is_swapped = any(_is_swapped(pairing, x, words) for x in subjects)
        if is_swapped or any(_is_made_passive(x, pairing, words, facts) for x in headers):
            yield f"{measure.name!r} is told in reverse"


def _names_the_subject(
    header: Stretch, pairing: Pairing, subjects: list[Phrase], words: Words
) -> bool:
    """Returns whether a header stands as in "Alder is a river" or "Alder, a river"."""
    article = header.first - 1
    if words.key(article) not in ARTICLES or _is_a_relation(pairing):
        return False
    if words.key(article - 1) in COPULAS:
        return pairing.value.last != article - 1  # "Ember is the river of Alder" is right.
    is_beside = any(x.last == article and words.key(x.first - 1) in ("", "the") for x in subjects)
    return is_beside and "," in words.gap(article) and words.key(article) != "the"


def _is_a_relation(pairing: Pairing) -> bool:
    """Returns whether a header, such as "member of", says what the subject is to the value."""
    return pairing.field.measure.name.split()[-1] in _PREPOSITIONS


def _is_swapped(pairing: Pairing, subject: Phrase, words: Words) -> bool:
    """Returns whether a value has its subject's place, as in "Peru is in Alder"."""
    value = pairing.value
    if subject.first < value.last:
        return False
    between = [x for x in words.keys(value.last, subject.first) if x not in ARTICLES]
    if not between:
        return False
    if between[0] in (*COPULAS, "has", "had"):
        is_its_property = between[0] in COPULAS and len(between) > 2 and between[-1] == "of"
        is_a_verb = any(map(grammar.is_participle, between[1:]))
        return not is_its_property or is_a_verb or _is_a_relation(pairing)
    return between[0] == "s" or between[-1] in COPULAS


def _is_made_passive(header: Stretch, pairing: Pairing, words: Words, facts: Facts) -> bool:
    """Returns whether a "by" that the header lacks makes the value its agent: "crossed by"."""
    is_its_own = "by" in pairing.field.measure.name.split()
    if is_its_own or "by" in facts.vocabulary.links(pairing.field.at):
        return False
    return (
        header.first < pairing.value.first
        and "by" in words.keys(header.first, pairing.value.first)[-2:]
    )
