"""Checks recaps with and without their planted errors: see docs/results/check.md."""

import functools
import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

import click

import d2t_jax as d2t
from d2t_jax.files import read_lines

_ERROR = re.compile(r"\{\{(?P<right>[^|]*)\|(?P<wrong>[^|]*)\|(?P<kind>[^}]*)\}\}")
_SENTENCE_END = re.compile(r"(?<=[^A-Z][.!?])\s|\n|$")
_CORE = ("wrong winner", "final score")


def without_errors(marked: str) -> str:
    """Returns the true text."""
    return _ERROR.sub(r"\g<right>", marked)


def planted(marked: str) -> tuple[str, list[tuple[str, range, range]]]:
    """Returns the false text, and each error's kind with its own span and its sentence's."""
    text, errors = _ERROR.sub(r"\g<wrong>", marked), []
    ends = [0, *(x.start() for x in _SENTENCE_END.finditer(text))]
    for error in _ERROR.finditer(marked):
        at = len(_ERROR.sub(r"\g<wrong>", marked[: error.start()]))
        sentence = range(max(x for x in ends if x <= at), min(x for x in ends if x > at))
        errors.append((error["kind"], range(at, at + len(error["wrong"])), sentence))
    return text, errors


def _shown(text: str, claim: d2t.Claim) -> str:
    around = f"{text[: claim.start][-90:]}[{claim.text}]{text[claim.end :][:50]}"
    return f"{' '.join(around.split())} | {claim.about} | {claim.correct or claim.reason}"


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("recaps", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--show", is_flag=True, help="Print each miss and each mark in a true text.")
def main(data: Path, recaps: Path, show: bool) -> None:
    """An error is found if its sentence gains a contradiction that the true text lacks."""
    read: Any = functools.cache(d2t.read)
    rows, counts = [json.loads(line) for line in read_lines(recaps)], Counter[str]()
    for row in rows:
        game = read(data / row["file"])[row["game"] - 1]
        true, (false, errors) = without_errors(row["text"]), planted(row["text"])
        of_true, of_false = d2t.check([game] * 2, [true, false])
        counts.update(claim.verdict for claim in of_true)
        known = {(x.text, x.about) for x in of_true if x.verdict == "contradicted"}
        new = [
            x for x in of_false if x.verdict == "contradicted" and (x.text, x.about) not in known
        ]
        lines = [f"{x.verdict}: {_shown(true, x)}" for x in of_true if x.verdict != "supported"]
        for kind, span, sentence in errors:
            is_found = any(claim.start in sentence for claim in new)
            own = {x.verdict for x in of_false if x.start < span.stop and span.start < x.end}
            fate = "found" if is_found else "passed" if own == {"supported"} else "missed"
            counts.update(["errors", fate])
            if kind in _CORE:
                counts.update(["core", f"core {fate}"])
            if not is_found:
                lines.append(f"{fate} {kind}: {false[sentence.start : sentence.stop].strip()}")
        for line in lines if show else ():
            click.echo(line)
    click.echo(
        f"{len(rows)} recaps. Contradicted: {counts['found']} of {counts['errors']} errors, and "
        f"{counts['core found']} of {counts['core']} wrong winners and final scores. "
        f"Marked as supported: {counts['passed']} errors. A true recap "
        f"has {counts['contradicted'] / len(rows):.2f} contradictions, "
        f"{counts['unsupported'] / len(rows):.2f} unsupported claims and "
        f"{counts['supported'] / len(rows):.1f} supported ones."
    )
