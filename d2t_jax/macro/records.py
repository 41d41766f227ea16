"""What the builders store of a game. It loads no JAX, so that workers start quickly."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from d2t_jax.corpora.game import Game
from d2t_jax.macro.examples import Encoding, generator_pairs, planner_input
from d2t_jax.plans.candidates import as_candidates
from d2t_jax.plans.gold import Paragraph
from d2t_jax.sports import corpus_of

SEPARATOR = "<P>"  # Between the units of a planner's input.


def records(
    aligned: Iterable[tuple[Game, Sequence[Paragraph], Sequence[Paragraph]]], encoding: Encoding
) -> list[dict[str, Any]]:
    """Returns a record for each game. Its `pointers` count the choices from 0."""
    return [_record(*each, encoding) for each in aligned]


def _record(
    game: Game, plain: Sequence[Paragraph], paragraphs: Sequence[Paragraph], encoding: Encoding
) -> dict[str, Any]:
    """Returns one game's record.

    `plain` are the paragraphs of `d2t plan --gold`, whatever the encoding makes for training.
    """
    corpus = corpus_of(game)
    plan = [labels for labels in corpus.plan(paragraphs) if labels or not encoding.by_paragraph]
    enumerated = corpus.candidates(game)
    learned = as_candidates(plan, enumerated) if encoding.enumerated_only else plan
    choices = list(dict.fromkeys(enumerated + learned))
    read = planner_input(game, [] if encoding.unplanned else choices, encoding)
    shared = len(read.units) if encoding.compose_candidates else len(enumerated)
    pairs = generator_pairs(game, paragraphs, encoding)
    return {
        "units": f" {SEPARATOR} ".join(read.units[:shared]),
        "gold_units": " ".join(f"{SEPARATOR} {unit}" for unit in read.units[shared:]),
        "choices": json.dumps(
            {
                "plans": choices,
                "members": read.members,
                "enumerated": len(enumerated),
                "gold": corpus.plan(plain),
            }
        ),
        "pointers": [choices.index(labels) for labels in learned],
        "pairs": [{"source": source, "target": target} for source, target in pairs],
    }
