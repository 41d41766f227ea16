"""Measures the check on a folder of labelled sentences and of reports with planted errors.

The layout of such a folder is in benchmarks/sentences/README.md.
"""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click

import d2t_jax as d2t
from check.recaps import planted, without_errors
from d2t_jax.api.checking import basis_of
from d2t_jax.checking.basis import Basis, FinderMaker, built_in
from d2t_jax.checking.claims import Claim
from d2t_jax.checking.table_basis import basis_of_rows
from d2t_jax.data.tables.grid import joined_selection
from d2t_jax.files import read_lines

Span = tuple[int, int]


class Outcome(NamedTuple):
    """What became of one sentence, one planted error or one true report."""

    group: str
    text: str
    results: frozenset[str]


def basis_in(path: Path) -> Basis:
    """Returns the basis of a text about a file's one game, or about its whole table."""
    records: Any = d2t.read(path)
    if path.suffix == ".csv":
        return basis_of_rows(joined_selection(records))
    return basis_of(records[0])


def _rows(path: Path) -> list[dict[str, str]]:
    return [json.loads(line) for line in read_lines(path)] if path.exists() else []


def _overlapping(claims: Sequence[Claim], span: Span) -> list[Claim]:
    return [claim for claim in claims if claim.start < span[1] and span[0] < claim.end]


def of_sentences(folder: Path, make_finder: FinderMaker, together: int = 1) -> Iterator[Outcome]:
    """Yields each sentence's outcome. So many of them `together` are one text, in paragraphs."""
    by_file = defaultdict(list)
    for row in _rows(folder / "sentences.jsonl"):
        by_file[row["file"]].append(row)
    for name, rows in by_file.items():
        basis = basis_in(folder / name)
        random.Random(0).shuffle(rows)
        for first in range(0, len(rows), together):
            yield from _of_one_text(basis, rows[first : first + together], make_finder)


def _of_one_text(
    basis: Basis, rows: Sequence[dict[str, str]], make_finder: FinderMaker
) -> Iterator[Outcome]:
    found = basis.check("\n\n".join(row["text"] for row in rows), make_finder)
    changes, start = basis.fix(found).changes, 0
    for row in rows:
        end = start + len(row["text"])
        verdicts = {claim.verdict for claim in _overlapping(found.claims, (start, end))}
        results = {"contradicted"} & verdicts
        if verdicts == {"supported"}:
            results.add("passes")
        if any(start <= change.start < end for change in changes):
            results.add("changed")
        yield Outcome(f"{row['label']} sentences", row["text"], frozenset(results))
        start = end + 2


def of_reports(folder: Path, make_finder: FinderMaker) -> Iterator[Outcome]:
    """Yields the outcome of each planted error, and of each sentence of the true reports."""
    for row in _rows(folder / "reports.jsonl"):
        basis = basis_in(folder / row["file"])
        kind = "table reports" if row["file"].endswith(".csv") else "recaps"
        text, errors = planted(row["text"])
        claims = basis.check(text, make_finder).claims
        for _, span, _ in errors:
            start, end = span.start, span.stop
            verdicts = {claim.verdict for claim in _overlapping(claims, (start, end))}
            results = {"contradicted"} & verdicts
            if verdicts <= {"supported"}:
                results.add("unmarked")
            nearby = f"{text[max(0, start - 60) : start]}[{text[start:end]}]{text[end : end + 40]}"
            yield Outcome(f"errors in {kind}", nearby, frozenset(results))
        yield from _of_true_report(basis, without_errors(row["text"]), make_finder)


def _of_true_report(basis: Basis, text: str, make_finder: FinderMaker) -> Iterator[Outcome]:
    found = basis.check(text, make_finder)
    changes = basis.fix(found).changes
    for passage in found.passages:
        start, end = passage.in_source(0, len(passage.text))
        results = {"contradicted"} & {x.verdict for x in _overlapping(found.claims, (start, end))}
        if any(start <= change.start < end for change in changes):
            results.add("changed")
        yield Outcome("sentences of true reports", passage.text, frozenset(results))


def outcomes(folder: Path, make_finder: FinderMaker = built_in, together: int = 1) -> list[Outcome]:
    return [*of_sentences(folder, make_finder, together), *of_reports(folder, make_finder)]


def counted(found: Sequence[Outcome]) -> dict[str, Counter[str]]:
    """Returns each group's count of every result, and of "all" its members."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for outcome in found:
        counts[outcome.group].update(["all", *outcome.results])
    return dict(sorted(counts.items()))


def print_counts(found: Sequence[Outcome]) -> None:
    for group, counts in counted(found).items():
        results = ("contradicted", "passes", "unmarked", "changed")
        shares = (
            f"{counts[x]} {x} ({counts[x] / counts['all']:.1%})" for x in results if counts[x]
        )
        click.echo(f"{counts['all']} {group}: {', '.join(shares) or 'none of these'}")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--list", "is_listed", is_flag=True, help="Also print each outcome.")
def main(folder: Path, is_listed: bool) -> None:
    found = outcomes(folder)
    for outcome in found if is_listed else ():
        click.echo(f"{outcome.group}\t{','.join(sorted(outcome.results))}\t{outcome.text!r}")
    print_counts(found)
