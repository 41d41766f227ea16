"""The small pieces of English that fixed sentences are made of, and a guard looks for."""

import functools
import re
from collections.abc import Sequence

from pluralizer import Pluralizer

from d2t_jax.facts import english

_MASS_PLURALS = ("sales", "earnings", "savings", "takings", "proceeds", "emissions", "expenses")
_NOT_PLURAL = (
    "ss",
    "us",
    "is",
    "gas",
    "lens",
    "news",
    "series",
    "species",
    "ics",
    "alias",
    "maths",
)
_NOUNS = Pluralizer()
_NOUNS.add_uncountable_rule("species")
_NOUNS.add_irregular_rule("virus", "viruses")
_NOUNS.add_irregular_rule("cache", "caches")


def listed(parts: Sequence[str]) -> str:
    """Returns "a, b and c". A comma precedes the "and" where the parts have one of their own."""
    comma = "," if any(" and " in part for part in parts) else ""
    return f"{', '.join(parts[:-1])}{comma} and {parts[-1]}" if len(parts) > 1 else "".join(parts)


def some_of(items: Sequence[str], most: int = 12) -> str:
    """Returns a list of some items, which ends in a count of the others if they are many."""
    if len(items) <= most:
        return listed(items)
    return listed([*items[: most - 1], f"{len(items) - most + 1:,} more"])


def counted(count: int, noun: str) -> str:
    """Returns "1 run" or "2 runs"."""
    return f"{count} {noun}" if count == 1 else f"{count} {plural(noun)}"


def counted_as(number: str, label: str) -> str:
    """Returns "1 unit sold" or "2 units sold", from a label in the plural."""
    return f"{number} {singular(label) if number == '1' else label}"


def capitalised(text: str) -> str:
    """Returns the text with a capital, unless it opens with a name such as "iPhone" or "pH"."""
    return text[0].upper() + text[1:] if text.split()[0].islower() else text


def closed(text: str) -> str:
    return text if re.search(r"[.!?]\"?$", text) else f"{text}."


def with_article(noun: str) -> str:
    """Returns "a price", "an hour", "an MP" or "an 18-hole course"."""
    first = noun.split()[0].strip('"')
    if first[:1].isdecimal():
        has_a_vowel = re.match(r"8|1[18](?:,\d{3})*(?![\d,])", first) is not None
    elif (first.isupper() and len(first) < 5) or len(first.split("-")[0]) == 1:
        has_a_vowel = first[0].upper() in "AEFHILMNORSX"
    else:
        has_a_vowel = re.match(r"(?i)(?!uni|us[aeu]|ut|eu|one)[aeiou]|hour|hono", first) is not None
    return f"{'an' if has_a_vowel else 'a'} {noun}"


def is_participle(word: str) -> bool:
    return word in english.WORDS["participles"] or bool(re.fullmatch(r"[a-z]{2,}[^e\W]ed", word))


def is_state(label: str) -> bool:
    """Returns whether a row can be what a header says: "open", "in stock" or "insured"."""
    first = label.split()[0]
    is_adjective = (
        first.endswith(("able", "ible", "ive", "ous", "ic", "al", "ing", "ant", "ent", "less"))
        and " " not in label
    )
    return (
        is_participle(first)
        or is_adjective
        or first in english.WORDS["states"]
        or label.endswith(("free", "friendly"))
    )


@functools.lru_cache(4096)
def head_noun(label: str) -> str:
    """Returns the word that decides a label's number: "units" in "units sold per day"."""
    words = label.split()
    for at, word in enumerate(words):
        if at and word in english.WORDS["prepositions"]:
            words = words[:at]
            break
    return next((word for word in reversed(words) if not is_participle(word)), words[0])


def is_plural(label: str) -> bool:
    noun = head_noun(label)
    is_regular = (
        noun.islower() and noun.endswith("s") and len(noun) > 3 and not noun.endswith(_NOT_PLURAL)
    )
    return is_regular or noun in ("people", "children", "men", "women", "staff")


def is_counted(label: str) -> bool:
    """Returns whether a number can stand before the label, as in "12 goals"."""
    return is_plural(label) and head_noun(label) not in _MASS_PLURALS


@functools.lru_cache(4096)
def plural(noun: str) -> str:
    """Returns a noun's plural. Of several words, the last is changed: "weather stations"."""
    rest, space, last = noun.rpartition(" ")
    if last.isupper():
        return f"{noun}s"
    return rest + space + _NOUNS.plural(last)


@functools.lru_cache(4096)
def singular(label: str) -> str:
    """Returns a label for one of its things: "unit sold" for "units sold"."""
    noun = head_noun(label)
    return label.replace(noun, _NOUNS.singular(noun), 1)


@functools.lru_cache(4096)
def word_classes(word: str) -> frozenset[str]:
    """Returns what a dictionary says that a word can be, such as "NOUN" and "ADJ", if anything."""
    import lemminflect  # Its dictionary takes a fifth of a second to load, and a check needs none.

    if any(singular(word) in english.WORDS[x] for x in ("nouns", "quantities", "uncounted")):
        return frozenset(["NOUN"])
    return frozenset(lemminflect.getAllLemmas(word) or lemminflect.getAllLemmas(singular(word)))


def infinitive(verb: str) -> str:
    """Returns "survive" for "survived"."""
    import lemminflect

    return str(lemminflect.getAllLemmas(verb).get("VERB", [verb])[0])


def is_mass(noun: str) -> bool:
    """Returns whether a noun can open a sentence with no article, as "revenue" can."""
    head = head_noun(noun)
    if any(head in english.WORDS[name] for name in ("uncounted", "substances", "bare")):
        return True
    return head.endswith(("ction", "ment", "ity", "ancy"))


def be(*, is_plural: bool, is_past: bool) -> str:
    if is_past:
        return "were" if is_plural else "was"
    return "are" if is_plural else "is"


def have(*, is_plural: bool, is_past: bool) -> str:
    if is_past:
        return "had"
    return "have" if is_plural else "has"


def when(date: str) -> str:
    """Returns "on January 2, 2012" or "in 2012"."""
    has_a_day = re.match(r"[A-Z][a-z]+ \d\d?,", date) is not None
    return f"{'on' if has_a_day else 'in'} {date}"


def denied(predicate: str) -> str:
    """Returns "is not open" for "is open", and "does not sell fish" for "sells fish"."""
    verb, _, rest = predicate.partition(" ")
    first = rest.partition(" ")[0]
    is_perfect = verb in ("has", "had") and (first == "been" or is_participle(rest))
    if verb in ("is", "was", "can", "will") or is_perfect:
        return f"{verb} not {rest}".replace("can not", "cannot")
    helper = "does" if verb.endswith("s") else "did"
    return f"{helper} not {infinitive(verb)} {rest}".strip()
