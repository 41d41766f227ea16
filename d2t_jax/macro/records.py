"""What the builders store of a game. It loads no JAX, so that workers start quickly."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Paragraph, Plan
from d2t_jax.macro.candidates import as_candidates
from d2t_jax.macro.examples import Encoding, candidates_of, generator_pairs, planner_input
from d2t_jax.sports import corpus_of

SEPARATOR = "<P>"  # Between the units of a planner's input.


class Aligned(NamedTuple):
    """A game with what is known of its summary.

    Attributes:
        plain: The paragraphs of `d2t plan --gold`.
        paragraphs: Those that the encoding makes for training.
        stated: Its plan of single records, if the encoding has such plans.
    """

    game: Game
    plain: Sequence[Paragraph]
    paragraphs: Sequence[Paragraph]
    stated: Plan = ()


def records(aligned: Iterable[Aligned], encoding: Encoding) -> list[dict[str, Any]]:
    """Returns a record for each game. Its `pointers` count the choices from 0."""
    return [_record(each, encoding) for each in aligned]


def _record(aligned: Aligned, encoding: Encoding) -> dict[str, Any]:
    game, plain, paragraphs, stated = aligned
    corpus = corpus_of(game)
    if encoding.by_record:
        plan = list(stated)
    elif encoding.by_paragraph:
        plan = [labels for labels in corpus.plan(paragraphs) if labels]
    else:
        plan = list(corpus.planner_target(game, paragraphs))
    enumerated = candidates_of(game, encoding)
    learned = as_candidates(plan, enumerated) if encoding.enumerated_only else plan
    choices = list(dict.fromkeys(enumerated + learned))
    read = planner_input(game, [] if encoding.unplanned else choices, encoding)
    shared = len(read.units) if encoding.compose_candidates else len(enumerated)
    pairs = generator_pairs(game, paragraphs, encoding, stated)
    return {
        "units": f" {SEPARATOR} ".join(read.units[:shared]),
        "gold_units": " ".join(f"{SEPARATOR} {unit}" for unit in read.units[shared:]),
        "choices": json.dumps(
            {
                "plans": choices,
                "members": read.members,
                "enumerated": len(enumerated),
                "gold": stated if encoding.by_record else corpus.plan(plain),
            }
        ),
        "pointers": [choices.index(labels) for labels in learned],
        "pairs": [{"source": source, "target": target} for source, target in pairs],
    }
