"""Dates as files store them, and as people write them."""

import datetime
import re
from typing import Literal, NamedTuple

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August", "September"),
    *("October", "November", "December"),
)
MONTH_NUMBERS = {"sept": 9} | {
    form.lower(): number for number, name in enumerate(MONTHS, 1) for form in (name, name[:3])
}
_YEAR, _DAY = r"(?P<year>[12]\d{3})", r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MONTH = rf"(?P<month>{'|'.join(sorted(MONTH_NUMBERS, key=len, reverse=True))})\.?"
_GAP = r"(?: ?, ?|[ -])"
# The longer first: "2012-01-02", "January 2, 2012", "2nd of Jan 2012", "Jan 2012", "2012-01".
DATE_FORMS = (
    rf"{_YEAR}(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
    rf"{_MONTH} {_DAY}{_GAP}{_YEAR}",
    rf"{_DAY}(?: of)?[ -]{_MONTH}{_GAP}{_YEAR}",
    rf"{_MONTH}(?: of)?{_GAP}{_YEAR}",
    rf"{_YEAR}-(?P<month>\d\d)",
)
YEARLESS_FORMS = (rf"{_MONTH} (?:the )?{_DAY}", rf"{_DAY}(?: of)? {_MONTH}", _MONTH)
_TIME = r"(?:[T ](?P<time>\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M| ?UTC|Z|[+-]\d\d:?\d\d)?))?"
_YEAR_FIRST = rf"{_YEAR}[ -]{_MONTH}"  # In a sentence, "2012 Jan" would be two dates.
_CELLS = [re.compile(form + _TIME, re.IGNORECASE) for form in (*DATE_FORMS, _YEAR_FIRST)]
_IN_ORDER = {
    first: re.compile(
        rf"(?P<{first}>\d\d?)[-/.](?P<{second}>\d\d?)[-/.]{_YEAR}{_TIME}", re.IGNORECASE
    )
    for first, second in (("day", "month"), ("month", "day"))
}


class Date(NamedTuple):
    """A part that is not given is 0, and `time` is as it was written."""

    year: int
    month: int = 0
    day: int = 0
    time: str = ""

    @property
    def number(self) -> float:
        """The date as the digits YYYYMMDD, and its time as a fraction, which sort as dates do."""
        clock = re.match(r"(\d+):(\d+):?(\d*)", self.time)
        hours, minutes, seconds = (int(x or 0) for x in (clock.groups() if clock else "000"))
        if "M" in self.time.upper():  # The clock has twelve hours, with AM or PM.
            hours %= 12
            if "P" in self.time.upper():
                hours += 12
        part = min(0.99999, (hours * 3600 + minutes * 60 + seconds) / 86_400)
        return self.year * 10_000 + self.month * 100 + self.day + part

    def __str__(self) -> str:
        if not self.month:
            return str(self.year)
        month = MONTHS[self.month - 1]
        date = f"{month} {self.day}, {self.year}" if self.day else f"{month} {self.year}"
        return f"{date} at {self.time.replace('Z', ' UTC')}" if self.time else date


def date_of(match: re.Match[str]) -> Date | None:
    """Returns the date that one of this module's forms has matched, if the calendar has it."""
    parts = match.groupdict("0")
    month = MONTH_NUMBERS.get(parts["month"].lower()) or int(parts["month"])
    year, day = int(parts.get("year", 0)), int(parts.get("day", 0))
    try:
        datetime.date(year or 2000, month, day if "day" in parts else 1)
    except ValueError:
        return None
    return Date(year, month, day, match.groupdict().get("time") or "")


def read_date(text: str, first: Literal["day", "month"] | None) -> Date | None:
    """Returns a cell's date. One such as 01/02/2024 is read only if it is known what is `first`."""
    for form in [*_CELLS, _IN_ORDER[first]] if first else _CELLS:
        if match := form.fullmatch(text):
            return date_of(match)
    return None
