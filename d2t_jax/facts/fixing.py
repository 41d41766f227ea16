"""Corrects the contradicted numbers and names of a text, and keeps each change that checks out."""

import functools
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from d2t_jax.corpora.numerals import NUMBER_WORDS, ORDINALS, TENS, ordinal
from d2t_jax.facts import grammar
from d2t_jax.facts.claims import Claim

Check = Callable[[str], Sequence[Claim]]
Names = Callable[[Claim], Sequence[str]]  # What a wrong name might be instead, in the same form.

_NEAR = 60  # In characters.
_UNITS = "|".join(NUMBER_WORDS[1:10])
_SPELLED = "|".join([rf"(?:{'|'.join(TENS)})(?:[- ](?:{_UNITS}))?", *NUMBER_WORDS, *ORDINALS])
_DIGITS = r"\d+ [12]/3|\d+(?:st|nd|rd|th)|\d+(?:,\d{3})*(?:\.\d+)?|\.\d+"
_NUMBER = re.compile(rf"(?<![\w.])(?:{_DIGITS}|{_SPELLED}|^an?$)(?!\w)", re.IGNORECASE)
_BOUND = re.compile(r"\b(?:than|least|most|over|under|nearly|almost|about|around|top\w+) \W?$")
_SMALL_WORD = re.compile(rf"\b(?:{'|'.join(NUMBER_WORDS[2:10])}) [a-z]")
_LARGE_WORD = re.compile(rf"(?<=[a-z,] )(?:{'|'.join([*NUMBER_WORDS[10:], *TENS])})\b")
# A number, shown as "#", that is a word of its sentence and no part of a score or a percentage.
_ALONE = re.compile(r"(?!of ).[a-z,] #(?: (?!percent|of |for |to )[a-z]|[,.] )")
_TAKES_AN = re.compile(r"8|eigh|eleven|1[18](?!\d)|[aeiu]", re.IGNORECASE)


class Change(NamedTuple):
    """Characters `start` up to `end` of the original text read `old`, and now read `new`."""

    start: int
    end: int
    old: str
    new: str
    about: str


class Fixed(NamedTuple):
    """A corrected text, with what changed and all of its claims as they now stand."""

    text: str
    changes: Sequence[Change]
    claims: Sequence[Claim]


def fix(text: str, check: Check, names: Names) -> Fixed:
    """Returns a text in which each contradicted number or name with one right value has that value.

    A change is kept only if the check then supports the new words, and finds no new fault.
    """
    check = functools.cache(check)
    wrong = [claim for claim in check(text) if claim.verdict == "contradicted"]
    made: list[tuple[Change, Claim]] = []
    for claim in wrong:
        changes = [change for change, _ in made]
        others = (Change(claim.start, claim.end, claim.text, x, claim.about) for x in names(claim))
        options = [*_numbers(text, claim), *others]
        if options and not (changes and options[0].start < changes[-1].end):
            faults = _faults(check(_applied(text, changes)))
            passing = [x for x in options if _holds(text, [*changes, x], check, faults)]
            made += [(passing[0], claim)] if len(passing) == 1 else []
    changes = [change for change, claim in made if not _hides_a_fault(text, claim, made, check)]
    fixed = _applied(text, changes)
    return Fixed(fixed, changes, check(fixed))


def _hides_a_fault(
    text: str, claim: Claim, made: Sequence[tuple[Change, Claim]], check: Check
) -> bool:
    """Returns whether words beside a corrected figure still disagree with the same cells.

    In "outscored them 35-13 in the fourth", it may be the quarter that is wrong.
    """
    left = (x for x in check(_applied(text, [x for x, _ in made])) if x.verdict == "contradicted")
    near = (x for x in left if 0 < claim.start - x.start < _NEAR and x.text != claim.text)
    return any({*claim.cells} < {*x.cells} for x in near)


def _faults(claims: Sequence[Claim]) -> int:
    return sum(claim.verdict == "contradicted" for claim in claims)


def _applied(text: str, changes: Sequence[Change]) -> str:
    for change in reversed(changes):
        text = text[: change.start] + change.new + text[change.end :]
    return text


def _holds(text: str, changes: Sequence[Change], check: Check, faults: int) -> bool:
    """Returns whether the last change leaves fewer contradictions, and no mark on its own words."""
    last = changes[-1]
    start = last.start + sum(len(x.new) - len(x.old) for x in changes[:-1])
    claims = check(_applied(text, changes))
    own = [x for x in claims if x.start < start + len(last.new) and start < x.end]
    is_backed = bool(own) or not _NUMBER.search(last.old)  # A name may be no claim of its own.
    return is_backed and all(x.verdict == "supported" for x in own) and _faults(claims) < faults


def _numbers(text: str, claim: Claim) -> Iterator[Change]:
    """Yields the change that gives a claim's numbers their right values, if it has as many."""
    said, right = ([*_NUMBER.finditer(x)] for x in (claim.text, claim.correct or ""))
    if not said or len(said) != len(right) or _BOUND.search(text[: claim.start][-20:]):
        return
    if len(said) > 1:  # A score, in which a text may put either side first.
        if re.fullmatch(r"\d+\W+\d+", claim.text) and re.fullmatch(r"\d+-\d+", claim.correct or ""):
            values = sorted(
                (x[0] for x in right), key=int, reverse=int(said[0][0]) > int(said[1][0])
            )
            new = claim.text[said[0].end() : said[1].start()].join(values)
            yield Change(claim.start, claim.end, claim.text, new, claim.about)
        return
    start, end = claim.start + said[0].start(), claim.start + said[0].end()
    if _value(right[0][0]) == 0 and re.match("-[a-z]", text[end:]):
        return  # There is no "zero-out single".
    new = _in_style(right[0][0], text, start, end)
    # The article before a number, and the noun after it, must still agree with it.
    if article := re.search(r"\b([Aa])n? $", text[:start][-4:]):
        agreed = f"{article[1]}{'n' * bool(_TAKES_AN.match(new))} "
        start, new = (
            (start - len(article[0]), agreed + new) if agreed != article[0] else (start, new)
        )
    was_one, is_one = _value(said[0][0]) == 1, _value(right[0][0]) == 1
    noun = re.match(r" ((?:[a-z\d]+-)?[A-Za-z]+)", text[end:])
    is_count = was_one != is_one and not _is_ordinal(said[0][0])
    if noun and is_count and (form := _inflected(noun[1], claim.about, is_one)):
        end, new = end + noun.end(), f"{new} {form}"
    yield Change(start, end, text[start:end], new, claim.about)


def _inflected(word: str, about: str, is_one: bool) -> str | None:
    """Returns the other number of a word that is a count's noun."""
    if is_one:
        return grammar.singular(word) if grammar.is_plural(word) else None
    return f"{word}s" if re.search(rf"\b{re.escape(word.split('-')[-1])}s\b", about) else None


def _is_ordinal(words: str) -> bool:
    return words.lower() in ORDINALS or bool(re.fullmatch(r"\d+[a-z]{2}", words))


def _value(words: str) -> int | None:
    """Returns the whole number that digits, words or an ordinal give."""
    if digits := re.fullmatch(r"([0-9]{1,9})(?:[a-z]{2})?", words):
        return int(digits[1])
    values = {x: n for n, x in enumerate(NUMBER_WORDS)} | TENS | {"a": 1, "an": 1}
    values |= {x: n for n, x in enumerate(ORDINALS, 1)}
    parts = re.split("[- ]", words.lower())
    return sum(values[x] for x in parts) if {*parts} <= values.keys() else None


def _in_style(right: str, text: str, start: int, end: int) -> str:
    """Returns a number in words or digits, as the text wrote the wrong one and writes its like."""
    old, value = text[start:end], _value(right)
    if value is None:
        return right
    is_word, was = old[0].isalpha(), _value(old) or 0
    if _is_ordinal(old):
        has_digits = not is_word and was < 10 and value < 10
        new = (
            f"{value}{({1: 'st', 2: 'nd', 3: 'rd'}).get(value, 'th')}"
            if has_digits
            else ordinal(value)
        )
    elif is_word:
        is_spelled = value < 10 or was >= 10 or old[0].isupper() or _LARGE_WORD.search(text)
        new = _spelled(value) if is_spelled else str(value)
    else:
        is_alone = _ALONE.match(f"{text[start - 3 : start]:>3}#{text[end : end + 12]} ")
        is_small = value < 10 <= was and is_alone and _SMALL_WORD.search(text)
        new = NUMBER_WORDS[value] if is_small else str(value)
    return new.capitalize() if old[0].isupper() else new


def _spelled(value: int) -> str:
    if value < len(NUMBER_WORDS) or value > 99:
        return NUMBER_WORDS[value] if value < 99 else str(value)
    tens = next(word for word, own in TENS.items() if own == value - value % 10)
    return f"{tens}-{NUMBER_WORDS[value % 10]}" if value % 10 else tens
