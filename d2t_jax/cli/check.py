"""`d2t check`."""

import functools
from collections import Counter
from typing import TYPE_CHECKING

import click

from d2t_jax.api.json_rows import json_line, review_row
from d2t_jax.cli.csv_options import choice, csv_options
from d2t_jax.cli.finder_options import READINGS, llm_option, texts_option
from d2t_jax.cli.inputs import Source, input_options
from d2t_jax.cli.running import emit
from d2t_jax.errors import InputError

if TYPE_CHECKING:
    from d2t_jax.data.text_file import Reading
    from d2t_jax.files import TextFile


@click.command()
@click.argument("input_path", metavar="INPUT...", nargs=-1, required=True)
@click.argument("texts")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "jsonl"]),
    default="text",
    show_default=True,
    help="text lists the faults; jsonl has every claim, with its offsets, cells and statement.",
)
@click.option("--strict", is_flag=True, help="Also exit 1 if a claim is unsupported or unread.")
@click.option(
    "--fix",
    is_flag=True,
    help="Print TEXTS with wrong numbers and names corrected. The changes go to standard error.",
)
@click.option(
    "--accept", metavar="FILE", help="Approved marks, as --format jsonl gave them. They pass."
)
@llm_option
@click.option("--statements", metavar="FILE", help="Judge these statements, and find no others.")
@texts_option
@csv_options
@input_options()
def check(
    source: Source,
    texts: str,
    form: str,
    strict: bool,
    fix: bool,
    accept: str | None,
    llm: str | None,
    statements: str | None,
    reading: "Reading | None",
    rows: str | None,
    columns: tuple[str, ...],
    title: str | None,
) -> None:
    """Check TEXTS against the games or tables in INPUT.

    TEXTS has a line for each game, table or CSV row, or a single text about one game or a whole
    CSV file. The exit status is 1 if a claim is contradicted, or if nothing is confirmed.
    """
    from d2t_jax.cli import check_drafts, check_output
    from d2t_jax.data.text_edits import edited_file
    from d2t_jax.files import read_verbatim

    if llm is not None and statements is not None:
        raise click.UsageError("--llm and --statements each supply the statements. Give one.")
    source.read(**choice(rows, columns, title))
    contents = read_verbatim(file := source.text_file(texts))
    drafts, reading = check_drafts.read_drafts(source, file._replace(contents=contents), reading)
    drafts = check_drafts.with_options(drafts, llm=llm, statements=statements, accept=accept)

    tell = functools.partial(click.echo, err=True) if fix else emit
    if reading and form == "text":
        tell(READINGS[reading])
    counts, sentences, sentences_read, changes = Counter[str](), 0, 0, []
    for step, reviews in check_drafts.reviewed(drafts, fix=fix, waits=llm is not None):
        if form == "jsonl":
            lines = [json_line(review_row(review, reading)) for review in reviews]
            emit("\n".join(lines) if reading == "whole" else source.lines(step, lines, form))
        else:
            tell("\n".join(map(check_output.summary, reviews)))
        for review in reviews:
            counts += review.counts
            sentences += review.sentences
            sentences_read += review.sentences_read
            changes.append([(x.start, x.end, x.new) for x in review.changes or ()])

    if form == "text" and len(drafts) > 1:
        total = check_output.tally(counts, sentences_read, sentences)
        tell(f"\nAll {len(drafts)} {check_drafts.noun_of(source)}s: {total}")
    if form == "text" and fix:
        fixed = edited_file(contents, zip((x.text for x in drafts), changes, strict=True))
        click.echo(_encoded(fixed, file), nl=False)
    is_unconfirmed = not (counts["supported"] or counts["accepted"])
    if is_unconfirmed:
        click.echo(f"{texts}: nothing was confirmed by {source.path}.", err=True)
    if is_unconfirmed or counts["contradicted"] or (strict and counts["unsupported"]):
        raise SystemExit(1)


def _encoded(text: str, file: "TextFile") -> bytes:
    """Returns a corrected text in the encoding of the file that it came from."""
    try:
        return text.encode(file.encoding or "utf-8")
    except UnicodeEncodeError as error:
        raise InputError(
            f"{file}: a correction needs {text[error.start]!a}, which {error.encoding} lacks. "
            "Save the file as UTF-8."
        ) from error
