"""Writes the summaries of a folder's tables into one Markdown file, for a blind reading.

The reader is given that file, the tables and benchmarks/summaries/rubric.md, and never the code.

python benchmarks/run.py summaries FOLDER --out summaries.md [--words N]
"""

from pathlib import Path

import click

from d2t_jax.checking.table_basis import basis_of_rows
from d2t_jax.cli.faults import plain_warnings
from d2t_jax.errors import InputError
from d2t_jax.inputs.reading import read_selection
from d2t_jax.writing.tables.summary import summarize_selection

_SUFFIXES = (".csv", ".tsv", ".csv.gz", ".parquet", ".xlsx")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), required=True)
@click.option("--words", type=click.IntRange(1), help="[default: that of `d2t generate`]")
def main(folder: Path, out: Path, words: int | None) -> None:
    sections, claims, faults, refused = [], 0, 0, 0
    for path in sorted(x for x in folder.iterdir() if x.name.endswith(_SUFFIXES)):
        try:
            with plain_warnings():
                chosen = read_selection(path)
        except InputError as error:
            refused += 1
            sections.append(f"## {path.name}\n\nThe table was refused: {error}\n")
            continue
        text = summarize_selection(chosen, words).text
        sections.append(f"## {path.name}\n\n{text}\n")
        found = basis_of_rows(chosen).check(text).claims
        claims += len(found)
        faults += sum(claim.verdict != "supported" or claim.repeated for claim in found)
    out.write_text("\n".join(sections), encoding="utf-8")
    click.echo(
        f"{len(sections)} tables, of which {refused} were refused. The check finds {claims} "
        f"claims, and {faults} that are repeated or not supported."
    )
