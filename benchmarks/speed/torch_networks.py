"""The paper's planner and generator in PyTorch, on our weights."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

Weights = Mapping[str, Tensor]
State = tuple[Tensor, Tensor]
Carry = tuple[Tensor, Tensor, Tensor]  # The output, the cell and the attentional output.


def _linear(weights: Weights, name: str) -> nn.Linear:
    kernel, bias = weights[f"{name}.kernel"], weights.get(f"{name}.bias")
    layer = nn.Linear(kernel.shape[0], kernel.shape[1], bias=bias is not None)
    layer.load_state_dict({"weight": kernel.T} | ({} if bias is None else {"bias": bias}))
    return layer


def _embedding(weights: Weights, name: str) -> nn.Embedding:
    return nn.Embedding.from_pretrained(weights[f"{name}.table"].clone(), freeze=False)


def _lstm(weights: Weights, name: str) -> nn.LSTM:
    project, bias, kernel = (
        weights[f"{name}.{x}"] for x in ("project.kernel", "project.bias", "kernel")
    )
    lstm = nn.LSTM(len(project), len(kernel))
    values = (project.T, kernel.T, bias, torch.zeros_like(bias))
    lstm.load_state_dict(dict(zip(lstm.state_dict(), values, strict=True)))
    return lstm


class BiLSTM(nn.Module):
    """A packed sequence would lose oneDNN's fused kernel on a CPU, so this packs by hand."""

    def __init__(self, weights: Weights, name: str) -> None:
        super().__init__()
        self.ahead, self.behind = (_lstm(weights, f"{name}.{x}") for x in ("forward", "backward"))

    def forward(self, embed: nn.Embedding, tokens: Tensor) -> tuple[Tensor, State]:
        """From `[batch, time]`, longest first, to `[time, batch, hidden]` and the last states."""
        steps = torch.arange(tokens.shape[1], device=tokens.device)[:, None]
        rows, lengths = torch.arange(len(tokens), device=tokens.device), (tokens > 0).sum(1)
        flip = torch.where(steps < lengths, lengths - 1 - steps, steps)
        ahead, *first = _in_spans(self.ahead, embed(tokens.T), lengths.tolist())
        behind, *second = _in_spans(self.behind, embed(tokens.T[flip, rows]), lengths.tolist())
        behind = behind.flatten(0, 1).index_select(0, (flip * len(rows) + rows).flatten())
        output, cell = (torch.cat(pair, -1) for pair in zip(first, second, strict=True))
        return torch.cat([ahead, behind.view_as(ahead)], -1), (output, cell)


def _in_spans(lstm: nn.LSTM, inputs: Tensor, lengths: list[int]) -> tuple[Tensor, Tensor, Tensor]:
    """One call for each stretch of time in which no row ends."""
    outputs, lasts, state, start = [], [], None, 0
    for end in sorted(set(lengths)):
        live, left = (sum(length >= at for length in lengths) for at in (end, end + 1))
        output, state = lstm(inputs[start:end, :live], state)
        outputs.append(functional.pad(output, (0, 0, 0, len(lengths) - live)))
        lasts.append(torch.cat(state)[:, left:])
        state, start = tuple(x[:, :left].contiguous() for x in state), end
    last = torch.cat(lasts[::-1], 1)
    return torch.cat(outputs), last[0], last[1]


class Planner(nn.Module):
    def __init__(self, weights: Weights) -> None:
        super().__init__()
        self.embed = _embedding(weights, "embed")
        ahead, behind = (_lstm(weights, f"encoder.{x}") for x in ("forward", "backward"))
        self.encoder = nn.LSTM(ahead.input_size, ahead.hidden_size, bidirectional=True)
        reverse = {f"{name}_reverse": x for name, x in behind.state_dict().items()}
        self.encoder.load_state_dict(ahead.state_dict() | reverse)
        self.query, self.symbols = (nn.Parameter(weights[x].clone()) for x in ("query", "symbols"))
        self.query_map, self.narrow, self.w_a, self.w_g, self.w_b = (
            _linear(weights, x) for x in ("query_map", "narrow", "w_a", "w_g", "w_b")
        )
        self.decoder = _lstm(weights, "decoder")

    def forward(self, groups: list[Tensor], places: Tensor, targets: Tensor) -> Tensor:
        """The loss. Candidates come unpadded in `groups` of one length; `places` sorts them."""
        query, pooled = self.query_map(self.query), []
        for tokens in groups:
            states = self.encoder(self.embed(tokens.T))[0]
            pooled.append(((states @ query).softmax(0)[..., None] * states).sum(0))
        plans = torch.cat([self.symbols.expand(len(places), -1, -1), torch.cat(pooled)[places]], 1)
        narrow = functional.elu(self.narrow(plans), 0.1)
        own = torch.eye(plans.shape[1], dtype=torch.bool, device=plans.device)
        beta = (self.w_a(narrow) @ narrow.mT).masked_fill(own, -1e9).softmax(-1)
        plans = self.w_g(torch.cat([plans, beta @ plans], -1)).sigmoid() * plans
        previous = functional.pad(targets[:, :-1], (1, 0))
        read, mean = plans.take_along_dim(previous[..., None], 1), plans.mean(1)[None]
        outputs = self.decoder(read.transpose(0, 1), (mean, mean))[0].transpose(0, 1)
        scores = (self.w_b(outputs) @ plans.mT)[..., 1:]
        return functional.cross_entropy(scores.mT, targets - 1, reduction="sum") / len(targets)


class Generator(nn.Module):
    """Input feeding needs a step at a time, so only what depends on it is inside the loop."""

    def __init__(self, weights: Weights, dropout: float, truncation: int) -> None:
        super().__init__()
        self.embed_source, self.embed_target = (
            _embedding(weights, x) for x in ("embed_source", "embed_target")
        )
        self.encoder, self.truncation = BiLSTM(weights, "encoder"), truncation
        self.query, self.combine, self.words, self.gate = (
            _linear(weights, x) for x in ("query", "combine", "words", "gate")
        )
        width, project = self.embed_target.embedding_dim, weights["decoder.project.kernel"]
        parts = {
            "project.kernel": project[:width],
            "project.bias": weights["decoder.project.bias"],
            "recur.kernel": torch.cat([project[width:], weights["decoder.kernel"]]),
        }
        self.project, self.recur = _linear(parts, "project"), _linear(parts, "recur")
        self.drop = nn.Dropout(dropout)

    def encode(self, tokens: Tensor) -> tuple[Tensor, Tensor, Carry]:
        """The memory, a bias that hides its padding, and the first carry for a single beam."""
        states, (output, cell) = self.encoder(self.embed_source, tokens)
        bias = torch.where(tokens > 0, 0.0, -1e9)[:, None]
        first = (output[:, None], cell[:, None], torch.zeros_like(cell[:, None]))
        return states.transpose(0, 1).contiguous(), bias, first

    def advance(
        self, memory: Tensor, bias: Tensor, carry: Carry, projected: Tensor
    ) -> tuple[Carry, Tensor]:
        hidden, cell, output = carry
        gates = projected + self.recur(torch.cat([output, hidden], -1))
        write, forget, candidate, read = gates.chunk(4, -1)
        cell = forget.sigmoid() * cell + write.sigmoid() * candidate.tanh()
        hidden = read.sigmoid() * cell.tanh()
        weights = torch.baddbmm(bias, self.query(hidden), memory.mT).softmax(-1)
        output = self.combine(torch.cat([weights @ memory, hidden], -1)).tanh()
        return (hidden, cell, self.drop(output)), weights

    def forward(self, tokens: Tensor, targets: Tensor) -> Tensor:
        """The loss."""
        memory, bias, carry = self.encode(tokens)
        projected = self.project(self.embed_target(functional.pad(targets[:, :-1], (1, 0))))
        outputs, attended = [], []
        for time, now in enumerate(projected.split(1, 1)):
            if time and not time % self.truncation:
                carry = (carry[0].detach(), carry[1].detach(), carry[2].detach())
            carry, weights = self.advance(memory, bias, carry, now)
            outputs.append(carry[2])
            attended.append(weights)
        real, same = targets > 0, tokens[:, None] == targets[..., None]
        states, copied = torch.cat(outputs, 1)[real], (torch.cat(attended, 1) * same).sum(-1)[real]
        gate = self.gate(states)[:, 0].sigmoid()
        surprise = functional.cross_entropy(self.words(states), targets[real], reduction="none")
        return -((1 - gate) * (-surprise).exp() + gate * copied).log().sum() / len(targets)
