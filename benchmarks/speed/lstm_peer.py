"""PyTorch's side of the three comparisons of LSTMs."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.torch
import torch
from torch import Tensor, nn

from speed import inputs
from speed.measure import Work
from speed.torch_networks import Generator, Planner
from speed.torch_training import DEVICE, training


def generator_train(folder: Path) -> Work:
    model, settings = _generator(folder), _stage(folder)["training"]
    tokens, targets = _summaries(settings["batch_size"])
    return _training(model, lambda: model(tokens, targets), settings, targets)


def planner_train(folder: Path) -> Work:
    model, settings = Planner(_weights(folder)).to(DEVICE), _stage(folder)["training"]
    games = inputs.games(settings["batch_size"])
    candidates = [candidate for game, _ in games for candidate in game]
    lengths = np.array(list(map(len, candidates)))
    groups = [_rows([x for x in candidates if len(x) == size]) for size in np.unique(lengths)]
    places = _rows(np.split(lengths.argsort(kind="stable").argsort(), len(games)))
    targets = _rows([pointers for _, pointers in games])
    return _training(model, lambda: model(groups, places, targets), settings, targets)


def summary_decode(folder: Path) -> Work:
    model, (tokens, _) = _generator(folder).eval(), _summaries(10)
    return Work(lambda: list(map(len, _search(model, tokens).tolist())))


@torch.inference_mode()
def _search(model: Generator, tokens: Tensor) -> Tensor:
    """The best text of each row. Beams share the memory, and none may end early."""
    beams, rows = inputs.BEAMS, torch.arange(len(tokens), device=DEVICE)[:, None]
    memory, bias, first = model.encode(tokens)
    carry: Any = tuple(x.expand(-1, beams, -1) for x in first)
    scores = torch.full((len(tokens), beams), -torch.inf, device=DEVICE)
    scores[:, 0] = 0
    written = torch.zeros((len(tokens), beams, 1), dtype=torch.long, device=DEVICE)
    sources = tokens[:, None].expand(-1, beams, -1)
    for _ in range(inputs.SUMMARY_TOKENS):
        projected = model.project(model.embed_target(written[..., -1]))
        carry, weights = model.advance(memory, bias, carry, projected)
        gate = model.gate(carry[2]).sigmoid()
        probs = model.words(carry[2]).softmax(-1).mul_(1 - gate)
        probs.scatter_add_(-1, sources, gate * weights)[..., : inputs.END + 1] = 0
        scores, flat = probs.log_().add_(scores[..., None]).flatten(1).topk(beams)
        parents, chosen = flat // probs.shape[-1], flat % probs.shape[-1]
        written = torch.cat([written[rows, parents], chosen[..., None]], -1)
        carry = tuple(x[rows, parents] for x in carry)
    return written[:, 0, 1:]


def _stage(folder: Path) -> Any:
    return json.loads((folder / "stage.json").read_text())


def _weights(folder: Path) -> dict[str, Tensor]:
    return safetensors.torch.load_file(folder / "weights.safetensors")


def _generator(folder: Path) -> Generator:
    network = _stage(folder)["network"]
    return Generator(_weights(folder), network["dropout"], network["truncation"]).to(DEVICE)


def _rows(rows: list[np.ndarray]) -> Tensor:
    return nn.utils.rnn.pad_sequence(list(map(torch.tensor, rows)), batch_first=True).to(DEVICE)


def _summaries(count: int) -> tuple[Tensor, Tensor]:
    examples = sorted(inputs.summaries(count), key=lambda example: -len(example["inputs"]))
    return _rows([x["inputs"] for x in examples]), _rows([x["targets"] for x in examples])


def _training(model: nn.Module, loss: Any, settings: Any, targets: Tensor) -> Work:
    optimizer = torch.optim.Adagrad(
        model.parameters(),
        settings["learning_rate"],
        initial_accumulator_value=0.1,
        fused=DEVICE.type == "cpu",
    )
    return training(model, loss, optimizer, settings["clip_norm"], int(targets.count_nonzero()))
