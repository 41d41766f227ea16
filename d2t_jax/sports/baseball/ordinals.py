"""Finds the ordinals of a summary that name innings (section 3.2)."""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from d2t_jax.data.games.gold import Judge, Sentence
from d2t_jax.data.numerals import ORDINALS

_ORDINAL = re.compile(rf"(?:({'|'.join(ORDINALS)})|([1-9][0-9]?)(?:st|nd|rd|th))(-inning)?")
_LAST_GUESSED = 20  # A bare "30th" counts homers or saves, never innings.
# An ordinal before one of these modifies no noun, and so may stand for an inning.
_FUNCTION_WORDS = frozenset(
    """
    . , ; : -- a about after against all an and are as at because before but by during for from had
    has have he him his if in into is it its of off on once only or out over so than that the their
    then they this through to too until up was were when where which while who with
    """.split()  # noqa: SIM905
)
_SURE = re.compile(r"\b[Ii]n the(?: (?:top|bottom)(?: half)? of the)?$")
_LIKELY = re.compile(
    r"(?<!and )(?<!was )(?<!for )\b(?:the|a|an)(?: [A-Z]\S+)?$|- run$"
    r"|\b(?:perfect|scoreless|hitless|shaky|1 - 2 - 3"
    r"|(?:the|an?) (?:\w+th|first|second|third) and)$"
)


class Ordinal(NamedTuple):
    """`context` is what a judge must be asked. It is empty where the patterns are sure."""

    paragraph: int
    sentence: int
    position: int
    number: int
    context: str


def is_sure(context: str) -> bool:
    """Whether the words before a text's last, bare ordinal settle that it names an inning."""
    return bool(_SURE.search(context.rpartition(" ")[0][-40:]))


def by_rule(contexts: Sequence[str]) -> list[bool]:
    """A judge that needs no model: a base takes no article, as in "stole second"."""
    return [bool(_LIKELY.search(context.rpartition(" ")[0][-40:])) for context in contexts]


def ordinals(paragraphs: Sequence[Sequence[Sentence]]) -> Iterator[Ordinal]:
    """Those that name an inning, or may."""
    before: list[str] = []
    for index, paragraph in enumerate(paragraphs):
        seen: list[str] = []
        for place, sentence in enumerate(paragraph):
            for position, token in enumerate(sentence.tokens):
                seen.append(token)
                if not (match := _ORDINAL.fullmatch(token)):
                    continue
                number = ORDINALS.index(match[1]) + 1 if match[1] else int(match[2])
                after = sentence.tokens[position + 1 : position + 3] or (".",)
                if match[3] or after[0] in ("inning", "innings") or after == ("-", "inning"):
                    yield Ordinal(index, place, position, number, "")
                elif after[0] in _FUNCTION_WORDS and number <= _LAST_GUESSED:
                    context = " ".join(before + seen)
                    yield Ordinal(
                        index, place, position, number, "" if is_sure(context) else context
                    )
        before = seen


def with_innings(texts: Sequence[list[list[Sentence]]], judge: Judge) -> None:
    """Marks the innings in each text's paragraphs. The judge is asked once, about all of them."""
    found = [(text, ordinal) for text in texts for ordinal in ordinals(text)]
    asked = list(dict.fromkeys(ordinal.context for _, ordinal in found if ordinal.context))
    answers = dict(zip(asked, judge(asked) if asked else (), strict=True))
    for text, (paragraph, place, position, number, context) in found:
        if not context or answers[context]:
            old = text[paragraph][place]
            innings = (*old.innings, (position, number))
            text[paragraph][place] = dataclasses.replace(old, innings=innings)
