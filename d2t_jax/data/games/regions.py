"""Names the state or country of a venue, and finds the day that it was there."""

import datetime
import functools
import tomllib
import zoneinfo
from importlib import resources

import pydantic

_NORTH_AMERICA = ("", "us", "usa", "united states", "ca", "can", "canada")
_EARLIEST_START = 6  # An earlier hour stands for a time that is not known, or follows a delay.


class _Region(pydantic.BaseModel):
    code: str = ""
    zones: list[str]


@functools.cache
def _regions() -> dict[str, _Region]:
    text = (resources.files(__package__) / "regions.toml").read_text(encoding="utf-8")
    return {name: _Region(**fields) for name, fields in tomllib.loads(text).items()}


def region_of(state: str, country: str = "") -> str:
    """Returns a venue's state or province in full, or its country if it is overseas."""
    if country.casefold() not in _NORTH_AMERICA:
        return country
    names = (name for name, region in _regions().items() if state and region.code == state.upper())
    return next(names, state)


def local_day(start: datetime.datetime, region: str) -> datetime.date | None:
    """Returns the day on which a game began, if it is the same in all of the region's zones."""
    if region not in _regions() or start.tzinfo is None:
        return None
    times = [start.astimezone(zoneinfo.ZoneInfo(zone)) for zone in _regions()[region].zones]
    if any(time.hour < _EARLIEST_START for time in times):
        return None
    days = {time.date() for time in times}
    return days.pop() if len(days) == 1 else None
