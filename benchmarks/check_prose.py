"""Checks a valid split's human summaries, and prints a sample of the contradictions to read."""

import random
from pathlib import Path

import click

import d2t_jax as d2t
from d2t_jax.data.games.game import references
from d2t_jax.data.tokens import PARAGRAPH_MARK, detokenize
from d2t_jax.inputs.splits import read_split


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--skip", default=0, help="Leave out this many games from the start.")
@click.option("--sample", default=50, show_default=True)
def main(data: Path, skip: int, sample: int) -> None:
    games = read_split(data, "valid")[skip:]
    texts = references(games)
    checked = zip(texts, d2t.check(games, texts), strict=True)
    claims = [(text, claim) for text, found in checked for claim in found]
    wrong = [pair for pair in claims if pair[1].verdict == "contradicted"]
    traced = sum(claim.verdict != "unsupported" for _, claim in claims)
    click.echo(
        f"{len(games)} summaries, each with {traced / len(games):.1f} claims that have a cell and "
        f"{len(wrong) / len(games):.2f} that are contradicted."
    )
    for number, (text, x) in enumerate(random.Random(1).sample(wrong, min(sample, len(wrong))), 1):
        around = f"{text[: x.start][-170:]}[{x.text}]{text[x.end :][:70]}"
        shown = detokenize(around.replace(PARAGRAPH_MARK, "¶").split())
        click.echo(f"{number}. {shown} | {x.about} | {x.correct}")


if __name__ == "__main__":
    main()
