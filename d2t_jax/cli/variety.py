"""The options of `d2t generate` that ask a network for several texts, or for samples."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from d2t_jax.errors import InputError

if TYPE_CHECKING:
    from d2t_jax.writing.games.summary import Summary
    from d2t_jax.writing.tables.description import Description


def variety_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options. The command gets those that were given, as the keywords `variety`."""

    @click.option(
        "--n-best",
        type=click.IntRange(1),
        metavar="N",
        help="A network's N best texts for each input, or N samples.",
    )
    @click.option(
        "--temperature",
        type=click.FloatRange(0),
        metavar="T",
        help="Sample a network's texts at this temperature, such as 0.8. [default: 0, a search]",
    )
    @click.option("--seed", type=int, metavar="N", help="Decides the samples. [default: 0]")
    @functools.wraps(command)
    def run(n_best: int | None, temperature: float | None, seed: int | None, **others: Any) -> None:
        if seed is not None and not temperature:
            raise click.UsageError("--seed is for sampling. Also give --temperature, such as 0.8.")
        if n_best and n_best > 1 and others["form"] == "lines":
            raise click.UsageError(
                "--format lines has one text for each input. Give --n-best with text or jsonl."
            )
        options = {"n_best": n_best, "temperature": temperature, "seed": seed}
        command(variety={name: x for name, x in options.items() if x is not None}, **others)

    return run


def refuse_variety(variety: dict[str, Any], writer: str) -> None:
    """Refuses the options, if any was given, for a `writer` that is no network."""
    if variety:
        option = next(iter(variety)).replace("_", "-")
        raise InputError(
            f"--{option}: is for networks, and {writer} is not one. Leave it out, "
            "or name a network with --model, such as macro or tables."
        )


def numbered(written: "Summary | Description", variety: dict[str, Any], between: str) -> str:
    """Returns an input's text or, if several were asked for, each of them after its rank."""
    if variety.get("n_best", 1) == 1:
        return written.text
    texts = (written.text, *written.alternatives)
    return between.join(f"[{rank}] {text}" for rank, text in enumerate(texts, 1))
