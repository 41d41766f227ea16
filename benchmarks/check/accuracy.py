"""Compares `d2t check` with the accuracy shared task's marked errors: see docs/results/check.md."""

import json
from collections.abc import Callable
from pathlib import Path

import click

import d2t_jax as d2t
from d2t_jax.data.games.game import Game
from d2t_jax.files import read_lines

DEVELOPMENT, HELD_OUT = slice(40), slice(40, None)  # The finder was developed on the first 40.


def found_errors(claims: list[d2t.Claim], errors: list[dict[str, int]]) -> int:
    """An error is found if a span overlaps it, and each span finds one at most."""
    left = list(errors)
    for claim in claims:
        overlapping = (x for x in left if x["start"] < claim.end and claim.start < x["end"])
        if error := next(overlapping, None):
            left.remove(error)
    return len(errors) - len(left)


def _marks(claims: list[d2t.Claim]) -> list[d2t.Claim]:
    return [claim for claim in claims if claim.verdict != "supported"]


def _without_unread(claims: list[d2t.Claim]) -> list[d2t.Claim]:
    return [claim for claim in claims if claim.reason != "unread"]


def figures(folder: Path, part: slice, llm: Callable[[str], str] | None = None) -> str:
    """Returns the recall and the precision on some of a folder's texts."""
    games = [game for game in d2t.read(folder / "games.json.gz") if isinstance(game, Game)][part]
    errors = [json.loads(line) for line in read_lines(folder / "errors.jsonl")][part]
    marks = list(map(_marks, d2t.check(games, read_lines(folder / "texts.txt")[part], llm=llm)))
    firm = list(map(_without_unread, marks))
    total = sum(map(len, errors))
    found = sum(map(found_errors, firm, errors))
    with_unread = sum(map(found_errors, marks, errors))
    return (
        f"{total} errors, recall {with_unread / total:.3f} "
        f"({found / total:.3f} without unread marks), "
        f"precision {found / max(1, sum(map(len, firm))):.3f}"
    )


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--development-only", is_flag=True, help="Leave the held-out texts unchecked.")
def main(folder: Path, development_only: bool) -> None:
    """`folder` holds games.json.gz, texts.txt and errors.jsonl.

    A mark with the reason `unread` does not say that the text is wrong, so precision leaves those
    out. Recall is given both with them, as an editor meets them, and without.
    """
    click.echo(f"development: {figures(folder, DEVELOPMENT)}")
    if not development_only:
        click.echo(f"held out: {figures(folder, HELD_OUT)}")
