"""What the peers in PyTorch share."""

from collections.abc import Callable

import torch
from torch import nn

from speed.measure import Work

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
torch.backends.cudnn.allow_tf32 = False
torch.set_flush_denormal(True)  # As XLA does.


def training(
    model: nn.Module,
    loss: Callable[[], torch.Tensor],
    optimizer: torch.optim.Optimizer,
    clip_norm: float,
    tokens: int,
) -> Work:
    with torch.no_grad():
        model.eval()
        first = loss().item()
    model.train()

    def run() -> int:
        optimizer.zero_grad()
        loss().backward()
        nn.utils.clip_grad_norm_(model.parameters(), clip_norm, foreach=True)
        optimizer.step()
        next(model.parameters()).flatten()[0].item()  # Waits for a GPU.
        return tokens

    return Work(run, first)
