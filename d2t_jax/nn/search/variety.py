"""How many texts a network offers for each input, and whether it searches for them or samples."""

import dataclasses
import hashlib
import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from d2t_jax.errors import InputError
from d2t_jax.nn.arrays import Example
from d2t_jax.nn.search.beam import Search

MOST_TEXTS = 64
_LOWEST_TEMPERATURE = 0.001  # A lower one gives the greedy text too, and can overflow float32.


@dataclass(frozen=True, kw_only=True)
class Variety:
    """The options of `generate` that choose among a network's texts.

    Attributes:
        n_best: The most texts for each input.
        temperature: If above 0, the texts are sampled, with the log-probabilities divided by this.
            Otherwise they are the best of a beam search.
        seed: Decides the samples, together with the input itself.
    """

    n_best: int = 1
    temperature: float = 0.0
    seed: int = 0

    def __post_init__(self) -> None:
        if not isinstance(self.n_best, int) or not 1 <= self.n_best <= MOST_TEXTS:
            raise InputError(
                f"n_best: found {self.n_best!r:.20}. Give a whole number from 1 to {MOST_TEXTS}."
            )
        if not isinstance(self.temperature, int | float) or not 0 <= self.temperature < math.inf:
            raise InputError(
                f"temperature: found {self.temperature!r:.20}. Give a number above 0 to sample, "
                "or 0 to search."
            )
        if not isinstance(self.seed, int):
            raise InputError(f"seed: found {self.seed!r:.20}. Give a whole number.")
        if self.seed and not self.samples:
            raise InputError("seed: only sampling has one. Also give a temperature, such as 0.8.")

    @property
    def samples(self) -> bool:
        return self.temperature > 0

    def widened(self, search: Search) -> Search:
        """Returns the search with a beam for each text that is asked for."""
        return dataclasses.replace(search, beam_size=max(search.beam_size, self.n_best))

    def seeded(self, example: Example) -> Example:
        """Returns the example with the arrays from which `sampling.decode` draws, if it is to.

        The random key is a hash of the seed and the example's inputs. So the samples depend
        neither on the example's place in a file nor on the rest of its batch.
        """
        if not self.samples:
            return example
        digest = hashlib.sha256(f"{self.seed} {example['inputs'].tolist()}".encode()).digest()
        temperature = np.float32(max(self.temperature, _LOWEST_TEMPERATURE))
        # A batch holds int32 only, so the temperature travels as its bits.
        return {
            **example,
            "random_key": np.frombuffer(digest, "<i4", count=1).reshape(()),
            "temperature": np.array(temperature).view(np.int32),
        }

    def alternatives(self, texts: Iterable[str]) -> tuple[str, ...]:
        """Returns those of an input's texts that are offered after the first.

        The best texts all differ. Samples may repeat, as they must to be independent.
        """
        offered = tuple(texts if self.samples else dict.fromkeys(texts))
        return offered[1 : self.n_best]
