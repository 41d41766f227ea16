"""Our side: the trainer's own step, and the searches that `d2t generate` runs."""

import dataclasses
import json
from pathlib import Path
from typing import Any

import jax
import numpy as np
import safetensors.numpy
from flax import linen as nn
from flax import traverse_util

from d2t_jax.api.configuration import load_recipe
from d2t_jax.macro import generating
from d2t_jax.macro.arrays import planner_arrays
from d2t_jax.macro.planner import Planner
from d2t_jax.nn.arrays import Batch
from d2t_jax.nn.devices import Devices, unsplit
from d2t_jax.nn.hugging_face.reading import read_pretrained
from d2t_jax.nn.lstm.generator import Generator
from d2t_jax.nn.pretrained.model import module_for
from d2t_jax.nn.search.beam import Search
from d2t_jax.nn.training.batches import padded
from d2t_jax.nn.training.likelihood import initial_params, likelihood_loss
from d2t_jax.nn.training.settings import Training
from d2t_jax.nn.training.step import Steps
from d2t_jax.proedit.searching import search_all
from speed import inputs, operations
from speed.measure import Work

jax.config.update("jax_default_matmul_precision", "float32")  # A GPU's default is less.
jax.config.update("jax_enable_compilation_cache", False)


def generator_train(folder: Path, **training: Any) -> Work:
    stage = _stage("generator")
    examples = inputs.summaries(stage.training.batch_size)
    module, batch = Generator(stage.network, inputs.GENERATOR_PIECES), _batch(examples)
    needed = sum(
        operations.generator(stage.network, inputs.GENERATOR_PIECES, *map(len, x.values()))
        for x in examples
    )
    settings = dataclasses.replace(stage.training, **training)
    return _training(module, _share(module, batch, stage, folder), batch, settings, needed)


def planner_train(folder: Path, **training: Any) -> Work:
    stage = _stage("planner")
    games = inputs.games(stage.training.batch_size)
    examples = [
        {**planner_arrays(units, [[n] for n in range(len(units))]), "targets": targets}
        for units, targets in games
    ]
    module, batch = Planner(stage.network, inputs.PLANNER_PIECES), _batch(examples)
    needed = operations.planner(stage.network, inputs.PLANNER_PIECES, batch)
    settings = dataclasses.replace(stage.training, **training)
    return _training(module, _share(module, batch, stage, folder), batch, settings, needed)


def summary_decode(folder: Path) -> Work:
    stage, plans, size = _stage("generator"), inputs.summaries(10), inputs.SUMMARY_TOKENS
    module = Generator(stage.network, inputs.GENERATOR_PIECES)
    params = Devices().place(_share(module, _batch(plans[:1]), stage, folder))
    search = dataclasses.replace(stage.search, min_length=size, max_length=size)
    banned = np.arange(inputs.GENERATOR_PIECES) == 0
    examples = [{"inputs": plan["inputs"], "banned": banned} for plan in plans]
    needed = sum(
        operations.generator(stage.network, len(banned), len(x["inputs"]), inputs.BEAMS * size)
        for x in plans
    )

    def run() -> list[int]:
        return [len(beam[0]) for beam in generating.search_all(module, params, examples, search)]

    return Work(run, operations=needed)


def t5_train(folder: Path, **training: Any) -> Work:
    network, batch = read_pretrained(inputs.T5_SMALL), inputs.t5_batch()
    batch |= {f"{x}_segments": np.ones_like(batch[f"{x}s"]) for x in ("input", "target")}
    settings = Training(
        optimizer="adam",
        learning_rate=inputs.T5_RATE,
        clip_norm=inputs.T5_CLIP,
        per_token=True,
        **training,
    )
    config: Any = network.config
    (rows, source), (_, target) = batch["inputs"].shape, batch["targets"].shape
    module, needed = module_for(config, inputs.T5_DROPOUT), operations.t5(config, source, target)
    return _training(module, network.params, batch, settings, rows * needed)


def t5_decode_int8(folder: Path) -> Work:
    return t5_decode(folder, Devices(int8=True))


def t5_decode(folder: Path, devices: Devices = Devices()) -> Work:
    network, size = read_pretrained(inputs.T5_SMALL), inputs.T5_TOKENS
    network = dataclasses.replace(network, params=Devices().place(network.params))
    vocabulary = network.vocabulary
    rows = [[*vocabulary.encode(x)[: inputs.T5_INPUT - 1], inputs.END] for x in inputs.t5_prompts()]
    examples = [{"inputs": np.array(x), "input_segments": np.ones(len(x))} for x in rows]
    search = Search(
        beam_size=inputs.BEAMS,
        block_ngrams=inputs.BLOCKED,
        min_length=size,
        max_length=size,
        length_penalty=1.0,
        stop_when_full=True,
        as_transformers=True,
    )
    config: Any = network.config
    return Work(
        lambda: [beam[0] for beam in search_all(network, examples, search, devices=devices)],
        operations=len(rows) * operations.t5(config, inputs.T5_INPUT, size, inputs.BEAMS),
    )


def _stage(name: str) -> Any:
    return getattr(load_recipe(["rotowire_paper.gin"]), name)


def _batch(examples: list[Any]) -> Batch:
    return next(iter(padded(examples, size=len(examples), groups=1, seed=0)))


def _share(module: nn.Module, batch: Batch, stage: Any, folder: Path) -> Any:
    """The first weights. They and the stage's settings are left in `folder` for the peer."""
    params = initial_params(module, batch, stage.training)
    flat = traverse_util.flatten_dict(jax.device_get(params), sep=".")
    safetensors.numpy.save_file(flat, folder / "weights.safetensors")
    (folder / "stage.json").write_text(json.dumps(dataclasses.asdict(stage)))
    return params


def _training(
    module: nn.Module, params: Any, batch: Batch, settings: Training, needed: float
) -> Work:
    steps = Steps(
        likelihood_loss(module, per_token=settings.per_token), settings, Devices(), unsplit
    )
    state = steps.start(params)
    total, count = steps.total(state[0], batch)

    def run() -> int:
        nonlocal state
        state = jax.block_until_ready(steps.update(*state, batch, 0))[:2]
        return int(np.count_nonzero(batch["targets"]))

    return Work(run, float(total / count), operations.TRAINING * needed)
