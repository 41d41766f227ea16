"""Other forms of a game of the MLB corpus: that on Hugging Face, and innings written as 5.2."""

import re
from typing import Any, TypeGuard

_INNINGS = re.compile(r"([0-9]{1,2})(?:\.([012])| ([12])/3| ?([⅓⅔]))")  # Such as 5.2 or 5 2/3.
_THIRDS = {"⅓": "1", "⅔": "2"}


def official_form(value: Any) -> Any:
    """Returns a record in the official form. What is in no known form is left to be refused."""
    if not isinstance(value, dict):
        return value
    box, innings = value.get("box_score"), value.get("play_by_play")
    if _is_rows(box):
        names = dict.fromkeys(name for row in box for name in row)
        box = {x: {n: row[x] for n, row in enumerate(box) if row.get(x) is not None} for x in names}
    if _is_rows(innings):
        numbered = {
            x.get("inning", n): x
            for n, x in enumerate(innings, 1)
            if isinstance(x.get("inning", n), int | str)
        }
        innings = numbered if len(numbered) == len(innings) else innings
    changed = {"box_score": _with_thirds(box), "play_by_play": innings}
    return value | {name: field for name, field in changed.items() if name in value}


def _is_rows(value: Any) -> TypeGuard[list[dict[str, Any]]]:
    return isinstance(value, list) and all(isinstance(row, dict) for row in value)


def _with_thirds(box: Any) -> Any:
    """Parts innings such as 5.2 into `p_ip1` and `p_ip2`, unless that gives other thirds."""
    if not isinstance(box, dict) or not isinstance(box.get("p_ip1"), dict):
        return box
    whole, given = dict(box["p_ip1"]), box.get("p_ip2") or {}
    if not isinstance(given, dict):
        return box
    thirds = dict(given)
    for row, cell in whole.items():
        if found := _INNINGS.fullmatch(str(cell).strip()):
            third = found[2] or found[3] or _THIRDS[found[4]]
            if third == "0":
                whole[row] = found[1]
            elif re.findall("[0-9]", str(thirds.get(row)))[:1] in ([], [third]):
                whole[row], thirds[row] = found[1], third
    return box | {"p_ip1": whole, "p_ip2": thirds}
