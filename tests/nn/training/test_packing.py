import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from d2t_jax.nn.training.packing import packed


@given(st.lists(st.tuples(st.integers(1, 512), st.integers(1, 300)), min_size=1), st.integers(1, 9))
def test_a_pass_holds_each_example_once_and_whole(lengths, size):
    examples = [
        {"inputs": np.full(inputs, index), "targets": np.full(targets, index)}
        for index, (inputs, targets) in enumerate(lengths)
    ]
    found = []
    for batch in packed(examples, size=size, seed=0):
        for row, segments in enumerate(batch["input_segments"]):
            for segment in range(1, segments.max() + 1):
                inputs = batch["inputs"][row][segments == segment]
                targets = batch["targets"][row][batch["target_segments"][row] == segment]
                (index,) = {*inputs, *targets}
                found.append((index, (len(inputs), len(targets))))
    assert sorted(found) == list(enumerate(lengths))


def test_little_of_a_batch_is_padding():
    lengths = np.random.default_rng(0).integers([20, 10], [80, 40], (800, 2))
    examples = [{"inputs": np.ones(a), "targets": np.ones(b)} for a, b in lengths]
    batches = list(packed(examples, size=16, seed=0))
    assert len({batch["targets"].shape for batch in batches}) == 1
    assert np.mean([batch["input_segments"] > 0 for batch in batches]) > 0.8
