"""Reads the numbers in a column's cells, with their units and the flags that follow them."""

import re
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from d2t_jax.data.tables.cells import Cells
from d2t_jax.data.tables.headers import UNITS, Unit

_MONEY_SCALES = {"k": 1e3, "K": 1e3, "m": 1e6, "M": 1e6, "B": 1e9, "bn": 1e9}
_SIGN, _CURRENCY = r"(?P<sign>[-+\u2212(]?)", r"(?P<currency>[$€£¥₹]?) ?(?P<inner>-?)"
_EXPONENT, _ORDINAL = r"(?P<exponent>[eE][-+]?\d\d?)?", r"(?P<ordinal>st|nd|rd|th)?"
_UNIT = r" ?(?P<unit>[^\d\s.,)][^,)]{0,9})?\)?"
# "-$1,234.5" or "12 kg" with a decimal point, and "1.234,5 €" with a decimal comma.
_FORMS = {
    mark: re.compile(
        rf"{_SIGN}{_CURRENCY}(?!0\d)"
        rf"(?P<whole>[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}}|\d{{0,15}})"
        rf"(?:[{mark}](?P<part>\d+))?{_EXPONENT}{_ORDINAL}{_UNIT}"
    )
    for group, mark in (",.", ".,")
}
_PLAIN = r"^-?(?:0|[1-9][0-9]{0,14})(?:[MARK][0-9]+)?$"
# What follows a figure in "5.1 p", "5.1*", "5.1 (e)" or "5.1[2]".
_FLAG = re.compile(r"(?<=[\d%])(?: ?[*†‡]+| ?\[\w{1,3}\]| ?\([a-zA-Z]\)| [bcdefnprsuzEPR]{1,3})$")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # As East Asian keyboards type.
_MOST_DECIMALS = 4  # A column that needs more holds computed figures, which are rounded.


class Figure(NamedTuple):
    """One cell's number. It `is_verbatim` if digits alone would not say it, as with "2nd"."""

    number: float
    unit: Unit | None = None
    flag: str = ""
    is_verbatim: bool = False


class Figures(NamedTuple):
    """The number of each different text of a column, or NaN; and the units and flags seen."""

    numbers: np.ndarray
    units: set[Unit]
    flags: set[str]


def figure_in(text: str, mark: str = ".") -> Figure | None:
    """Returns the number that a cell holds, if it holds one. `mark` precedes the decimals."""
    text = text if text.isascii() else text.translate(_FULL_WIDTH)
    if figure := _unflagged(text, mark):
        return figure
    flag = _FLAG.search(text)
    if flag and (figure := _unflagged(text[: flag.start()], mark)):
        return figure._replace(flag=flag[0].strip())
    return None


def _unflagged(text: str, mark: str) -> Figure | None:
    match = _FORMS[mark].fullmatch(text)
    if not (match and (match["whole"] or match["part"])) or (text[0] == "(") != (text[-1] == ")"):
        return None
    scale = _MONEY_SCALES.get(match["unit"], 1) if match["currency"] else 1
    unit = None
    if written := match["currency"] or match["unit"]:
        # The "M" of "1.2M" is no metre, and the "G" of "5G" no gram.
        is_letter = len(written) == 1 and written.isupper()
        is_double = match["currency"] and match["unit"] and scale == 1
        if is_letter or is_double or (unit := UNITS.get(written.lower())) is None:
            return None
    whole = "".join(filter(str.isdecimal, match["whole"]))
    number = float(f"0{whole}.{match['part'] or 0}{match['exponent'] or ''}") * scale
    is_negative = match["sign"] not in ("", "+") or match["inner"]
    is_verbatim = scale != 1 or bool(match["ordinal"])
    return Figure(-number if is_negative else number, unit, is_verbatim=is_verbatim)


def read_figures(cells: Cells, mark: str) -> Figures:
    """Reads each different text. Where there are many, Polars reads those that are only digits."""
    numbers = np.full(len(cells.names), np.nan)
    if not isinstance(cells.names, list):
        is_plain = cells.names.str.contains(_PLAIN.replace("MARK", mark))
        digits = cells.names.filter(is_plain).str.replace(",", ".", literal=True)
        numbers[is_plain.to_numpy()] = digits.cast(float).to_numpy()
    units, flags = set(), set()
    for code in np.flatnonzero(np.isnan(numbers)).tolist():
        if figure := figure_in(cells.names[code], mark):
            numbers[code] = figure.number
            units.add(figure.unit)
            flags.add(figure.flag)
    if flags - {""}:
        units.discard(UNITS["s"])  # Among other flags, this is one too.
    return Figures(numbers, set(filter(None, units)), flags - {""})


def are_figures(texts: Collection[str], mark: str) -> bool:
    """Returns whether most texts are numbers. A letter after every one of them is not a flag."""
    figures = list(filter(None, (figure_in(text, mark) for text in texts)))
    flags = {figure.flag for figure in figures}
    is_suffixed = len(flags) == 1 and min(flags).isalpha()
    return 2 * len(figures) > len(texts) and not is_suffixed


def decimal_marks(texts: Collection[str]) -> str:
    """Returns the mark that some cells show, both if it could be either, and "" if none matters."""
    marked = [text for text in texts if "." in text or "," in text]
    point, comma = ([figure_in(text, mark) for text in marked] for mark in ".,")
    if point == comma:
        return ""
    if point.count(None) != comma.count(None):
        return "." if point.count(None) < comma.count(None) else ","
    # Decimals are written either all to one length or with no zero at the end, so beside 750,
    # 1.250 is a thousand and more.
    if has_hundreds(texts) and any(re.search(r"\.\d\d0\b", text) for text in marked):
        return ","
    return ".,"


def has_hundreds(texts: Collection[str]) -> bool:
    """Returns whether some cell is a whole number of three digits."""
    return any(len(text) == 3 and text.isdecimal() for text in texts)


def decimals_of(numbers: np.ndarray) -> int:
    """Returns how many decimals a column's numbers are given with, by their values alone."""
    numbers = numbers[np.isfinite(numbers)]
    for decimals in range(_MOST_DECIMALS + 1):
        if (abs(numbers - numbers.round(decimals)) <= 1e-13 * abs(numbers)).all():
            return decimals
    typical = float(np.median(abs(numbers[numbers != 0])))
    return min(6, max(0, 3 - int(np.floor(np.log10(typical)))))
