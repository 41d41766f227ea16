"""Tells text that its brief supports from text that it does not, and keeps the former.

The rules err towards refusing: a lost training sentence costs little, and a false one teaches
the generator to invent.
"""

import re
from collections.abc import Iterator, Sequence

from d2t_jax.facts.numbers import trace
from d2t_jax.facts.wording import wording_holds
from d2t_jax.plans.brief import Brief
from d2t_jax.plans.cells import Cell

# Asides that a true sentence reads as well without: the arena, a personal best, an injury.
_ASIDES = re.compile(
    r" (?:at|in|inside|from) (?:the )?(?:(?:[A-Z&][\w.-]*|of) ){0,4}"
    r"(?:Center|Centre|Arena|Garden|Fieldhouse|Palace|Forum|FedExForum|Hills)\b"
    r"|(?: an?| his| a new)? (?:season|career) (?:- )?(?:high|best)(?= \d)"
    r"| \( [a-z ]+ \)"
    r"|(?<=<DAY>) (?:afternoon|evening)"
)
_CLAUSE = re.compile(r" , (?=(?:which|while|as|but|and (?:he|they|it|is|has|the|was)|his|\w+ing) )")
_PLAIN_OPENING = re.compile(r"(?:<|He |They |The <)(?!.* , who )")


def split_sentences(tokens: Sequence[str]) -> Iterator[list[str]]:
    for sentence in re.split(r"(?<= [.!?]) ", " ".join(tokens)):
        if sentence:
            yield sentence.split()


def told(tokens: Sequence[str], brief: Brief) -> list[Cell]:
    """The cells that a paragraph states."""
    traced = (cells for sentence in split_sentences(tokens) for cells in trace(sentence, brief))
    return [cell for cells in traced for cell in cells]


def is_supported(tokens: Sequence[str], brief: Brief) -> bool:
    """Whether every sentence holds, and the paragraph states no cell twice."""
    stated = told(tokens, brief)
    holds = all(_holds(sentence, brief) for sentence in split_sentences(tokens))
    return holds and len(stated) == len(set(stated))


def supported_part(sentences: Sequence[Sequence[str]], brief: Brief) -> list[str]:
    """What the brief supports of a human paragraph. It is empty unless it states some cell."""
    kept: list[str] = []
    for index, sentence in enumerate(sentences):
        for version in _versions(sentence):
            if index and not kept:
                version = _as_opening(version, brief)
            opens = not kept and any(token in brief.slots for token in version)
            # Only a sentence that introduces its subject may go without a fact.
            worthwhile = opens or (bool(kept) and bool(told(version, brief)))
            if worthwhile and is_supported(kept + version, brief):
                kept += version
                break
    return kept if told(kept, brief) else []


def _holds(sentence: Sequence[str], brief: Brief) -> bool:
    return sentence[-1] == "." and wording_holds(sentence, brief) and all(trace(sentence, brief))


def _versions(sentence: Sequence[str]) -> Iterator[list[str]]:
    """The sentence without its asides, then without more and more of its closing clauses."""
    text = _ASIDES.sub("", " ".join(sentence))
    yield text.split()
    if _PLAIN_OPENING.match(text):
        for clause in reversed(list(_CLAUSE.finditer(text))):
            if re.search(r" \d+ ", text[: clause.end()]):
                yield [*text[: clause.start()].split(), "."]


def _as_opening(sentence: list[str], brief: Brief) -> list[str]:
    """A later sentence, mended to stand first now that those before it are gone."""
    if sentence[:1] == ["He"] and len(brief.players) == 1:
        sentence = [brief.slot(brief.players[0]), *sentence[1:]]
    elif sentence[:1] == ["They"] and len(brief.entities) == len(brief.teams) == 1:
        sentence = ["The", brief.slot(brief.teams[0]), *sentence[1:]]
    return [token for token in sentence if token != "also"]
