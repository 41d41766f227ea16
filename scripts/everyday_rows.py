"""Expands the model-written tables in `everyday/` into briefs and their sentences or phrases."""

import itertools
import random
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from d2t_jax.data.tables.cells import Cells
from d2t_jax.data.tables.grid import Grid
from d2t_jax.data.tables.headers import UNITS
from d2t_jax.data.tables.stated import Stated, StatedColumn
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.table_facts import facts_of
from d2t_jax.writing.tables.cell_phrases import SLOT, filled
from d2t_jax.writing.tables.phrasing import can_be_worded, question_about
from d2t_jax.writing.writer import Brief

_SLOT = re.compile(r"\{(\d+)(?::([^{}/]*)/([^{}]*))?\}")  # "{2}", or "{6:in stock/not in stock}".
_VALID_EVERY = 14


def kinds(split: str) -> list[dict[str, Any]]:
    """Returns the tables of a split. No kind of table is in both."""
    files = sorted(Path(__file__).with_name("everyday").glob("*.toml"))
    found = [kind for path in files for kind in tomllib.loads(path.read_text("utf-8"))["kind"]]
    return [x for at, x in enumerate(found) if (at % _VALID_EVERY == 5) == (split == "valid")]


def examples(split: str, chance: random.Random) -> Iterator[tuple[Brief, str]]:
    """Yields each sentence pattern, filled with a row of its own."""
    for kind in kinds(split):
        for pattern in (*kind.get("opening", ()), *kind.get("following", ())):
            cells = [_varied(chance.choice(x), chance) for x in zip(*kind["rows"], strict=True)]
            has_title = "{title}" in pattern or chance.random() < 0.04
            facts = facts_of(
                Grid.of(kind["headers"], [cells, *kind["rows"]]), kind["title"] if has_title else ""
            )
            used = sorted({int(slot[1]) for slot in _SLOT.finditer(pattern)} - {*kind["subject"]})
            if all(facts.columns[at].texts[0] for at in (*used, *kind["subject"])):
                subject, others = (
                    tuple(facts.cell(0, at) for at in x) for x in (kind["subject"], used)
                )
                brief = Brief(facts, subject, others, continues=pattern in kind["following"])
                yield brief, _filled(pattern.replace("{title}", kind["title"]), facts)


def phrases(split: str, chance: random.Random) -> Iterator[tuple[Brief, str]]:
    """Yields the question about each column that has a phrase, and its answer, for two rows."""
    for kind in kinds(split):
        rows = [[_varied(cell, chance) for cell in row] for row in chance.sample(kind["rows"], 2)]
        facts = _with_its_subject(kind, rows)
        for row, (at, phrase) in itertools.product(range(2), enumerate(kind["phrases"])):
            is_a_flag = facts.measures[at].kind == "flag"
            fits = phrase and is_a_flag == (SLOT not in phrase) and rows[row][at]
            if fits and can_be_worded(facts, at):
                subject = tuple(facts.cell(row, key) for key in facts.keys)
                question = question_about(Brief(facts, subject, (facts.cell(row, at),)))
                yield question, phrase if is_a_flag else filled(phrase, question.facts[0].text)


def _with_its_subject(kind: dict[str, Any], rows: list[list[str]]) -> Facts:
    """Returns a table's facts, with what two rows are too few to show: its keys and its flags."""
    headers, columns = kind["headers"], {}
    for at, header in enumerate(headers):
        cells = {row[at] for row in rows}
        is_a_year = all(re.fullmatch(r"(1[5-9]|20)\d\d", cell) for cell in cells)
        if at in kind["subject"] and not is_a_year and all(map(str.isdecimal, cells)):
            columns[header] = StatedColumn(kind="text", role="identifier")
        elif cells <= {"0", "1"} and kind["phrases"][at] and SLOT not in kind["phrases"][at]:
            columns[header] = StatedColumn(kind="flag", flags={"0": 0, "1": 1})
    stated = Stated(columns=columns, keys=tuple(headers[at] for at in kind["subject"]))
    texts = [Cells.of(cells) for cells in zip(*rows, strict=True)]
    return facts_of(Grid.of_cells(headers, texts, separator=",", stated=stated))


def _varied(cell: str, chance: random.Random) -> str:
    """Returns a cell with other digits, so that the model learns to copy and not to remember."""
    if date := re.fullmatch(r"(\d{4})-\d\d-\d\d(.*)", cell):
        year = int(date[1]) - chance.randrange(12)
        return f"{year}-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}{date[2]}"
    if re.fullmatch(r"(1[5-9]|20)\d\d", cell):
        return str(int(cell) - chance.randrange(25))
    if len(cell) < 2 or not re.fullmatch(r"\D{0,4}\d[\d.,]*%?", cell):
        return cell
    return re.sub(r"(?<=[\d.,])\d", lambda _: str(chance.randrange(10)), cell)


def _filled(pattern: str, facts: Facts) -> str:
    """Fills the slots. A unit that the pattern gives makes way for the one in the cell's text."""
    for at, column in enumerate(facts.columns):
        if column.kind != "number" or column.spoken(0) == column.texts[0]:
            continue
        unit = column.heading.unit
        spellings = []
        if unit:
            spellings = [*(x for x, own in UNITS.items() if own[1:] == unit[1:]), unit.written]
        any_unit = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True))) or "$^"
        scale = r"(?: (?:thousand|million|billion))?"
        slot = rf"(?:[$€£¥₹])?\{{{at}\}}{scale}(?: ?(?:{any_unit})(?!\w))?"
        pattern = re.sub(slot, f"{{{at}}}", pattern, flags=re.IGNORECASE)

    def value(slot: re.Match[str]) -> str:
        column = facts.columns[int(slot[1])]
        if slot[2] is None:
            return column.spoken(0)
        return slot[2] if column.texts[0].lower() in ("yes", "true", "y", "1") else slot[3]

    text = _SLOT.sub(value, pattern)
    return text[0].upper() + text[1:]
