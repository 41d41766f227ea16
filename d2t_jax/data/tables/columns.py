"""A table's column, typed as numbers, dates, yes and no, or text by looking at all its cells."""

import functools
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from d2t_jax.data.dates import Date, read_dates
from d2t_jax.data.tables.headers import UNITS, Heading, Unit, read_header

Kind = Literal["number", "date", "flag", "text"]

_MISSING = frozenset(
    ["", "nan", "nat", "null", "n/a", "#n/a", "<na>", "\\n", "-", "--", "$ -", "–", "—"]
)
_FLAGS = {"yes": 1.0, "true": 1.0, "y": 1.0, "no": 0.0, "false": 0.0, "n": 0.0}
_TOTAL = re.compile(
    r"(?i)(?:grand )?totals?|all|sum|average|mean|(?:source|note)s?\b.*"
)  # It may end a column of dates.
_MONEY_SCALES = {"k": 1e3, "K": 1e3, "m": 1e6, "M": 1e6, "B": 1e9, "bn": 1e9}
_YEAR_WORDS = re.compile(r"year|season|since|built|made|born|birth|vintage|date|[a-z]{3}ed\b")
_SIGN, _CURRENCY = r"(?P<sign>[-+\u2212(]?)", r"(?P<currency>[$€£¥₹]?) ?(?P<inner>-?)"
_SUFFIX = r"(?P<exponent>[eE][-+]?\d\d?)?(?:st|nd|rd|th)? ?(?P<unit>[^\d\s.,)][^,)]{0,9})?\)?"
# "-$1,234.5" or "12 kg" with a decimal point, and "1.234,5 €" with a decimal comma.
_WITH_POINT, _WITH_COMMA = (
    re.compile(
        rf"{_SIGN}{_CURRENCY}(?!0\d)(?P<whole>\d{{1,3}}(?:[{group} ']\d{{3}})+|\d{{0,15}})"
        rf"(?:{point}(?P<part>\d+))?{_SUFFIX}"
    )
    for group, point in ((",", r"\."), (".", ","))
)


@dataclass(frozen=True, eq=False)
class Column:
    """One header and its cells.

    Attributes:
        heading: The header's words, with the unit that it or the cells give.
        texts: The cells as they are written. One that is empty or marked as missing is "".
        numbers: Each cell's number, its date as YYYYMMDD, or 1 for yes and 0 for no; or else NaN.
        dates: The date of each different text, in a column of dates.
    """

    header: str
    heading: Heading
    kind: Kind
    texts: Sequence[str]
    numbers: np.ndarray
    dates: dict[str, Date]

    @functools.cached_property
    def groups(self) -> dict[str, list[int]]:
        """The rows of each different value, in the order of the table."""
        found = defaultdict(list)
        for row, text in enumerate(self.texts):
            found[text].append(row)
        found.pop("", None)
        return dict(found)

    @functools.cached_property
    def has_decimal_comma(self) -> bool:
        fractions = np.flatnonzero(self.numbers % 1 > 0)
        is_fraction = self.kind == "number" and len(fractions) > 0
        return is_fraction and bool(re.search(r",\d+\D*$", self.texts[fractions[0]]))

    def spoken(self, row: int) -> str:
        """Returns a cell as a sentence gives it: a date in words, and a number with its unit."""
        text = self.texts[row]
        if text in self.dates:
            return str(self.dates[text])
        if text and self.kind == "flag":
            return "yes" if self.numbers[row] else "no"
        is_bare = self.kind == "number" and re.fullmatch(r"[-+\u2212]?[\d.,' ]+", text)
        return self.heading.with_unit(text) if is_bare else text


def read_column(header: str, cells: Sequence[str], decimal_mark: str | None = ".") -> Column:
    """`decimal_mark` decides a number such as 3.645 that could be read either way.

    If it is None, a column of such numbers stays text.
    """
    heading, different = read_header(header), set(cells)
    if missing := _missing(different) - {""}:
        cells = ["" if text in missing else text for text in cells]
    filled = different - missing - {""}
    kind: Kind = "text"
    numbers, dates = _flags(header, filled), {}
    if numbers:
        kind = "flag"
    elif dates := _dates(heading, {x for x in filled if not _TOTAL.fullmatch(x)}):
        kind, numbers = "date", {text: date.number for text, date in dates.items()}
    elif 2 * len((found := _numbers(filled, decimal_mark))[0]) > len(filled):
        kind, numbers = "number", found[0]
        heading = heading._replace(unit=found[1] or heading.unit)
    values = np.fromiter((numbers.get(text, np.nan) for text in cells), float, len(cells))
    return Column(header, heading, kind, cells, values, dates)


def _missing(texts: set[str]) -> set[str]:
    """Among codes "NA" may be Namibia, and among words "None" may be an answer."""
    missing = {text for text in texts if len(text) < 5 and text.lower() in _MISSING}
    others = texts - missing - {"NA", "None"}
    if not (others and all(len(text) < 6 and text.isalpha() and text.isupper() for text in others)):
        missing |= texts & {"NA"}
    if others and all(any(map(str.isdigit, text)) for text in others):
        missing |= texts & {"None"}
    return missing


def _flags(header: str, texts: Collection[str]) -> dict[str, float]:
    words = _FLAGS
    if re.match(r"(?i:is|has)(?:[ _]|[A-Z])|.*[a-z]{3}ed$", header):
        words = _FLAGS | {"1": 1.0, "0": 0.0}
    if texts in ({"N"}, {"0"}, {"1"}) or not all(text.lower() in words for text in texts):
        return {}
    return {text: words[text.lower()] for text in texts}


def _dates(heading: Heading, texts: Collection[str]) -> dict[str, Date]:
    """A column named "year" or "month" that stores first days holds only years or months."""
    label = heading.label.lower()
    if _YEAR_WORDS.search(label) and not heading.unit and not re.search(r"per |s\b", label):
        first = 1000 if "year" in label else 1500
        years = [re.fullmatch(r"([12]\d{3})(?:\.0)?", text) for text in texts]
        if all(year and first <= int(year[1]) <= 2100 for year in years):
            return {year[0]: Date(int(year[1])) for year in years if year}
    if "date" in label and all(re.fullmatch(r"[12]\d{7}", text) for text in texts):
        dashed = {f"{text[:4]}-{text[4:6]}-{text[6:]}": text for text in texts}
        return {dashed[text]: date for text, date in (read_dates(dashed) or {}).items()}
    dates = read_dates(texts) or {}
    if "season" in label and not any(date.day for date in dates.values()):
        return {}  # "2011-12" is a season there.
    if "year" in label and all(date[1:] == (1, 1, "") for date in dates.values()):
        return {text: Date(date.year) for text, date in dates.items()}
    if "month" in label and all(date[2:] == (1, "") for date in dates.values()):
        return {text: Date(*date[:2]) for text, date in dates.items()}
    return dates


def _numbers(
    texts: Collection[str], decimal_mark: str | None
) -> tuple[dict[str, float], Unit | None]:
    """Returns the texts that are numbers, and their unit."""
    readings = [_numbers_in(texts, _WITH_POINT)]
    if decimal_mark != "." or len(readings[0][0]) < len(texts):
        readings.insert(decimal_mark != ",", _numbers_in(texts, _WITH_COMMA))
    numbers, units = max(readings, key=lambda reading: len(reading[0]))
    is_ambiguous = decimal_mark is None and any(
        x.keys() == numbers.keys() and x != numbers for x, _ in readings
    )
    return ({}, None) if is_ambiguous or len(units) > 1 else (numbers, next(iter(units), None))


def _numbers_in(
    texts: Collection[str], form: re.Pattern[str]
) -> tuple[dict[str, float], set[Unit]]:
    numbers, units = {}, set()
    for text in texts:
        match = form.fullmatch(text)
        if not (match and (match["whole"] or match["part"])) or (text[0] == "(") != (
            text[-1] == ")"
        ):
            continue
        scale = _MONEY_SCALES.get(match["unit"], 1) if match["currency"] else 1
        if written := match["currency"] or match["unit"]:
            # The "M" of "1.2M" is no metre, and the "G" of "5G" no gram.
            is_letter = len(written) == 1 and written.isupper()
            is_double = match["currency"] and match["unit"] and scale == 1
            if is_letter or is_double or written.lower() not in UNITS:
                continue
            units.add(UNITS[written.lower()])
        whole = "".join(filter(str.isdecimal, match["whole"]))
        number = float(f"0{whole}.{match['part'] or 0}{match['exponent'] or ''}") * scale
        numbers[text] = -number if match["sign"] not in ("", "+") or match["inner"] else number
    return numbers, units
