"""Compares `d2t check` with the accuracy shared task's marked errors: see docs/results.md."""

import json
from pathlib import Path

import click

import d2t_jax as d2t
from d2t_jax.corpora.game import Game
from d2t_jax.files import read_lines

_DEVELOPMENT = 40  # The rules were written from this many of the texts.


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


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--development-only", is_flag=True, help="Leave the held-out texts unchecked.")
def main(folder: Path, development_only: bool) -> None:
    """`folder` holds games.json.gz, texts.txt and errors.jsonl.

    A mark with the reason `unread` does not say that the text is wrong, so precision leaves those
    out. Recall is given both with them, as an editor meets them, and without.
    """
    games = [game for game in d2t.read(folder / "games.json.gz") if isinstance(game, Game)]
    errors = [json.loads(line) for line in read_lines(folder / "errors.jsonl")]
    texts = read_lines(folder / "texts.txt")
    parts = {"development": slice(_DEVELOPMENT), "held out": slice(_DEVELOPMENT, None)}
    if development_only:
        del parts["held out"]
    for name, part in parts.items():
        marks = list(map(_marks, d2t.check(games[part], texts[part])))
        firm = list(map(_without_unread, marks))
        total = sum(map(len, errors[part]))
        found = sum(map(found_errors, firm, errors[part]))
        with_unread = sum(map(found_errors, marks, errors[part]))
        click.echo(
            f"{name}: {total} errors, recall {with_unread / total:.3f} "
            f"({found / total:.3f} without unread marks), "
            f"precision {found / sum(map(len, firm)):.3f}"
        )


if __name__ == "__main__":
    main()
