"""Runs our code and each peer in turn on the same work, and compares their speed.

It needs the extra `bench`, Linux and an idle machine. docs/results/speed.md gives the method.
"""

import json
import math
import os
import tempfile
from pathlib import Path
from typing import NamedTuple

import click
from rich.console import Console
from rich.table import Table

from speed.measure import Measured, measure


class Peer(NamedTuple):
    title: str
    side: str
    repeats: int = 3
    exact: bool = True  # Otherwise its texts may differ from ours.


# The first peer of each gives its ratio.
_PEERS = {
    "generator_train": [Peer("PyTorch", "lstm_peer.generator_train")],
    "planner_train": [Peer("PyTorch", "lstm_peer.planner_train")],
    "summary_decode": [Peer("PyTorch", "lstm_peer.summary_decode")],
    "t5_train": [Peer("Transformers", "t5_peers.transformers_train")],
    "t5_decode": [
        Peer("CTranslate2", "t5_peers.ctranslate2_float32"),
        Peer("Transformers", "t5_peers.transformers_decode", 0),
    ],
    "t5_decode_int8": [Peer("CTranslate2 int8", "t5_peers.ctranslate2_int8", exact=False)],
}
_COLUMNS = ("Work", "Side", "Median s", "Ratio", "Compile s", "Peak GB", "Of limit", "Same work")


def same_work(ours: Measured, theirs: Measured) -> tuple[bool, str]:
    """Whether they did, and in a few words what was compared."""
    if isinstance(ours.output, list) and isinstance(ours.output[0], list):
        equal = sum(x == y for x, y in zip(ours.output, theirs.output, strict=True))
        return equal == len(ours.output), f"{equal} of {len(ours.output)} texts"
    if ours.output != theirs.output:
        return False, "other tokens"
    if ours.loss is None or theirs.loss is None:
        return True, "tokens"
    if math.isclose(ours.loss, theirs.loss, rel_tol=1e-4):
        return True, "tokens, loss"
    return False, f"loss {theirs.loss:.5g}, not {ours.loss:.5g}"


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(_PEERS)))
@click.option("--json", "as_json", is_flag=True, help="Print only the ratios.")
def main(names: tuple[str, ...], as_json: bool) -> None:
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    ratios, table = dict[str, float](), Table(*_COLUMNS, box=None)
    unequal: list[str] = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        peaks = {kind: measure(f"limit.{kind}", folder, 20) for kind in ("float32", "int8")}
        limits = {kind: peak.operations / peak.fastest_seconds for kind, peak in peaks.items()}
        for name in names or _PEERS:
            click.echo(f"Measuring {name}", err=True)
            if name.startswith("t5_decode") and not (folder / "ctranslate2").exists():
                measure("t5_peers.convert", folder, 0)
            ours = measure(f"ours.{name}", folder, _PEERS[name][0].repeats)
            limit = limits["int8" if name.endswith("_int8") else "float32"]
            share = f"{ours.operations / ours.seconds / limit:.0%}"
            costs = (f"{ours.compile_seconds:.0f}", f"{ours.gigabytes:.1f}")
            table.add_row(name, "Ours", f"{ours.seconds:.2f}", "", *costs, share)
            for peer in _PEERS[name]:
                theirs = measure(peer.side, folder, peer.repeats)
                ratio, (is_same, same) = theirs.seconds / ours.seconds, same_work(ours, theirs)
                if peer.exact and not is_same:
                    unequal.append(f"{name} ({peer.title})")
                ratios.setdefault(name, round(ratio, 2))
                times = (f"{theirs.seconds:.2f}", f"{ratio:.2f}")
                table.add_row("", peer.title, *times, "", f"{theirs.gigabytes:.1f}", "", same)
    from d2t_jax.nn import kernels  # Only now, since JAX would keep an accelerator from the sides.

    console = Console(width=100, stderr=as_json, highlight=False)
    console.print(table)
    for kind, limit in limits.items():
        console.print(
            f"The limit for {kind}: {limit / 1e9:.0f} billion operations a second, in "
            f"{peaks[kind].output}."
        )
    reason = kernels.why_off()
    console.print(f"The kernels are off, because {reason}." if reason else "The kernels are on.")
    if as_json:
        click.echo(json.dumps(ratios))
    if unequal:
        raise click.ClickException(f"The two sides did different work in {', '.join(unequal)}.")
