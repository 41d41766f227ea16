"""Scores the stored test outputs, and rewrites the papers' tables in docs/results."""

import tomllib
from pathlib import Path

import click

from papers import OUTPUTS, corpus, plans, proedit, reports

RESULTS = Path(__file__).parents[2] / "docs" / "results"
PARTS = tomllib.loads((OUTPUTS / "systems.toml").read_text(encoding="utf-8"))
_GAMES = {"corpus": corpus.tables, "reports": reports.tables, "plans": plans.tables}
_Folder = click.Path(exists=True, file_okay=False, path_type=Path)


def filled(page: str, name: str, tables: str) -> str:
    """Returns the page with new tables between the comments that mark a part's place."""
    before, after = page.split(opening := f"<!-- {name} -->\n")
    return before + opening + tables + after[after.index("<!-- end -->") :]


@click.command(help=__doc__)
@click.option("--rotowire", type=_Folder, help="The corpus's folder. Without it, its tables stay.")
@click.option("--mlb", type=_Folder, help="Likewise.")
@click.option("--totto", type=_Folder, help="Likewise.")
@click.option("--only", multiple=True, type=click.Choice(list(PARTS)), help="Rewrite this part.")
def main(only: tuple[str, ...], **folders: Path | None) -> None:
    if not any(folders.values()):
        raise click.UsageError("Give the folder of at least one corpus.")
    for name in only or PARTS:
        data, kind = name.split("-")
        if folder := folders[data]:
            tables = (proedit.tables if data == "totto" else _GAMES[kind])(folder, PARTS[name])
            new = "\n\n".join(tables) + "\n"
            page = RESULTS / ("proedit.md" if data == "totto" else "macro-planning.md")
            page.write_text(filled(page.read_text(encoding="utf-8"), name, new), encoding="utf-8")
        elif only:
            raise click.UsageError(f"{name} needs --{data}.")
