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


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    """`folder` holds games.json.gz, texts.txt and errors.jsonl."""
    games = [game for game in d2t.read(folder / "games.json.gz") if isinstance(game, Game)]
    errors = [json.loads(line) for line in read_lines(folder / "errors.jsonl")]
    checked = d2t.check(games, read_lines(folder / "texts.txt"))
    faults = [[claim for claim in claims if claim.verdict != "supported"] for claims in checked]
    for name, part in (
        ("development", slice(_DEVELOPMENT)),
        ("held out", slice(_DEVELOPMENT, None)),
    ):
        found = sum(map(found_errors, faults[part], errors[part]))
        marked, reported = (sum(map(len, each[part])) for each in (errors, faults))
        recall, precision = found / marked, found / reported
        click.echo(f"{name}: {marked} errors, recall {recall:.3f}, precision {precision:.3f}")


if __name__ == "__main__":
    main()
