import functools
from collections import Counter

import jax
import jax.numpy as jnp
import numpy as np
import pytest

from d2t_jax.errors import InputError
from d2t_jax.nn.arrays import largest, stack
from d2t_jax.nn.search.beam import Search
from d2t_jax.nn.search.sampling import decode
from d2t_jax.nn.search.variety import Variety
from tests.nn.search.test_beam import END, START, STATES, exhaustive, listed, make_tables

(TABLE,) = make_tables(0, 1)


@functools.partial(jax.jit, static_argnums=0)
def decode_batch(search, batch):
    def step(state, tokens):
        state = (state * 7 + tokens + 1) % STATES
        return jnp.asarray(TABLE)[state], state

    first = jnp.zeros((len(batch["inputs"]), 1), int)
    return decode(step, first, search, batch, start=START, end=END)


def samples(inputs, search, **options):
    """The scores and words of each input's samples. Its number only decides the random key."""
    examples = [Variety(**options).seeded({"inputs": np.array([n])}) for n in inputs]
    found = jax.device_get(decode_batch(search, stack(examples, len(examples), largest(examples))))
    return [listed(found, row) for row in range(len(examples))]


@pytest.mark.parametrize("temperature", [0.5, 1.0])
def test_first_tokens_are_drawn_at_the_models_rates(temperature):
    drawn = samples(range(80), Search(beam_size=50, max_length=3), temperature=temperature)
    counts = Counter((*words, END)[0] for row in drawn for _, words in row)
    expected = jax.nn.softmax(TABLE[START + 1] / temperature).tolist()
    assert [counts[token] / 4000 for token in range(4)] == pytest.approx(expected, abs=0.025)


def test_samples_obey_the_constraints_and_have_their_log_probabilities():
    search = Search(beam_size=8, min_length=2, max_length=4, block_ngrams=2)
    allowed = {words: score for score, words in exhaustive(TABLE, search)}
    drawn = [each for row in samples(range(5), search, temperature=2.0) for each in row]
    assert len(drawn) == 40
    assert [score for score, _ in drawn] == pytest.approx([allowed[x] for _, x in drawn], abs=1e-4)


def test_samples_depend_on_the_seed_and_not_on_the_batch_or_the_width():
    def words(inputs, width, seed):
        rows = samples(inputs, Search(beam_size=width, max_length=9), temperature=3.0, seed=seed)
        return [[each for _, each in row] for row in rows]

    together = words([5, 6, 7], 6, seed=1)
    assert words([7], 4, seed=1) == [together[2][:4]]
    assert together[0] != together[1]
    assert together != words([5, 6, 7], 6, seed=2)


@pytest.mark.parametrize(
    "options",
    [{"n_best": 0}, {"n_best": 65}, {"temperature": -1}, {"temperature": np.nan}, {"seed": 3}],
)
def test_options_that_mean_nothing_are_refused(options):
    with pytest.raises(InputError, match=f"^{next(iter(options))}: "):
        Variety(**options)
