"""Reads what openpyxl's fast reader leaves out of a worksheet: merges, formulas and hidden rows."""

from typing import IO, NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from openpyxl.utils import range_boundaries

from d2t_jax.data.tables.sheet import Merge

_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_TRUE = ("1", "true")


class Marks(NamedTuple):
    """What a worksheet holds besides its values.

    Attributes:
        merges: The cells that are merged over several rows.
        hidden: How many rows with cells are hidden or filtered out.
        uncalculated: The first formula's cell that has no result, such as "B3", if there is one.
    """

    merges: tuple[Merge, ...]
    hidden: int
    uncalculated: str | None


def awaits_calculation(book: ZipFile) -> bool:
    """Returns whether a workbook asks to be calculated on opening, as one from a program does."""
    if "xl/workbook.xml" not in book.namelist():
        return False
    settings = fromstring(book.read("xl/workbook.xml")).find(f"{_MAIN}calcPr")
    return settings is not None and settings.get("fullCalcOnLoad") in _TRUE


def read_marks(xml: IO[bytes], *, may_be_stale: bool) -> Marks:
    """Returns a worksheet's marks.

    XlsxWriter stores 0 as the result of every formula. So in a workbook that `may_be_stale`,
    formulas that all give 0 have no results.
    """
    merges, hidden = [], 0
    first_of_result: dict[str, str] = {}
    for _, element in iterparse(xml):
        if element.tag == f"{_MAIN}row":
            if element.get("hidden") in _TRUE and len(element):
                hidden += 1
            for cell in element.iterfind(f"*[{_MAIN}f]"):
                first_of_result.setdefault(_result_kind(cell), cell.get("r", "?"))
            element.clear()
        elif element.tag == f"{_MAIN}mergeCell":
            column, first, _, last = range_boundaries(element.attrib["ref"])
            if last > first:
                merges.append(Merge(column - 1, first, last))
    uncalculated = first_of_result.get("none")
    if may_be_stale and first_of_result.keys() == {"zero"}:
        uncalculated = first_of_result["zero"]
    return Marks(tuple(merges), hidden, uncalculated)


def _result_kind(cell: Element) -> str:
    result = cell.findtext(f"{_MAIN}v")
    if not result and cell.get("t", "n") == "n":
        return "none"
    return "zero" if result == "0" else "other"
