"""Reads the dates in a column's cells, and finds how long a period each stands for."""

import datetime
import re
from collections.abc import Collection

import numpy as np

from d2t_jax.data.dates import MONTH_NUMBERS, Date, read_date
from d2t_jax.data.tables.cells import Cells
from d2t_jax.data.tables.headers import Heading
from d2t_jax.data.tables.schema import Grain

YEARS, DAY_FIRST, MONTH_FIRST = "%Y", "%d/%m/%Y", "%m/%d/%Y"
TWELFTHS = "twelfths"  # A month as R writes a time series: 1960.083 is February 1960.
SERIAL = "serial"  # The number of a day, as a spreadsheet shows it in a cell that has no format.
_SHORT_YEARS = [form.replace("/", mark) for form in ("%d/%m/%y", "%m/%d/%y") for mark in "/.-"] + [
    "%d-%b-%y",
    "%b-%d-%Y",
]
_YEAR_WORDS = re.compile(r"year|season|since|built|made|born|birth|vintage|date|[a-z]{3}ed\b")
# Headers of something that happens on one day, and is seldom counted.
_DAY_OF_EVENT = re.compile(
    r"(?:opened|closed|founded|established|launched|released|started|ended|joined|hired|created"
    r"|updated|modified|born|birthday|dob|deadline|expiry|expires|day)|[a-z]{3,}ed (?:on|at)"
)
_TIME_WORDS = ("time", "period", "time period")
_TOTAL = re.compile(r"(?i)(?:grand )?totals?|all|sum|average|mean")  # It may end a column of dates.
_ISO = r"^[12][0-9]{3}-[0-9]{2}-[0-9]{2}(?:[T ][0-9]{2}:[0-9]{2}:[0-9]{2}(?:\.[0-9]+)?Z?)?$"
_MONTH_NAMES = "|".join(MONTH_NUMBERS)
_PERIODS: dict[Grain, str] = {
    "quarter": r"(?:(?:FY ?)?\d{2,4}[- ]?)?Q[1-4](?:[- ]?(?:FY ?)?\d{2,4})?",
    "month": rf"(?:{_MONTH_NAMES})\.?(?:[- ]\d\d)?|\d{{4}}[- ]?M\d\d",
    "week": r"(?:\d{4}[- ]?)?(?:W|Week )\d\d?",
    "year": r"FY ?\d{2,4}|(?:FY ?)?[12]\d{3}[-/–]\d\d(?:\d\d)?",
}


def date_in(text: str, form: str) -> Date | None:
    """Returns a cell's date. `form` is a pattern of `strptime`, or "" for any clear date."""
    if form == YEARS:
        year = re.fullmatch(r"(\d{3,4})(?:\.0)?", text)
        return Date(int(year[1])) if year else None
    if form == TWELFTHS:
        if not re.fullmatch(r"(?:1[5-9]|20)\d\d(?:\.\d+)?", text):
            return None
        months = round(12 * float(text))
        return (
            Date(months // 12, months % 12 + 1) if abs(12 * float(text) - months) < 0.05 else None
        )
    if form == SERIAL:
        if not re.fullmatch(r"(?:3[3-9]|4\d)\d{3}(?:\.0)?", text):  # From 1990 to 2036.
            return None
        day = datetime.date(1899, 12, 30) + datetime.timedelta(float(text))
        return Date(day.year, day.month, day.day)
    if form in (DAY_FIRST, MONTH_FIRST):
        return read_date(text, "day" if form == DAY_FIRST else "month")
    if not form:
        return read_date(text, None)
    try:
        found = datetime.datetime.strptime(text, form)
    except (ValueError, re.error):
        return None
    has_month, has_day = re.search("%[mbBj]", form), re.search("%[dj]", form)
    date = Date(found.year, found.month if has_month else 0, found.day if has_day else 0)
    return date._replace(time=f"{found:%H:%M}" if "%M" in form else "")


def date_forms(heading: Heading, sample: Collection[str]) -> list[str]:
    """Returns each form in which all the texts are dates. Two or more leave the dates unknown."""
    label = heading.label.lower()
    if not (texts := [text for text in sample if not _TOTAL.fullmatch(text)]):
        return []
    is_of_years = _YEAR_WORDS.search(label) or label in _TIME_WORDS
    if is_of_years and not heading.unit and not re.search(r"per |s\b", label):
        first = 1000 if "year" in label else 1500
        years = (date_in(text, YEARS) for text in texts)
        if all(date and first <= date.year <= 2100 for date in years):
            return [YEARS]
        if len(texts) > 4 and all(date_in(text, TWELFTHS) for text in texts):
            return [TWELFTHS]
    if "season" in label and all(len(text) == 7 for text in texts):
        return []  # "2011-12" is a season there.
    if all(date_in(text, "") for text in texts):
        return [""]
    forms = [DAY_FIRST, MONTH_FIRST]
    if re.search("date|day", label):
        if all(len(text) == 8 for text in texts):
            forms.append("%Y%m%d")
        forms += _SHORT_YEARS
    if "date" in label.split() or (_DAY_OF_EVENT.fullmatch(label) and not heading.unit):
        forms.append(SERIAL)
    fitting = [form for form in forms if all(date_in(text, form) for text in texts)]
    readings = {tuple(date_in(text, form) for text in texts): form for form in fitting}
    if len(readings) == 2 and len(texts) > 3:
        # 01/02/2024, 01/03/2024 and so on could be days of January, but not over several years.
        monthly = [form for dates, form in readings.items() if _are_months_of_years(dates)]
        return monthly or fitting
    return list(readings.values())


def _are_months_of_years(dates: Collection[Date | None]) -> bool:
    known = [date for date in dates if date]
    return all(date.day == 1 for date in known) and len({date.year for date in known}) > 1


def read_dates(cells: Cells, form: str) -> np.ndarray:
    """Returns the number of each different text's date, or NaN. Polars reads many in ISO form."""
    numbers = np.full(len(cells.names), np.nan)
    if not form and not isinstance(cells.names, list):
        is_iso = cells.names.str.contains(_ISO)
        texts = cells.names.filter(is_iso)
        days = texts.str.head(10).str.to_date("%Y-%m-%d", strict=False).dt
        clock = texts.str.slice(11, 8).str.to_time("%H:%M:%S", strict=False)
        digits = days.year() * 10_000 + days.month().cast(int) * 100 + days.day()
        part = (clock.cast(int).fill_null(0) // 10**9).to_numpy() / 86_400
        numbers[is_iso.to_numpy()] = digits.to_numpy() + np.minimum(part, 0.99999)
    for code in np.flatnonzero(np.isnan(numbers)).tolist():
        if date := date_in(cells.names[code], form):
            numbers[code] = date.number
    return numbers


def grain_of(numbers: np.ndarray, label: str) -> Grain:
    """Returns how long a period each date stands for. First or last days stand for months."""
    numbers = np.unique(numbers[~np.isnan(numbers)])
    if (numbers % 1).any():
        return "time"
    years, months, days = (
        x.astype(int) for x in (numbers // 10_000, numbers // 100 % 100, numbers % 100)
    )
    is_series = len(numbers) > 2
    starts = ((years - 1970) * 12 + np.maximum(months, 1) - 1).astype("datetime64[M]")
    dates = starts.astype("datetime64[D]") + np.maximum(days, 1) - 1
    are_ends = is_series and ((dates + 1).astype("datetime64[M]") != starts).all()
    are_starts = (days == 1).all() and (is_series or re.search("year|month", label))
    if not (are_starts or are_ends or not days.any()):
        return "week" if is_series and (np.diff(dates).astype(int) == 7).all() else "day"
    is_new_year = (months == (12 if are_ends else 1)).all() and days.any()
    if not months.any() or (is_new_year and (is_series or "year" in label)):
        return "year"
    steps = np.diff(starts).astype(int)
    if len(numbers) > 3 and (steps == 3).all():
        return "quarter"
    is_monthly = is_series and np.median(steps) == 1
    return "month" if is_monthly or not days.any() or "month" in label else "day"


def at_grain(numbers: np.ndarray, grain: Grain | None) -> np.ndarray:
    """Returns dates' numbers without the parts that are finer than their grain."""
    size = {"year": 10_000, "quarter": 100, "month": 100}.get(grain or "")
    return numbers // size * size if size else numbers


def grain_of_names(sample: Collection[str]) -> Grain | None:
    """Returns the grain of periods that are named in words, such as "Q3 2023" or "March"."""
    texts = [text for text in sample if not _TOTAL.fullmatch(text)]
    for grain, pattern in _PERIODS.items() if len(texts) > 1 else ():
        if all(re.fullmatch(pattern, text, re.IGNORECASE) for text in texts):
            return grain
    return None
