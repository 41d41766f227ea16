"""What must hold for every network."""

import dataclasses
import functools

import jax
import jax.numpy as jnp
import numpy as np
import optax
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from d2t_jax.macro.arrays import planner_arrays
from d2t_jax.macro.lanes import laid_out, pooled
from d2t_jax.macro.planner import Planner, PlannerConfig
from d2t_jax.macro.record_networks.ent import Ent, EntConfig
from d2t_jax.macro.record_networks.rbf import Rbf, RbfConfig
from d2t_jax.macro.record_networks.ws import Ws, WsConfig
from d2t_jax.nn import folder
from d2t_jax.nn.arrays import stack
from d2t_jax.nn.lstm.generator import Generator, GeneratorConfig
from d2t_jax.nn.training.likelihood import likelihood_loss
from d2t_jax.nn.vocabulary import END, PAD, Vocabulary

SIZE, SMALL = 210, {"embedding": 12, "hidden": 24}
UNITS = [[5, 6, 7], [8, 9], [10], [11, 12, 13, 14]]
PAIRS = [
    {"inputs": np.array([5, 6, 7, 6]), "targets": np.array([6, 205, 7, 5, END])},
    {"inputs": np.array([9, 8]), "targets": np.array([8, END])},
]
# A record is its value, type, entity, side and place. The second entity has one record fewer.
ENTITIES = np.array([[[5, 20, 5, 30, 0], [6, 21, 5, 30, 0]], [[7, 20, 7, 31, 0], [0, 0, 0, 0, 0]]])
TABLES = [
    {"inputs": ENTITIES, "targets": np.array([6, 205, 7, 5, END])},
    {"inputs": ENTITIES[1:], "targets": np.array([7, END])},
]
RBF = RbfConfig(**SMALL, layers=1, dropout=0.1, encoder_layers=1, inner=16, key_width=8)


def games(members):
    return [
        {**planner_arrays(UNITS, members), "targets": np.array([4, 2, 5, END])},
        {**planner_arrays(UNITS[:0:-1], members[:3]), "targets": np.array([3, END])},
    ]


CASES = {
    "paper planner": (Planner(PlannerConfig(**SMALL), SIZE), games([[0], [1], [2], [3]])),
    "composing planner": (
        Planner(PlannerConfig(**SMALL, member_places=2, number_sizes=True), SIZE),
        games([[], [0], [2, 1], [0, 1, 3]]),
    ),
    "paper generator": (Generator(GeneratorConfig(**SMALL, truncation=3), SIZE), PAIRS),
    "fast generator": (
        Generator(
            GeneratorConfig(**SMALL, truncation=3, input_feeding=False, number_sizes=True), SIZE
        ),
        PAIRS,
    ),
    "WS-2017": (Ws(WsConfig(**SMALL, dropout=0.1), SIZE), TABLES),
    "ENT": (Ent(EntConfig(**SMALL, entity_width=10, truncation=3), SIZE), TABLES),
    "RBF-2020": (Rbf(RBF, SIZE), TABLES),
}


def batched(examples, spare=0):
    shapes = {k: np.max([e[k].shape for e in examples], 0) + spare for k in examples[0]}
    return stack(examples, len(examples) + spare, shapes)


SLOW = ("WS-2017", "RBF-2020")  # They share their decoder with ENT, which is always tested.


@pytest.fixture(
    scope="module",
    params=[pytest.param(x, marks=pytest.mark.slow) if x in SLOW else x for x in CASES],
)
def case(request):
    module, examples = CASES[request.param]
    return module, jax.jit(module.init)(jax.random.key(0), batched(examples))["params"], examples


def log_probs(module, params, batch):
    return np.where(batch["targets"] != PAD, jax.jit(module.apply)({"params": params}, batch), 0)


def test_stepwise_decoding_equals_teacher_forcing(case):
    module, params, examples = case
    batch, apply = batched(examples), functools.partial(module.apply, {"params": params})
    if isinstance(module, Planner):
        *shared, state = jax.jit(functools.partial(apply, method="encode"))(batch)
        carry = jax.tree.map(lambda leaf: leaf[:, None], state)
    else:
        *shared, carry = jax.jit(functools.partial(apply, method="encode"))(batch["inputs"])
    step = jax.jit(functools.partial(apply, *shared, method="step"))
    expected, previous = log_probs(module, params, batch), np.zeros((2, 1), np.int32)
    for time, tokens in enumerate(batch["targets"].T):
        scores, carry = step(carry, previous)
        np.testing.assert_allclose(np.exp(scores).sum(-1), 1, atol=1e-5)
        chosen = np.where(tokens != PAD, scores[np.arange(2), 0, tokens], 0)
        np.testing.assert_allclose(chosen, expected[:, time], atol=1e-5)
        previous = tokens[:, None]


def test_padding_and_order_change_nothing(case):
    module, params, examples = case
    padded = log_probs(module, params, batched(examples[::-1], spare=3))
    alone = log_probs(module, params, batched(examples[1:]))
    np.testing.assert_allclose(padded[0, :2], alone[0], atol=1e-5)


@pytest.mark.slow
def test_a_tiny_batch_is_memorised(case):
    module, params, examples = case
    loss, batch = likelihood_loss(module, per_token=True), batched(examples, spare=1)
    optimizer = optax.adam(0.02)

    def step(carry, key):
        gradients = jax.grad(lambda params: loss(params, batch, key)[0])(carry[0])
        updates, state = optimizer.update(gradients, carry[1])
        return (optax.apply_updates(carry[0], updates), state), None

    keys = jax.random.split(jax.random.key(0), 150)
    (params, _), _ = jax.lax.scan(step, (params, optimizer.init(params)), keys)
    assert log_probs(module, params, batch).min() > -0.1


def test_saving_and_loading_keep_the_weights(case, tmp_path):
    _, params, _ = case
    sha256 = folder.write_network(tmp_path, Vocabulary.train(["a b"], 200), params)
    loaded = folder.read_network(tmp_path, sha256, Vocabulary)[1]
    jax.tree.map(np.testing.assert_array_equal, loaded, params)


@pytest.mark.parametrize("name", ["paper generator", "fast generator"])
def test_gradients_stop_at_a_truncation_and_values_do_not(name):
    truncated, batch = CASES[name][0], batched(PAIRS[:1])
    whole = Generator(dataclasses.replace(truncated.config, truncation=100), SIZE)
    params = jax.jit(whole.init)(jax.random.key(0), batch)["params"]

    def last_token(module):
        """Its log-probability, and how that depends on the embedding read at the second step."""
        last = jax.value_and_grad(lambda params: module.apply({"params": params}, batch)[0, -1])
        value, gradients = jax.jit(last)(params)
        return float(value), jnp.abs(gradients["embed_target"]["table"][6]).max()

    (value, gradient), (whole_value, whole_gradient) = last_token(truncated), last_token(whole)
    assert value == pytest.approx(whole_value, abs=1e-5)
    assert gradient == 0 < whole_gradient


def test_input_feeding_has_the_gradients_of_plain_steps():
    module, batch = Generator(GeneratorConfig(**SMALL), SIZE), batched(PAIRS)
    params, real = jax.jit(module.init)(jax.random.key(0), batch)["params"], batch["targets"] > 0

    def forced(params):
        return module.apply({"params": params}, batch).sum(where=real)

    def stepped(params):
        apply = functools.partial(module.apply, {"params": params})
        memory, first = apply(batch["inputs"], method="encode")

        def step(carry, tokens):
            scores, state = apply(memory, *carry, method="step")
            return (state, tokens[:, None]), scores[jnp.arange(2), 0, tokens]

        start = (first, jnp.zeros((2, 1), jnp.int32))
        return jax.lax.scan(step, start, batch["targets"].T)[1].sum(where=real.T)

    ours, plain = (jax.jit(jax.grad(total))(params) for total in (forced, stepped))
    jax.tree.map(functools.partial(np.testing.assert_allclose, atol=2e-5), ours, plain)


@settings(max_examples=15)
@given(seed=st.integers(0, 10_000))
def test_units_that_share_lanes_and_stems_are_encoded_as_if_alone(seed):
    random = np.random.default_rng(seed)
    parts = [random.integers(3, 9, random.integers(1, 40)) for _ in range(8)]
    chosen = (random.choice(len(parts), random.integers(1, 4)) for _ in range(40))
    units = [np.concatenate([parts[n] for n in row]) for row in chosen]
    shapes = {"lanes": (2, 8, 500), "tails": (2, 41, 48), "spans": (2, 41, 4)}
    batch = stack([laid_out(units)], 1, shapes)
    shared, alone = both_encodings(batch, stack([{"x": x} for x in units], 40, {"x": (120,)})["x"])
    assert batch["tails"].any() and not shared[-1].any()
    np.testing.assert_allclose(shared[:-1], alone, atol=1e-5)


@jax.jit
def both_encodings(batch, tokens):
    def both(planner):
        states = planner.encoder(planner.embed(tokens), tokens != PAD)[0]
        alpha = jax.nn.softmax(states @ planner.query_map(10 * planner.query), where=tokens != PAD)
        table, query = planner.embed(jnp.arange(SIZE)), planner.query_map(10 * planner.query)
        return pooled(planner.encoder, table, query, batch)[0], jnp.einsum(
            "ut,uth->uh", alpha, states
        )

    module = Planner(PlannerConfig(**SMALL), SIZE)
    return module.init_with_output(jax.random.key(0), method=both)[0]
