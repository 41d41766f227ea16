"""The first stage: from a game to its macro plan."""

import dataclasses
import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Plan
from d2t_jax.macro.arrays import planner_arrays
from d2t_jax.macro.coverage import Coverage
from d2t_jax.macro.examples import Encoding, candidates_of, planner_input
from d2t_jax.macro.planner import FIRST_CANDIDATE, Planner
from d2t_jax.nn.arrays import Batch
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.lstm.layers import State
from d2t_jax.nn.search.batched import decode_all
from d2t_jax.nn.search.beam import Hypotheses, Search, beam_search
from d2t_jax.nn.vocabulary import END, PAD, Vocabulary


@dataclass(frozen=True, kw_only=True)
class Planning:
    """A trained planner, and how it searches."""

    module: Planner
    params: Any
    vocabulary: Vocabulary
    search: Search
    coverage: Coverage
    devices: Devices = dataclasses.field(default_factory=Devices)

    def __call__(self, games: Sequence[Game], encoding: Encoding) -> list[Plan]:
        choices = [candidates_of(game, encoding) for game in games]
        examples = []
        for game, plans in zip(games, choices, strict=True):
            read = planner_input(game, plans, encoding)
            arrays = planner_arrays(
                list(map(self.vocabulary.encode, read.units)),
                read.members,
                plain=self.module.config.plain,
            )
            labels = game.labels
            names = np.array([[label in plan for label in labels] for plan in plans])
            examples.append({**arrays, "names": names})
        # A box score of a few players may have too few candidates to reach the minimum length.
        searches = [
            dataclasses.replace(
                self.search, min_length=min(self.search.min_length, len(plans) // 4)
            )
            for plans in choices
        ]
        found: dict[int, list[int]] = {}
        for search in dict.fromkeys(searches):
            indices = [index for index, own in enumerate(searches) if own == search]
            settings, chosen = (self.module, search, self.coverage), [examples[i] for i in indices]
            beams = decode_all(
                _decode,
                settings,
                self.params,
                chosen,
                _pad_to,
                (1, 4),
                end=END,
                devices=self.devices,
            )
            found.update((index, best) for index, (best, *_) in zip(indices, beams, strict=True))
        return [
            tuple(plans[pointer - FIRST_CANDIDATE] for pointer in found[index])
            for index, plans in enumerate(choices)
        ]


def _pad_to(size: int) -> int:
    return size if size <= 4 else 8 if size <= 8 else 32 if size <= 32 else -(-size // 64) * 64


def _decode(
    module: Planner, search: Search, coverage: Coverage, params: Any, batch: Batch
) -> Hypotheses:
    apply: Any = functools.partial(module.apply, {"params": params})
    plans, mask, first = apply(batch, method="encode")
    names = jnp.pad(batch["names"], ((0, 0), (FIRST_CANDIDATE, 0), (0, 0))).astype(jnp.float32)

    def step(carry: tuple[State, jax.Array], previous: jax.Array) -> tuple[jax.Array, Any]:
        log_probs, state = apply(plans, mask, carry[0], previous, method="step")
        named = carry[1] + jnp.take_along_axis(names, previous[..., None], 1)
        return log_probs + coverage(names, named), (state, named)

    carry = jax.tree.map(lambda leaf: leaf[:, None], (first, jnp.zeros_like(names[:, 0])))
    return beam_search(step, carry, search, start=PAD, end=END)
