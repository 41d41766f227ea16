"""The sources and targets from which the copy LSTM learns to word briefs."""

import dataclasses
import zlib
from collections.abc import Iterator, Sequence

from d2t_jax.data.games.gold import Paragraph
from d2t_jax.data.numerals import count_in, ordinal
from d2t_jax.facts.game_facts import GameFacts
from d2t_jax.macro.brief_tokens import SLOTS, VARIANTS, brief_tokens, renumbered, renumbering
from d2t_jax.writing.games import slots
from d2t_jax.writing.games.excerpts import excerpts


def brief_pairs(
    facts: GameFacts, paragraph: Paragraph, brief_format: int, *, supported_only: bool
) -> Iterator[tuple[str, str]]:
    """Yields a source and a target for each excerpt of a human paragraph."""
    for text, brief in excerpts(facts, paragraph, supported_only=supported_only):
        source = brief_tokens(dataclasses.replace(brief, variant=_variant(text)), brief_format)
        names, target = renumbering(source), as_copied(text.split(), source)
        is_copyable = all(x in names for x in target if slots.NUMBERED.fullmatch(x))
        if is_copyable and {*names.values()} <= {*SLOTS}:
            yield " ".join(renumbered(source, names)), " ".join(renumbered(target, names))


def _variant(text: str) -> int:
    """Returns a number that follows from a text's first verb, or for half of all texts 0.

    The generator thus learns which verbs go with each variant, and the usual ones with none.
    """
    verb = next((word for word in text.split() if word.isalpha() and word.islower()), "")
    if zlib.crc32(text.encode()) % 2 == 0:
        return 0
    return 1 + zlib.crc32(verb.encode()) % VARIANTS


def as_copied(target: Sequence[str], source: Sequence[str]) -> list[str]:
    """Returns the target with each count and ordinal of the source as the source has it."""
    forms = {token: token for token in source}
    if "0" in forms:
        forms |= {"no": "0", "none": "0"}
    for slot in filter(None, map(slots.NUMBERED.fullmatch, source)):
        if slot[1] != "PLAYER":
            forms.setdefault(ordinal(int(slot[2])), slot[0])
    return [forms.get(count_in(token) or token, token) for token in target]
