"""Scores the stored test outputs, and rewrites the papers' tables in docs/reproduction.md."""

import tomllib
from pathlib import Path

import click
from papers import OUTPUTS, corpus, plans, proedit, reports

PAGE = Path(__file__).parent.parent / "docs" / "reproduction.md"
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
@click.option("--only", multiple=True, metavar="PART", help="A part of outputs/systems.toml.")
def main(only: tuple[str, ...], **folders: Path | None) -> None:
    parts = tomllib.loads((OUTPUTS / "systems.toml").read_text(encoding="utf-8"))
    for name, systems in parts.items():
        data, kind = name.split("-")
        if (folder := folders[data]) and (name in only or not only):
            tables = (proedit.tables if data == "totto" else _GAMES[kind])(folder, systems)
            new = "\n\n".join(tables) + "\n"
            PAGE.write_text(filled(PAGE.read_text(encoding="utf-8"), name, new), encoding="utf-8")


if __name__ == "__main__":
    main()
