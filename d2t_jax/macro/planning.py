"""The first stage: a beam search for the likeliest macro plan of a game (section 4.3)."""

import dataclasses
import functools
import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import ParagraphPlan, Plan
from d2t_jax.macro.arrays import planner_arrays
from d2t_jax.macro.candidates import Candidates
from d2t_jax.macro.consensus import Consensus, out_of_turn
from d2t_jax.macro.coverage import Coverage
from d2t_jax.macro.planner import FIRST_CANDIDATE, Planner
from d2t_jax.macro.stand_ins import FamiliarNames, StandIns
from d2t_jax.nn.arrays import Batch
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.lstm.layers import State
from d2t_jax.nn.search.batched import decode_all
from d2t_jax.nn.search.beam import Hypotheses, Search, beam_search
from d2t_jax.nn.search.sampling import sample
from d2t_jax.nn.vocabulary import END, PAD, Vocabulary


@dataclass(frozen=True, kw_only=True)
class Planning:
    """A trained planner, and how it searches."""

    module: Planner
    params: Any
    vocabulary: Vocabulary
    search: Search
    coverage: Coverage
    consensus: Consensus | None = None
    devices: Devices = dataclasses.field(default_factory=Devices)

    def __call__(
        self, games: Sequence[Game], candidates: Candidates, familiar: FamiliarNames | None = None
    ) -> list[Plan]:
        """Returns the candidates that the planner chooses for each game, in its order.

        Given the `familiar` names, it reads a stand-in for any other.
        """
        offered = [candidates.offered(game) for game in games]
        by_search = defaultdict(list)
        for index, choices in enumerate(offered):
            # A box score of a few players may have too few candidates to reach the minimum length.
            shortest = min(self.search.min_length, len(choices) // 4)
            by_search[dataclasses.replace(self.search, min_length=shortest)].append(index)
        plans: list[Plan] = [()] * len(games)
        for search, indices in by_search.items():
            examples = [self._example(games[i], offered[i], candidates, familiar) for i in indices]
            own = [offered[index] for index in indices]
            if self.consensus:
                drawing = Search(
                    beam_size=self.consensus.samples,
                    min_length=search.min_length,
                    max_length=search.max_length,
                )
                samples = self._plans(_draw, (drawing,), examples, own)
                examples = [
                    {**example, "turns": _turns(games[index], self.consensus.order(drawn))}
                    for index, example, drawn in zip(indices, examples, samples, strict=True)
                ]
            beams = self._plans(_decode, (search, self.coverage), examples, own)
            for index, (best, *_) in zip(indices, beams, strict=True):
                plans[index] = best
        return plans

    def _plans(
        self,
        find: Callable[..., Hypotheses],
        settings: tuple[Hashable, ...],
        examples: Sequence[Batch],
        offered: Sequence[Sequence[ParagraphPlan]],
    ) -> list[list[Plan]]:
        """Returns the plans that a search or a sampler finds for each example."""
        found = decode_all(
            find,
            (self.module, *settings),
            self.params,
            examples,
            _pad_to,
            (1, 4),
            end=END,
            devices=self.devices,
        )
        return [
            [tuple(choices[x - FIRST_CANDIDATE] for x in pointers) for pointers in beam]
            for choices, beam in zip(offered, found, strict=True)
        ]

    def _example(
        self,
        game: Game,
        offered: Sequence[ParagraphPlan],
        candidates: Candidates,
        familiar: FamiliarNames | None,
    ) -> Batch:
        """Returns the planner's arrays, and under `names` whom each candidate names."""
        read = candidates.planner_input(game, offered)
        texts = read.units
        if familiar:
            texts = StandIns(game, "\n".join(texts), familiar).source.split("\n")
        units = [self.vocabulary.encode(text) for text in texts]
        labels = game.labels
        names = np.array([[label in candidate for label in labels] for candidate in offered])
        arrays = planner_arrays(units, read.members, plain=self.module.config.plain)
        return {**arrays, "names": names}


def _turns(game: Game, order: Sequence[str]) -> np.ndarray:
    """Returns each entity's place in the order, counted from 1, or 0 if it has none."""
    return np.array([order.index(x) + 1 if x in order else 0 for x in game.labels])


def _pad_to(size: int) -> int:
    """Returns the size to which an axis is padded. Few sizes mean few compilations."""
    if size <= 4:
        return size
    if size <= 8:
        return 8
    if size <= 32:
        return 32
    return math.ceil(size / 64) * 64


def _draw(module: Planner, search: Search, params: Any, batch: Batch) -> Hypotheses:
    """Samples plans. Every game has the same random key, so its batch does not affect it."""
    apply: Any = functools.partial(module.apply, {"params": params})
    plans, mask, first = apply(batch, method="encode")
    step = functools.partial(apply, plans, mask, method="step")
    carry = jax.tree.map(lambda leaf: leaf[:, None], first)
    keys = jax.vmap(jax.random.key)(jnp.zeros(len(plans), jnp.int32))
    return sample(step, carry, search, keys, jnp.ones(len(plans)), start=PAD, end=END)


def _decode(
    module: Planner, search: Search, coverage: Coverage, params: Any, batch: Batch
) -> Hypotheses:
    apply: Any = functools.partial(module.apply, {"params": params})
    plans, mask, first = apply(batch, method="encode")
    names = jnp.pad(batch["names"], ((0, 0), (FIRST_CANDIDATE, 0), (0, 0))).astype(jnp.float32)

    def step(carry: tuple[State, jax.Array], previous: jax.Array) -> tuple[jax.Array, Any]:
        log_probs, state = apply(plans, mask, carry[0], previous, method="step")
        named = carry[1] + jnp.take_along_axis(names, previous[..., None], 1)
        if "turns" in batch:
            log_probs -= out_of_turn(jnp.asarray(batch["turns"]), names, named)
        return log_probs + coverage(names, named), (state, named)

    carry = jax.tree.map(lambda leaf: leaf[:, None], (first, jnp.zeros_like(names[:, 0])))
    return beam_search(step, carry, search, start=PAD, end=END)
