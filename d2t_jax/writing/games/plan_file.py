"""Plans as text for people to edit, and as JSON Lines.

In the text form a line is a paragraph, with semicolons between its names and a lone "-" for a
paragraph that names nobody. A line that starts with "# Game" heads a game's plan, and any other
"#" line is a comment.
"""

import csv
import json
import re
from collections.abc import Sequence

import pydantic

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Plan
from d2t_jax.data.json_records import validate
from d2t_jax.data.text_file import json_rows
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike, read_text
from d2t_jax.writing.games.resolve import resolve_name, resolve_plan

_NOBODY = "-"
_HEADING = re.compile(r"#\s*game\b", re.IGNORECASE)
_Lines = list[tuple[int, str]]


class _Row(pydantic.BaseModel):
    plan: list[list[str]]
    text: str | None = None


def as_text(games: Sequence[Game], plans: Sequence[Plan], numbers: Sequence[int] = ()) -> str:
    blocks = []
    for number, game, plan in zip(numbers or range(1, len(games) + 1), games, plans, strict=True):
        heading = f"# Game {number}: {game.title}"
        lines = ("; ".join(map(_quoted, names)) or _NOBODY for names in plan)
        blocks.append("\n".join([heading, *lines]))
    return "\n\n".join(blocks)


def _quoted(name: str) -> str:
    special = re.search(r'[;"]|^[#{\[]|^-$', name)
    return '"' + name.replace('"', '""') + '"' if special else name


def as_jsonl(plans: Sequence[Plan]) -> str:
    return "\n".join(json.dumps({"plan": plan}, ensure_ascii=False) for plan in plans)


def read_plans(path: PathLike, games: Sequence[Game]) -> list[Plan]:
    """One plan for each game, from a file in either form."""
    text = read_text(path)
    is_json = _is_json(text)
    records = json_rows(text, path) if is_json else _blocks(text, len(games))
    if len(records) != len(games):
        raise InputError(
            f"{path}: holds {len(records)} plans for {len(games)} games. Give one for each game"
            + ("." if is_json else ', under a line that starts with "# Game"; "#" opens a note.')
        )
    plans = []
    for number, (game, record) in enumerate(zip(games, records, strict=True), 1):
        where = f"{path}: plan {number}"
        if is_json:
            record = {"plan": record} if isinstance(record, list) else record
            plans.append(
                resolve_plan(game, validate(_Row, record, where).plan, f"{where}: field plan")
            )
        else:
            named = [_names(game, line, f"{where}, line {n}") for n, line in record]
            plans.append(resolve_plan(game, named, where))
    return plans


def read_texts(path: PathLike) -> list[str]:
    """The texts beside the plans that `d2t generate --format jsonl` wrote. Others have none."""
    text = read_text(path)
    rows = json_rows(text, path) if _is_json(text) else []
    found = [row.get("text") if isinstance(row, dict) else None for row in rows]
    if None in found and any(found):
        raise InputError(f"{path}: plan {found.index(None) + 1}: field text: missing. Add it.")
    return [text for text in found if text is not None]


def _is_json(text: str) -> bool:
    return text.lstrip().startswith(("{", "["))


def _blocks(text: str, games: int) -> list[_Lines]:
    """Each plan's numbered lines. With no headings and several games, blank lines part them."""
    rows = (line.replace("\t", ";").strip() for line in text.split("\n"))
    lines = [(n, row if row.strip(";, ") else "") for n, row in enumerate(rows, 1)]
    lines = [(n, line) for n, line in lines if not line.startswith("#") or _HEADING.match(line)]
    headed = any(line.startswith("#") for _, line in lines)
    blocks: list[_Lines] = [[]]
    for number, line in lines:
        if line and not line.startswith("#"):
            blocks[-1].append((number, line))
        elif bool(line) == headed and (headed or games > 1):
            blocks.append([])
    return [block for block in blocks if block]


def _names(game: Game, line: str, where: str) -> list[str]:
    if line.rstrip(";, ") == _NOBODY:
        return []
    try:
        names = [
            name.strip() for name in next(csv.reader([line], delimiter=";", skipinitialspace=True))
        ]
    except csv.Error as error:
        raise InputError(f"{where}: not a list of names ({error}). Mend the line.") from error
    # People also type commas between names, but a comma can be part of one: "Jones, Jr.".
    comma = re.compile(r",(?!\s*[JjSs]r\b)")
    parts = [
        part for name in names for part in ([name] if name in game.entities else comma.split(name))
    ]
    return [resolve_name(game, part.strip(), where) for part in parts if part.strip()]
