"""Whether a sentence joins its values and headers in a way that is right for any table.

A sentence can have only true values and still make no sense: "Ada is the department of Sales".
So a guarded text may use few words of its own, in the constructions that this module accepts.
"""

import itertools
import re
from collections import Counter
from collections.abc import Iterator

from d2t_jax.facts import english, grammar
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.reader.findings import Findings
from d2t_jax.facts.reader.tables.mentions import CellMention, Cue, Phrase, Quantity, Selector
from d2t_jax.facts.reader.tables.sentence import TableSentence
from d2t_jax.facts.tokens import keys_of
from d2t_jax.facts.vocabulary import SAME
from d2t_jax.facts.writer import Brief

_COPULAS, _ARTICLES = ("is", "was", "are", "were"), ("a", "an", "the")
_TYING = english.NEUTRAL | english.FUNCTION_WORDS


def banned_pronouns(brief: Brief) -> frozenset[str]:
    """Returns the pronouns that a brief's text may not use.

    No table gives a gender, and "it" is for a thing: not for a date, or what may be a person.
    """
    measures = [brief.source.measures[fact.measure] for fact in brief.subject]
    names = [keys_of(measure.name) for measure in measures if measure.kind != "date"]
    nouns = [[x for x in words if x not in english.WORDS["optional"]] for words in names]
    is_thing = bool(nouns) and all(x and x[-1] not in english.WORDS["people"] for x in nouns)
    return english.WORDS["pronouns"] - {"it", "its"} if is_thing else english.WORDS["pronouns"]


def faults_of_wording(text: str, found: Findings, facts: Facts, brief: Brief) -> Iterator[str]:
    """Yields each fault of a text. `facts` has the brief's cells alone, its subject's first."""
    if len(found.sentences) != 1 or not re.search(r"[.!?]\"?$", text):
        yield "it is not one whole sentence"
        return
    if (text.count('"') - sum(fact.text.count('"') for fact in brief.facts)) % 2:
        yield "a quotation mark is unpaired"
    (sentence,) = found.sentences
    yield from _of_words(sentence, found, facts, brief)
    yield from _of_headers(sentence, facts)
    yield from _of_grammar(sentence)
    values: list[tuple[CellMention, int]] = [(x, min(x.options)) for x in sentence.all(Selector)]
    values += [(x, x.measures[0]) for x in sentence.all(Quantity) if x.measures]
    for value, measure in values:
        if measure not in facts.keys and not _is_well_joined(value, measure, sentence, facts):
            yield f"{facts.measures[measure].name!r} is oddly joined to its value"


def _of_words(
    sentence: TableSentence, found: Findings, facts: Facts, brief: Brief
) -> Iterator[str]:
    """Yields the faults of the words that are neither a value nor a header."""
    allowed = {word for words in facts.vocabulary.words for word in words}
    allowed |= english.NEGATIONS | {"yes"} if facts.of_kind("flag") else set()
    yield from (
        f"{x!r} is not in the brief" for x in found.leftovers if keys_of(x)[0] not in allowed
    )
    words = [token.key * free for token, free in zip(sentence.tokens, sentence.free(), strict=True)]
    yield from (f"{x!r} is the wrong pronoun" for x in banned_pronouns(brief).intersection(words))
    yield from (f"{x!r} is doubled" for x, y in itertools.pairwise(words) if x and x == y)
    ends = {
        x.last for x in sentence.all(Selector) if x.first < 2 and x.options.keys() <= {*facts.keys}
    }
    if any(
        "," in sentence.gap(at) and sentence.key(at) in (*_COPULAS, "has", "had") for at in ends
    ):
        yield "a comma parts the subject from its verb"
    for cue in sentence.all(Cue):
        if sentence.key(cue.first) not in {*allowed, *keys_of(facts.title), "total"} and not any(
            x.first <= cue.first < x.last for x in sentence.all(Phrase)
        ):
            yield f"{sentence.key(cue.first)!r} compares"
    yield from ("a figure is hedged" for x in sentence.all(Quantity) if x.hedge)
    values = Counter(
        tuple(sentence.keys(part.first, part.last))
        for x in sentence.all(Selector)
        for part in x.parts or [x]
    )
    offered = Counter(keys_of(fact.text) for fact in (*brief.subject, *brief.facts))
    yield from ("a value is repeated" for x, count in values.items() if count > max(1, offered[x]))


def _of_grammar(sentence: TableSentence) -> Iterator[str]:
    """Yields a wrong "a" or "an", and a list that mixes verbs with nouns."""
    free, inside = sentence.free(), sentence.free(Phrase)
    for at, (article, token) in enumerate(itertools.pairwise(sentence.tokens)):
        is_word = token.text.isalpha() and token.text.islower()
        if (
            free[at]
            and article.key in ("a", "an")
            and is_word
            and not grammar.with_article(token.text).startswith(f"{article.key} ")
        ):
            yield f"{token.text!r} has the wrong article"
    # Each later item of a list is noted as its joint, then V for a verb or N for a noun.
    items = ""
    for at in range(1, len(free)):
        is_and = sentence.key(at - 1) == "and" and free[at - 1]
        is_comma = (
            "," in sentence.gap(at)
            and sentence.key(at) != "and"
            and (inside[at] or inside[at - 1] or not sentence.tokens[at].is_number)
        )
        if is_and or is_comma:
            word = sentence.key(at)
            is_verb = word in _COPULAS or grammar.is_participle(word) or word in ("costs", "weighs")
            is_noun = word in ("a", "an") or sentence.tokens[at].is_number
            items += ",&"[is_and] + ("V" if is_verb else "N" if is_noun else "?")
    if ",V&N" in items or (",N&V" in items and not {"in", "on"} & {sentence.key(0)}):
        yield "a list mixes verbs and nouns"


def _of_headers(sentence: TableSentence, facts: Facts) -> Iterator[str]:
    """Yields the faults in how a text says its headers.

    Each header is said in its own words, in full, and no more often than the brief has it.
    """
    vocabulary, title, used = facts.vocabulary, {*keys_of(facts.title)}, Counter[str]()
    for phrase in sentence.all(Phrase):
        for at in range(phrase.first, phrase.last):
            if (key := sentence.key(at)) not in _TYING and key not in title:
                used[english.stem(key)] += 1
                if (
                    max((x[at].strength for x in phrase.matches.values() if at in x), default=1)
                    < SAME
                ):
                    yield f"{key!r} is not the header's word"
    offered = Counter(english.stem(word) for words in vocabulary.words for word in words)
    yield from (
        f"{x!r} is said too often" for x, count in used.items() if count > max(1, offered[x])
    )
    for at, measure in enumerate(facts.measures):
        matches = (vocabulary.matches(token.key).get(at) for token in sentence.tokens)
        said = {match.word for match in matches if match and match.strength >= SAME}
        is_linked = measure.kind != "number" and vocabulary.links(at)
        if not (at in facts.keys or is_linked or vocabulary.needed(at) <= said):
            yield f"{measure.name!r} is not said in full"


def _is_well_joined(
    value: CellMention, measure: int, sentence: TableSentence, facts: Facts
) -> bool:
    own, label = facts.measures[measure], facts.measures[measure].name
    headers = [x for x in sentence.all(Phrase) if x.owner is value and measure in x.matches]
    if own.kind == "flag":
        return _is_flag_well_joined(headers, label, sentence)
    if not headers:
        # A place stands with the subject, since "is 24 in Kenya" would say something else.
        before = sentence.keys(value.first - 3, value.first)
        is_late = any(x.first < value.first for x in sentence.all(Quantity))
        return (
            own.kind != "text"
            or not is_late
            or bool({*_COPULAS, "a", "an", "from", "to", "by"} & {*before})
        )
    if any(_is_used_as_noun(x, label, sentence) for x in headers):
        return False
    if own.kind == "text" and any(_is_entangled(x, value, sentence) for x in headers):
        return False
    header = min(headers, key=lambda x: min(abs(x.first - value.last), abs(value.first - x.last)))
    if header.first >= value.last:
        return _may_precede(value, header, measure, sentence, facts)
    between = sentence.free_keys(header.last, value.first)
    if (
        between == ["of"]
        and grammar.is_plural(label)
        and sentence.key(header.first - 1) in ("a", "an")
    ):
        return "number" in label or "total" in label  # "A visitor of 900".
    opening = [x for x in sentence.keys(header.first - 2, header.first) if x not in _ARTICLES][-1:]
    if between[-1:] == ["of"] and opening and opening[0] in _COPULAS:
        return False  # "Ada is the department of Sales".
    return (
        own.kind != "number"
        or between[-1:] not in (["as"], ["at"], ["in"], ["for"], ["with"])
        or len(between) > 1
        or label.split()[-1] == between[-1]
    )


def _is_used_as_noun(header: Phrase, label: str, sentence: TableSentence) -> bool:
    """Returns whether a header that is no noun stands as one, as in "the released is 2018"."""
    words = label.split()
    is_verb = grammar.is_participle(words[-1]) and (
        len(words) == 1 or words[0] in ("first", "last")
    )
    is_said = sentence.key(header.last - 1) == words[-1]
    is_named = (
        sentence.key(header.first - 1) in (*_ARTICLES, "its") or sentence.key(header.last) == "of"
    )
    return is_said and is_named and (is_verb or words[0] in ("in", "on", "at"))


def _is_entangled(header: Phrase, value: CellMention, sentence: TableSentence) -> bool:
    """Returns whether a header stands as another value's, as in "Tor as its sport style"."""
    others = [x for x in sentence.all(Selector) if x is not value]
    joints = {x.first for x in others} & {header.last} | {x.last for x in others} & {header.first}
    is_touching = any(not sentence.gap(at).strip() for at in joints)
    is_owned = sentence.keys(value.first - 2, value.first) == ["as", "its"]
    word = sentence.key(header.first)
    is_bare = sentence.key(header.first - 1) in _COPULAS and not grammar.is_participle(word)
    return is_touching or is_owned or is_bare


def _may_precede(
    value: CellMention, header: Phrase, measure: int, sentence: TableSentence, facts: Facts
) -> bool:
    """Returns whether a value may come first: "3 goals" may, but not "58 science"."""
    own = facts.measures[measure]
    if header.first > value.last:
        return True
    if isinstance(value, Quantity):
        is_count = grammar.is_plural(own.name) or own.name.startswith("number of")
        is_other_word = sentence.key(header.first) not in facts.vocabulary.words[measure]
        return (
            bool(value.unit)
            or is_count
            or is_other_word
            or grammar.is_participle(sentence.key(header.first))
        )
    # A row is "in the Sales department", but not "a Drama genre" or "from the Cedar codename".
    opening = sentence.key(value.first - 1 - (sentence.key(value.first - 1) in _ARTICLES))
    noun = sentence.key(header.last - 1)
    if opening in english.PLACES:
        return noun in english.PLACES[opening]
    if opening in ("to", "from", "for", "of"):
        return noun in english.PLACES["in"] | english.PLACES["at"]
    # Nor may a value take the subject's place: "In Peru, the East region has 5".
    return opening not in _COPULAS and sentence.key(header.last) not in (*_COPULAS, "has", "had")


def _is_flag_well_joined(headers: list[Phrase], label: str, sentence: TableSentence) -> bool:
    """Returns whether a yes-or-no value is said simply, as in "is open" or "has a garage"."""
    if not headers:
        return False
    first, last = min(x.first for x in headers), max(x.last for x in headers)
    before, after = sentence.keys(first - 3, first), sentence.keys(last, last + 3)
    if {"yes", "no"} & {*after[1:]}:
        return "its" not in before and not grammar.is_state(label)
    is_closed = not after or after[0] in ("and", "with") or "," in sentence.gap(last)
    is_had = bool({"has", "have", "had", "with", "without", "no"} & {*before}) or label.startswith(
        "has "
    )
    is_state = grammar.is_state(label) or grammar.is_participle(label.split()[-1])
    is_noun = bool({"a", "an"} & {*before}) or is_had
    return is_closed and ("no" not in before if grammar.is_state(label) else is_state or is_noun)
