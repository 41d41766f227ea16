"""Reads one sheet of an Excel workbook, with its cells as the spreadsheet shows them."""

import datetime
import decimal
import functools
import os
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from typing import BinaryIO
from xml.etree.ElementTree import ParseError

import numpy as np
import openpyxl
from openpyxl.cell.read_only import EmptyCell, ReadOnlyCell
from openpyxl.worksheet._read_only import ReadOnlyWorksheet

from d2t_jax.data.tables.headers import UNITS
from d2t_jax.data.tables.sheet import Sheet, frame_of_rows, require_within_limits, text_of
from d2t_jax.data.tables.sheet_marks import awaits_calculation, read_marks
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike

LARGEST_WORKBOOK = 2 * 10**9  # In bytes, once unpacked.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ParseError,
    OSError,
    EOFError,
    KeyError,
    ValueError,
    TypeError,
    IndexError,
)
_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].')  # The parts of a format that are only shown.
# The "€" of [$€-407], the "kg" of 0" kg", or a bare currency sign. [$-409] only names a language.
_AFFIX = re.compile(r'\[\$([^\]-]*)[^\]]*\]|"([^"]*)"|([A-Z]*[$€£¥₹])')
_SIGNS = frozenset("$€£¥₹")


def read_workbook(path: PathLike, sheet: str | None) -> Sheet:
    """Returns the sheet of that name or number, or else the first that is shown and has a table.

    Raises:
        InputError: if the file is damaged or too large, or has no such sheet.
    """
    try:
        with open(os.fspath(path), "rb") as file, warnings.catch_warnings():  # noqa: PTH123
            warnings.filterwarnings("ignore", module="openpyxl")  # About styles that it skips.
            return _read(file, str(path), sheet)
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(
            f"{path}: is not a whole .xlsx workbook. Save it again as .xlsx or as CSV, or unpack "
            "it if it is a ZIP archive."
        ) from error


def _read(file: BinaryIO, name: str, choice: str | None) -> Sheet:
    archive = zipfile.ZipFile(file)
    if sum(part.file_size for part in archive.infolist()) > LARGEST_WORKBOOK:
        raise InputError(
            f"{name}: holds over {LARGEST_WORKBOOK // 10**6:,} MB, the limit. Save it as Parquet."
        )
    pages = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
    shown = [page for page in pages if page.sheet_state == "visible"]
    candidates = []
    for page in shown if choice is None else [_chosen(pages, choice, name)]:
        rows = _rows(page, name)
        if sum(len(texts) > 1 for texts in rows.values()) > 1:
            break
        if rows:
            candidates.append((page, rows))  # A page of notes, or a table of one column.
    else:
        if not candidates:
            raise InputError(
                f"{name}: holds no cells. Check that this is the right file and sheet."
            )
        page, rows = candidates[0]
    with page._get_source() as xml:
        marks = read_marks(xml, may_be_stale=awaits_calculation(archive))
    if marks.uncalculated:
        raise InputError(
            f"{name}: cell {marks.uncalculated}: its formula has never been calculated. Open the "
            "workbook in a spreadsheet, recalculate it and save it."
        )
    width = max(map(len, rows.values()))
    cells = frame_of_rows(list(rows.values()), width)
    found = Sheet(name, cells, np.array(list(rows)), np.full(len(rows), width), merges=marks.merges)
    if marks.hidden:
        found = found.telling("hidden rows", f"{marks.hidden:,} read like any other")
    if choice is None and len(shown) > 1:
        others = ", ".join(repr(other.title) for other in shown if other is not page)
        found = found.telling(
            f"sheet {page.title!r}", f"is read, and not {others}. Choose with --sheet"
        )
    return found.cleaned()


def _chosen(pages: list[ReadOnlyWorksheet], choice: str, name: str) -> ReadOnlyWorksheet:
    for page in pages:
        if page.title.casefold().strip() == choice.casefold().strip():
            return page
    if choice.isdecimal() and 1 <= int(choice[:9]) <= len(pages):
        return pages[int(choice) - 1]
    valid = ", ".join(repr(page.title) for page in pages)
    raise InputError(f"{name}: has no sheet {choice!r}. Choose among {valid}.")


def _cells(page: ReadOnlyWorksheet) -> Iterator[tuple[ReadOnlyCell | EmptyCell, ...]]:
    page.reset_dimensions()  # Some programs state a wrong size.
    return page.iter_rows()


def _rows(page: ReadOnlyWorksheet, name: str) -> dict[int, list[str]]:
    """Returns the texts of each row that has any, by its number."""
    rows, width = {}, 0
    for number, cells in enumerate(_cells(page), 1):
        texts = list(map(_shown, cells))
        while texts and not texts[-1]:
            texts.pop()
        if texts:
            rows[number], width = texts, max(width, len(texts))
            require_within_limits(name, len(rows), width)
    return rows


def _shown(cell: ReadOnlyCell | EmptyCell) -> str:
    """Returns a cell's whole value, with the percent sign, unit or zeros that are shown."""
    value, form = cell.value, cell.number_format or ""
    bare = _LITERALS.sub("", form).lower()
    if isinstance(value, datetime.datetime) and "y" in bare and "m" in bare and "d" not in bare:
        return f"{value:%Y-%m}"
    if isinstance(value, bool) or not isinstance(value, int | float):
        return text_of(value)
    number = decimal.Decimal(f"{value:.15g}")  # A spreadsheet keeps fifteen digits.
    if "%" in bare:
        return f"{number.scaleb(2):f}%"
    if re.fullmatch("00+", form) and value >= 0 and value % 1 == 0:
        return f"{number:f}".zfill(len(form))
    unit = _unit_in(form.partition(";")[0])
    if unit in _SIGNS:
        return f"{unit}{number:f}"
    # A comma after the digits shows thousands, so the unit beside it is not the value's.
    is_scaled = re.search(r"[0#],+(?![0#,])", bare)
    return f"{number:f} {unit}" if unit and not is_scaled else f"{number:f}"


@functools.lru_cache(maxsize=256)
def _unit_in(form: str) -> str:
    """Returns the known unit that a number format shows, or "". "R$" is no dollar."""
    for parts in _AFFIX.findall(form):
        affix = "".join(parts).strip()
        is_letter = len(affix) == 1 and affix.isalpha()  # "K" and "m" mostly stand for a scale.
        if affix.lower() in UNITS and not is_letter:
            return affix
    return ""
