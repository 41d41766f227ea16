"""Measures the table check on two public corpora: Quintd's marked errors, and Logic2Text's truths.

    python benchmarks/run.py check-corpora TABLES_DIR [--half first|second] [--show]

TABLES_DIR holds `quintd/texts.jsonl.gz` and `logic2text/{train,dev}.jsonl.gz`. The first half, for
development, is Quintd's tables with odd numbers and some of Logic2Text's train split. The second
is the even ones and its dev split.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from d2t_jax.checking.claims import Claim
from d2t_jax.checking.table_basis import basis_of_rows
from d2t_jax.data.tables.grid import Grid, Selection
from d2t_jax.files import read_lines

_TRAIN_APART = 8


def claims_of(lines: list[list[str]], title: str, text: str) -> list[Claim]:
    grid = Grid.of(lines[0], lines[1:])
    chosen = Selection(grid, range(len(grid)), range(len(lines[0])), title)
    return basis_of_rows(chosen).check(text).claims


def as_table(record: dict[str, Any]) -> tuple[list[list[str]], str]:
    """Returns a Quintd record as the CSV table that a user would make of it, and its title."""
    data = record["data"]
    if record["domain"] == "wikidata":
        cells = [("name", data["title"]), *((x["header"], x["value"]) for x in data["cells"])]
        return [list(side) for side in zip(*cells, strict=True)], ""
    if record["domain"] == "owid":
        notes = [x.partition(": ")[2] for x in data.splitlines() if x.startswith("#")]
        lines = [x.split(",") for x in data.splitlines() if x and not x.startswith("#")]
        return lines, ", ".join(notes)
    periods = [x for x in data["homeScore"] if x.startswith("period") or x == "overtime"]
    lines = [
        [
            "team",
            "side",
            "country",
            "date",
            "season",
            "goals",
            *(x.replace("period", "period ") for x in periods),
        ]
    ]
    for side in ("home", "away"):
        team, score = data[f"{side}Team"], data[f"{side}Score"]
        shared = (data["startDatetime"], data["season"]["name"])
        goals = (str(score.get(x, "")) for x in ("display", *periods))
        lines.append([team["name"], side, team.get("country") or "", *shared, *goals])
    return lines, ""


def quintd(path: Path, parity: int, show: bool) -> Iterator[str]:
    """A marked error is found if a claim overlaps it, and a claim is right if it overlaps one."""
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for record in map(json.loads, read_lines(path)):
        if int(record["id"].partition("/")[2]) % 2 != parity:
            continue
        claims = claims_of(*as_table(record), record["text"])
        for name, verdicts, types in (
            ("contradicted, against incorrect", ["contradicted"], ["incorrect"]),
            ("any mark, against any error", ["contradicted", "unsupported"], None),
        ):
            marks = [x for x in claims if x.verdict in verdicts]
            errors = [x for x in record["errors"] if types is None or x["type"] in types]
            pairs = [
                (m, n)
                for m, x in enumerate(marks)
                for n, y in enumerate(errors)
                if x.start < y["end"] and y["start"] < x.end
            ]
            found = {
                "marks": len(marks),
                "errors": len(errors),
                "right": len({m for m, _ in pairs}),
                "found": len({n for _, n in pairs}),
            }
            for domain in (record["domain"], "all"):
                counts[name, domain].update(found)
            for mark in (x for m, x in enumerate(marks) if show and types and m not in dict(pairs)):
                yield f"{record['id']}: {_shown(record['text'], mark)}"
    for (name, domain), count in sorted(counts.items()):
        recall, precision = (
            count["found"] / count["errors"],
            count["right"] / max(1, count["marks"]),
        )
        figures = f"recall {recall:.1%} of {count['errors']}, precision {precision:.1%}"
        yield f"Quintd, {name}, {domain}: {figures} of {count['marks']}"


def logic2text(path: Path, apart: int, show: bool) -> Iterator[str]:
    wrong = count = 0
    for record in map(json.loads, read_lines(path)[::apart]):
        for text in record["references"]:
            claims = claims_of(record["table"], record["title"], text)
            marks = [x for x in claims if x.verdict == "contradicted"]
            wrong, count = wrong + bool(marks), count + 1
            if show and marks:
                yield f"{_shown(text, marks[0], 200)}\n    {record['table'][:2]}"
    yield f"Logic2Text: {wrong} of {count} true statements are contradicted ({wrong / count:.1%})"


def _shown(text: str, claim: Claim, context: int = 90) -> str:
    before, after = text[: claim.start][-context:], text[claim.end :][:context]
    return f"{before}[{claim.text}]{after} => {claim.about}: {claim.correct}"


@click.command(help=__doc__)
@click.argument("folder", type=Path)
@click.option("--half", type=click.Choice(["first", "second"]), default="second")
@click.option(
    "--show", is_flag=True, help="Print each contradiction that the corpus does not bear out."
)
def main(folder: Path, half: str, show: bool) -> None:
    is_first = half == "first"
    statements = folder / "logic2text" / f"{'train' if is_first else 'dev'}.jsonl.gz"
    for line in quintd(folder / "quintd" / "texts.jsonl.gz", int(is_first), show):
        click.echo(line)
    for line in logic2text(statements, _TRAIN_APART if is_first else 1, show):
        click.echo(line)
