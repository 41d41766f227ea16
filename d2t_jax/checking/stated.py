"""A statement's stated value as a number, a date or a name."""

import functools
import re
from typing import NamedTuple

from d2t_jax.data.dates import DATE_FORMS, YEARLESS_FORMS, Date, date_of
from d2t_jax.data.tables.headers import SCALES, UNITS, Unit
from d2t_jax.facts.tokens import keys_of

_SIGN = r"(?P<sign>[-+\u2212]?)"
_CURRENCY = r"(?P<currency>[$€£¥₹]?) ?(?P<inner_sign>[-\u2212]?)"
_FRACTION = r"(?:(?P<whole>\d+) )?(?P<above>\d+)/(?P<below>[1-9]\d*)"
_DECIMAL = r"(?P<digits>\d{1,3}(?:,\d{3})+|\d+|(?=\.\d))(?:\.(?P<decimals>\d+))?"
_SCALE = r"(?: ?(?P<scale>thousand|million|billion|trillion))?"
# Such as "34", "-$1.2 million", "5 2/3" or "1,600 g".
_NUMBER = re.compile(rf"{_SIGN}{_CURRENCY}(?:{_FRACTION}|{_DECIMAL}){_SCALE} ?(?P<unit>\D.*)?")
_DATES = [re.compile(form, re.IGNORECASE) for form in (*DATE_FORMS, *YEARLESS_FORMS)]
_LONGEST = 60  # In characters. Anything longer is no number.


class Quantity(NamedTuple):
    """A stated number.

    Attributes:
        step: The unit of its last written digit: 0.1 for "2.0", and 100,000 for "1.2 million".
        round_step: The unit of its last digit that is not a filling zero: 100 for "5,200".
        scale: What a word such as "million" multiplies it by.
    """

    number: float
    step: float
    round_step: float
    scale: float = 1.0
    unit: Unit | None = None


@functools.lru_cache(4096)
def as_quantity(value: str) -> Quantity | None:
    """Returns the number that a value states, or None if it states none."""
    found = _NUMBER.fullmatch(value.strip()) if len(value) < _LONGEST else None
    if not found:
        return None
    unit = None
    if written := found["unit"] or found["currency"]:
        unit = UNITS.get(written.lower())
        if unit is None and not re.fullmatch(r"\S+/\S+|\w+ per \w+", written):
            return None
        unit = unit or Unit(written, written)  # Such as "mg/dL", which only its like can match.
    scale = SCALES.get(found["scale"] or "", 1.0)
    if found["above"]:
        number = int(found["whole"] or 0) + int(found["above"]) / int(found["below"])
        step, round_step = 0.01, number / 20
    else:
        digits, decimals = found["digits"].replace(",", ""), found["decimals"] or ""
        number, step = float(f"0{digits}.{decimals}"), 10.0 ** -len(decimals)
        zeros = len(digits) - len(digits.rstrip("0")) if number and not decimals else 0
        round_step = step * 10**zeros
    if found["sign"] not in ("", "+") or found["inner_sign"]:
        number = -number
    return Quantity(number * scale, step * scale, round_step * scale, scale, unit)


@functools.lru_cache(4096)
def as_date(value: str) -> Date | None:
    """Returns the date that a value states. Its year, or its month and day, may be missing."""
    if re.fullmatch(r"[12]\d{3}", value):
        return Date(int(value))
    found = next(filter(None, (form.fullmatch(value) for form in _DATES)), None)
    return date_of(found) if found else None


@functools.lru_cache(2**16)
def as_name(value: str) -> str:
    """Returns a name in the form in which names are compared: plain, lower-case words."""
    name = " ".join(keys_of(value)) or value.strip()
    return {"true": "yes", "false": "no"}.get(name, name)
