import functools
import itertools
from collections import Counter

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from d2t_jax.nn.search.beam import Search, beam_search

START, END, SIZE, STATES = 0, 1, 4, 31
WORDS = [token for token in range(SIZE) if token != END]


def make_tables(seed, rows):
    """A language model for each row, whose state is a hash of the whole prefix."""
    logits = 2 * np.random.default_rng(seed).normal(size=(rows, STATES, SIZE))
    return np.asarray(jax.nn.log_softmax(logits))


@functools.partial(jax.jit, static_argnums=1)
def search_tables(tables, search):
    def step(state, tokens):
        state = (state * 7 + tokens + 1) % STATES
        return tables[jnp.arange(len(tables))[:, None], state], state

    return beam_search(step, jnp.zeros((len(tables), 1), int), search, start=START, end=END)


def is_allowed(words, search):
    n = search.block_ngrams
    ngrams = [words[i : i + n] for i in range(len(words) - n + 1)] if n else []
    most = max(Counter(words).values(), default=0)
    return len(set(ngrams)) == len(ngrams) and most <= (search.max_repeats or most)


def exhaustive(table, search):
    scored = []
    for length in range(search.min_length, search.max_length + 1):
        for words in itertools.product(WORDS, repeat=length):
            state, total = 0, 0.0
            for previous, token in itertools.pairwise((START, *words, END)):
                state = (state * 7 + previous + 1) % STATES
                total += table[state, token]
            if is_allowed(words, search):
                scored.append((total / (length + 1) ** search.length_penalty, words))
    return sorted(scored, reverse=True)


def listed(found, row):
    beams = zip(found.scores[row].tolist(), found.tokens[row].tolist(), strict=True)
    return [
        (score, tuple(tokens[: tokens.index(END)])) for score, tokens in beams if score > -np.inf
    ]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"length_penalty": 1.0},
        {"min_length": 3, "length_penalty": 0.6},
        {"block_ngrams": 1},
        {"block_ngrams": 2, "length_penalty": 1.0},
        {"block_ngrams": 3, "max_repeats": 3},
        {"max_repeats": 2, "min_length": 2},
        {"max_repeats": 1, "min_length": 4},
    ],
    ids=str,
)
@settings(max_examples=8)
@given(seed=st.integers(0, 10_000))
def test_a_wide_beam_equals_exhaustive_search(options, seed):
    # The beam holds every continuation of three words, and every ending too.
    search = Search(
        beam_size=len(WORDS) ** 3 * (len(WORDS) + 1), max_length=4, stop_early=False, **options
    )
    tables = make_tables(seed, rows=2)
    found = search_tables(tables, search)
    for row, table in enumerate(tables):
        expected, actual = exhaustive(table, search), listed(found, row)
        assert [s for s, _ in actual] == pytest.approx(
            [s for s, _ in expected[: search.beam_size]], abs=1e-4
        )
        true_scores = {words: score for score, words in expected}
        assert all(true_scores[words] == pytest.approx(score, abs=1e-4) for score, words in actual)


@settings(max_examples=20)
@given(seed=st.integers(0, 10_000))
def test_a_narrow_beam_obeys_its_constraints_whatever_shares_its_batch(seed):
    search = Search(beam_size=3, min_length=2, max_length=9, length_penalty=1.0, block_ngrams=2)
    tables = make_tables(seed, rows=4)
    together = search_tables(tables, search)
    for row in range(len(tables)):
        beam = listed(together, row)
        assert beam == listed(search_tables(tables[row : row + 1], search), 0)
        assert beam and all(2 <= len(words) <= 9 and is_allowed(words, search) for _, words in beam)


@pytest.mark.parametrize("size", [1000, 9001])
@settings(max_examples=5)
@given(seed=st.integers(0, 10_000))
def test_a_large_vocabulary_gives_the_likeliest_words(size, seed):
    tables = np.random.default_rng(seed).normal(size=(2, STATES, size)).astype(np.float32)
    tables[..., END], tables[0, 1, -1] = 0.0, 9.0  # The last block of pieces is not full.
    found = search_tables(tables, Search(beam_size=4, min_length=1, max_length=1))
    for row, table in enumerate(tables):
        likeliest = np.argsort(-table[START + 1])[:4]
        assert [words for _, words in listed(found, row)] == [(word,) for word in likeliest]


@pytest.mark.parametrize(("ends_among_best", "best"), [(True, (2, 2)), (False, ())])
def test_a_hypothesis_ends_only_while_it_is_among_the_best(ends_among_best, best):
    # The end is each step's second choice, so ending at once is the likeliest whole text.
    tables = np.log(np.tile(np.float32([0.01, 0.3, 0.6, 0.09]), (1, STATES, 1)))
    search = Search(beam_size=1, max_length=2, ends_among_best=ends_among_best)
    assert listed(search_tables(tables, search), 0)[0][1] == best


def test_impossible_settings_are_refused():
    with pytest.raises(ValueError, match="min_length"):
        Search(min_length=5, max_length=4)
