"""Whether a value is joined to its header in a way that is right for any table."""

from collections.abc import Sequence

from d2t_jax.checking.patterns.tables.clause import Pairing
from d2t_jax.checking.patterns.tables.phrase import Phrase
from d2t_jax.facts import english, grammar
from d2t_jax.facts.fact import Facts
from d2t_jax.writing.guard.table_words import ARTICLES, COPULAS, Stretch, Words, stretches_of


def is_well_joined(pairing: Pairing, words: Words, facts: Facts) -> bool:
    """Returns whether the words around a value and its header make sense, whatever both are."""
    value, measure = pairing.value, pairing.field.measure
    headers = stretches_of(x for x in pairing.headers if x.headers)
    if measure.kind == "flag":
        return bool(headers) and _is_a_plain_flag(headers, measure.name, words)
    if not headers:
        return measure.kind != "text" or _stands_with_the_subject(value, words)
    if any(_is_misused_as_a_noun(x, measure.name, words) for x in headers):
        return False
    if measure.kind == "text" and any(_is_entangled(x, value, words) for x in headers):
        return False
    header = min(headers, key=lambda x: min(abs(x.first - value.last), abs(value.first - x.last)))
    if header.first < value.last:
        return _may_follow(pairing, header, words)
    if header.first > value.last:
        return True
    if measure.kind == "number":
        return _number_may_precede(pairing, words.key(header.first), facts)
    return _name_may_precede(value, header, words)


def _stands_with_the_subject(value: Phrase, words: Words) -> bool:
    """A place without its header comes early, since "is 24 in Kenya" says something else."""
    is_late = any(x.kind == "number" and x.first < value.first for x in words.values)
    before = words.keys(value.first - 3, value.first)
    return not is_late or not {*COPULAS, "a", "an", "from", "to", "by"}.isdisjoint(before)


def _is_misused_as_a_noun(header: Stretch, label: str, words: Words) -> bool:
    """Returns whether a header that is no noun stands as one, as in "the released is 2018"."""
    own = label.split()
    is_a_verb = grammar.is_participle(own[-1]) and (len(own) == 1 or own[0] in ("first", "last"))
    is_no_noun = is_a_verb or own[0] in ("in", "on", "at")
    has_an_article = words.key(header.first - 1) in (*ARTICLES, "its")
    stands_as_a_noun = has_an_article or words.key(header.last) == "of"
    return is_no_noun and stands_as_a_noun and words.key(header.last - 1) == own[-1]


def _is_entangled(header: Stretch, value: Phrase, words: Words) -> bool:
    """Returns whether a header stands as another value's, as in "Tor as its sport style"."""
    for other in words.values:
        if other is value or other.kind == "number":
            continue
        if other.first == header.last and not words.gap(other.first).strip():
            return True
        if other.last == header.first and not words.gap(other.last).strip():
            return True
    if words.keys(value.first - 2, value.first) == ["as", "its"]:
        return True
    follows_a_copula = words.key(header.first - 1) in COPULAS
    return follows_a_copula and not grammar.is_participle(words.key(header.first))


def _may_follow(pairing: Pairing, header: Stretch, words: Words) -> bool:
    """Returns whether a value may come after its header, with the words that stand between."""
    label = pairing.field.measure.name
    between = words.free_keys(header.last, pairing.value.first)
    is_one_of_many = grammar.is_plural(label) and words.key(header.first - 1) in ("a", "an")
    if between == ["of"] and is_one_of_many:
        return "number" in label or "total" in label  # Not "a visitor of 900".
    opening = [x for x in words.keys(header.first - 2, header.first) if x not in ARTICLES]
    if between[-1:] == ["of"] and opening and opening[-1] in COPULAS:
        return False  # As in "Ada is the department of Sales".
    if pairing.field.kind == "number" and len(between) == 1:
        return between[0] not in ("as", "at", "in", "for", "with") or label.endswith(between[0])
    return True


def _number_may_precede(pairing: Pairing, word: str, facts: Facts) -> bool:
    """Returns whether a number may stand just before a word: "3 goals", but not "58 science"."""
    label = pairing.field.measure.name
    is_a_count = grammar.is_plural(label) or label.startswith("number of")
    is_a_synonym = word not in facts.vocabulary.words[pairing.field.at]
    has_a_unit = pairing.value.unit is not None
    return has_a_unit or is_a_count or is_a_synonym or grammar.is_participle(word)


def _name_may_precede(value: Phrase, header: Stretch, words: Words) -> bool:
    """A row is "in the Sales department", but not "a Drama genre" or "from the Cedar codename"."""
    opening, noun = words.key(value.first - 1), words.key(header.last - 1)
    if opening in ARTICLES:
        opening = words.key(value.first - 2)
    if opening in english.PLACES:
        return noun in english.PLACES[opening]
    if opening in ("to", "from", "for", "of"):
        return noun in english.PLACES["in"] | english.PLACES["at"]
    # Nor may a value take the subject's place, as in "In Peru, the East region has 5".
    return opening not in COPULAS and words.key(header.last) not in (*COPULAS, "has", "had")


def _is_a_plain_flag(headers: Sequence[Stretch], label: str, words: Words) -> bool:
    """Returns whether a yes-or-no value is said simply, as in "is open" or "has a garage"."""
    first, last = headers[0].first, headers[-1].last
    before, after = set(words.keys(first - 3, first)), words.keys(last, last + 3)
    if {"yes", "no"}.intersection(after[1:]):
        return "its" not in before and not grammar.is_state(label)
    if after and after[0] not in ("and", "with") and "," not in words.gap(last):
        return False
    if grammar.is_state(label):
        return "no" not in before
    is_had = not before.isdisjoint(["has", "have", "had", "with", "without", "no", "a", "an"])
    return is_had or label.startswith("has ") or grammar.is_participle(label.split()[-1])
