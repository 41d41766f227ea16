"""A column's header as people would say it: `temp_max` is the "maximum temperature"."""

import functools
import tomllib
from importlib import resources
from typing import NamedTuple

import regex

from d2t_jax.data.dates import MONTH_NUMBERS, MONTHS
from d2t_jax.data.tables import meanings

_DATA = tomllib.loads(resources.files(__package__).joinpath("headers.toml").read_text("utf-8"))
_DURATIONS, _QUALIFIERS, _ACRONYMS = (
    frozenset(_DATA[name].split()) for name in ("durations", "qualifiers", "acronyms")
)
SCALES: dict[str, float] = _DATA["scales"]
_SCALE_NAMES = {1e3: "thousand", 1e6: "million", 1e9: "billion", 1e12: "trillion"}
# "Revenue (USD)", "Weight [kg]" "Height, m" or "Radius / km".
_BRACKETED = regex.compile(r"(.*[^\s,])\s*(?|[(\[]([^()\[\]]+)[)\]]|,\s*([^,]+)|\s/\s(\S+))")
# The gaps in "unitsSold", "HTTPStatus" and "flight.number", but not in "pH" or "PM2.5".
_WORD_GAP = regex.compile(
    r"[\s_]+|(?<=\p{Ll})(?=\p{Lu}\p{Ll})|(?<=\p{Ll}{2})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L})\.(?=\p{L}{2})"
)
# "2021 [YR2021]", "X2021" or "year_2021", as the World Bank, R and others head a year's figures.
_YEAR_HEADER = regex.compile(r"(?i)(?:x|y|yr|fy|year)?[ _.]?([12]\d{3})(?: \[YR\1\])?")
_SPANS = ("service", "experience", "education", "schooling", "employment")
_UTILITIES = ("electricity", "water", "sanitation", "internet")
_GLUED = ("rates", "measurements", "money", "events", "outputs", "stocks")
_GOVERNING = ("of", "in", "per", "to", "grand", "the")
_PEOPLE = ("men", "women", "males", "females", "boys", "girls")
_SHARES = ("percentage", "percent", "share", "proportion", "fraction")
_SINGULAR_PERIODS = ("day", "week", "month", "year", "hour", "minute")  # As in "model year".


class Unit(NamedTuple):
    """Two units of one `dimension` convert by their `size`s."""

    written: str
    dimension: str
    size: float = 1.0


class Heading(NamedTuple):
    """What a header says. With a `scale` of 1,000, its column counts thousands."""

    label: str
    unit: Unit | None = None
    scale: float = 1.0

    def with_unit(self, number: str) -> str:
        """Returns a cell's number with this header's scale and unit, as in "$4.2 million"."""
        if self.scale != 1:
            number += f" {_SCALE_NAMES[self.scale]}"
        if self.unit is None:
            return number
        if regex.fullmatch(r"\p{Sc}", unit := self.unit.written):
            return regex.sub(r"^[-\u2212]?", lambda sign: sign[0] + unit, number)
        if number == "1" and unit.removesuffix("s") in UNITS:
            unit = unit.removesuffix("s") if len(unit) > 3 else unit
        return f"{number}%" if unit == "%" else f"{number} {unit}"


UNITS: dict[str, Unit] = {
    spelling.lower(): Unit(written, dimension, size)
    for written, (dimension, size, others) in _DATA["units"].items()
    for spelling in (written, *filter(None, others.split("|")))
}


@functools.lru_cache(maxsize=4096)
def read_header(header: str) -> Heading:
    """Returns the words, unit and scale of a header, however it was typed."""
    if year := _YEAR_HEADER.fullmatch(header):
        header = year[1]
    if doubled := regex.fullmatch(r"(\p{L}\w+)\.\1", header):
        header = doubled[1]  # R joins a group's name to its column's, as in "stroke.stroke".
    if regex.fullmatch(r"[kmgt]wh", header.lower()):
        return Heading(UNITS[header.lower()].written)
    if header.lower() == "freq":
        return Heading("count")
    if header.lower() in ("sqft", "sqm"):
        return Heading("area", UNITS[header.lower()])
    if regex.fullmatch(r"[12]\d{3}", header) or header.lower() in MONTH_NUMBERS:
        month = MONTH_NUMBERS.get(header.lower())
        return Heading(f"{MONTHS[month - 1] if month else header} value")
    is_shouted = header.isupper() and len(header) > 3
    if header.lower() in UNITS and not (header.islower() or header.istitle() or is_shouted):
        return Heading(header)  # "kW".
    name, heading = header, None
    if rate := regex.fullmatch(r"(.+?)(?:, total)? \((\w+ per [^()]+)\)", header):
        known = UNITS.get(rate[2].lower())  # As in "Fertility rate, total (births per woman)".
        return read_header(rate[1])._replace(unit=known or Unit(rate[2], rate[2]))
    if bracketed := _BRACKETED.fullmatch(header):
        heading = _measure_in(bracketed[2])
        name = bracketed[1] if heading else header
    if name.islower() and " " not in name and "_" not in name:
        name = regex.sub(r"(?<=\p{L}{3})-(?!(?:up|in|out|off|on|free)s?\b)", " ", name)
    name = regex.sub(r"(?<=\p{L})%$|(?<=\p{Ll}{3})wt$", r" \g<0>", name)
    name = regex.sub(r"(?i)\blife[ _.]?exp(?![a-z])", "life expectancy", name.strip(" :?"))
    name = regex.sub(r"(?i)(?<![a-z])(under|over)(\d+)(?![a-z\d])", r"\1-\2", name)
    name = regex.sub(r"(?i)(?<![a-z])inf[ _.]?mort(?![a-z])", "infant mortality", name)
    name = regex.sub(r"(?i)(?<![a-z])pm[ _]?2[_.]?5(?!\d)", "PM2.5", name)
    name = regex.sub(r"(?<=\p{L}\p{Ll}{3})(?=\d{1,2}$|(?:19|20)\d\d$)", " ", name)  # "exam1".
    words = [part for word in _WORD_GAP.split(name) if word for part in _unglued(word)]
    if heading is None:
        words, heading = _without_unit(words)
    return heading._replace(label=" ".join(_spelled_out(words, name.isupper())) or header)


def _unglued(word: str) -> list[str]:
    """Parts a word such as "copperprice", if it is in no dictionary and ends in a known measure."""
    lower = word.lower()
    is_plain = word.isalpha() and (word.islower() or word.isupper())
    cuts = [at for at in range(3, len(word) - 3) if meanings.ends_in(lower[at:], *_GLUED)]
    if not (is_plain and cuts) or meanings.has(lower, *meanings.DATA["words"]):
        return [word]
    from lemminflect import getAllLemmas  # Its dictionary is slow to load, and seldom needed.

    parted = ([lower[:at], lower[at:]] for at in cuts if getAllLemmas(lower[:at]))
    return [word] if getAllLemmas(lower) else next(parted, [word])


def _measure_in(note: str) -> Heading | None:
    """Reads "kg", "in thousands" or "$m". An unknown unit such as "IU/mL" is kept as it is."""
    words = [x for x in regex.findall(r"\p{Sc}|[^\s,\p{Sc}]+", note.lower()) if x != "in"]
    text = {"c": "°c", "f": "°f", "k": "kelvin", "": "inches"}.get(" ".join(words), " ".join(words))
    if unit := UNITS.get(
        text.replace(".", "").removeprefix("current ").removeprefix("annual ")
    ) or _quotient(text.split("/")):
        return Heading("", unit)
    scales = [word for word in words if word in SCALES]
    rest = " ".join(word for word in words if word not in SCALES)
    if len(scales) == 1 and (rest in UNITS or (not rest and len(scales[0]) > 1)):
        return Heading("", UNITS.get(rest), SCALES[scales[0]])
    # In "know/refused" the stroke means "or".
    is_a_rate = regex.fullmatch(r"\S*\p{L}/\p{L}\S*", note)
    is_short = min(map(len, note.split("/"))) < 4 or note.lower().rpartition("/")[2] in UNITS
    return Heading("", Unit(note, note)) if is_a_rate and is_short else None


def per(above: Unit, below: Unit) -> Unit:
    """Returns a unit such as "kg/ha"."""
    short = {"seconds": "s", "hours": "h", "tonnes": "t", "litres": "L"}
    over, under = (
        short.get(above.written, above.written),
        short.get(below.written, below.written.removesuffix("s")),
    )
    dimension = f"{above.dimension}/{below.dimension}"
    return Unit(f"{over}/{under}", dimension, above.size / below.size)


def _quotient(parts: list[str]) -> Unit | None:
    if len(parts) != 2 or not all(part in UNITS for part in parts) or parts[0] in SCALES:
        return None
    above, below = (UNITS[part] for part in parts)
    return (
        per(above, below)
        if above.dimension not in ("time", "share") and parts[1] not in SCALES
        else None
    )


def _without_unit(words: list[str]) -> tuple[list[str], Heading]:
    """Takes the unit off the end of a header such as `length_m`, `price in USD` or `% turnout`."""
    lower = [word.lower() for word in words]
    if len(words) > 1 and lower[0] in ("%", "pct", "percent") and lower[1] != "of":
        return words[1:], Heading("", UNITS["%"])
    for size in (3, 2, 1):
        if not (rest := lower[:-size]) or rest[-1] in ("per", "of", "a", "number", "num"):
            continue
        ending = " ".join(lower[-size:])
        if ending in ("c", "f") and any(word.startswith(("temp", "tm")) for word in rest):
            ending = f"°{ending}"
        if ending in _SINGULAR_PERIODS or (ending == "min" and _DURATIONS.isdisjoint(rest)):
            continue
        if ending.removesuffix("s") in _SINGULAR_PERIODS and _DURATIONS.isdisjoint(rest):
            continue  # In "flight hours", the hours are what is counted.
        if ending in _DATA["letters"] and set(rest).isdisjoint(_DATA["letters"][ending].split()):
            continue
        unit = UNITS.get(ending) or UNITS.get(ending.replace(" ", "/"))
        unit = unit or _quotient([x for x in ending.split() if x != "per"])
        found = Heading("", unit) if unit else _measure_in(ending) if len(ending) > 2 else None
        if found and "in" not in lower[-size:]:
            return words[: len(rest) - (rest[-1] == "in" and len(rest) > 1)], found
    return words, Heading("")


def _spelled_out(words: list[str], all_capitals: bool) -> list[str]:
    spelled: list[str] = []
    has_answers = "yes" in words or words.count("no") > 1
    for at, word in enumerate(words):
        key, is_last = word.lower().rstrip("."), at == len(words) - 1
        is_capitals = word.isupper() and len(word) < 5 and (not all_capitals or len(words) == 1)
        if key == "no" and has_answers:
            spelled.append(key)
        elif (key in ("no", "#", "nr") and (is_last or word != "no" or words[at + 1] == "of")) or (
            key == "n" and at == 0 and not is_last
        ):
            spelled.append("number")
        elif len(word) == 2 and word[0].islower() and word[1].isupper():
            spelled.append(word)  # A symbol, such as "dT", is no short form of a word.
        elif key in _DATA["abbreviations"] and not (key in _ACRONYMS and len(words) == 1):
            spelled += _DATA["abbreviations"][key].split()
        elif key in ("hrs", "mins"):
            spelled.append(UNITS[key].written)
        elif word[0] in "([":
            spelled.append(word)
        elif key in _ACRONYMS:
            spelled.append("pH" if key == "ph" else key.upper())
        elif (
            (not regex.search(r"(?i)[aeiouy]", word) and is_capitals)
            or (is_capitals and not all_capitals)
            or regex.search(r"\p{Ll}\p{Lu}|^\p{Lu}\d|^PM\d", word)
        ):
            spelled.append(word)
        else:
            spelled.append({"pct": "percentage", "%": "percentage", "&": "and"}.get(key, key))
    if len(spelled) > 1 and spelled[0] == "number" and spelled[1] != "of":
        spelled.insert(1, "of")
    if len(spelled) > 1 and spelled[0] in ("years", "months") and spelled[1] in _SPANS:
        spelled.insert(1, "of")
    if len(spelled) == 2 and spelled[0] == "access" and spelled[1] in _UTILITIES:
        spelled.insert(1, "to")
    if spelled[:3] == ["miles", "per", "gallon"] and spelled[3:] in (["city"], ["highway"]):
        spelled.insert(0, spelled.pop())
    if spelled == ["country", "origin"]:
        spelled.insert(1, "of")
    is_governed = len(spelled) > 1 and spelled[-2] in _GOVERNING
    is_of_a_measure = len(spelled) > 1 and meanings.ends_in(spelled[-2], *_GLUED)
    if is_of_a_measure and spelled[-1] in _PEOPLE and spelled[-2] not in _SHARES:
        spelled.insert(-1, "for")  # As in "success rate for women".
    if len(spelled) > 1 and spelled[-1].lower() in _QUALIFIERS and not is_governed:
        spelled.insert(0, spelled.pop())
        spelled[-1] = spelled[-1].removesuffix(",")
    return spelled[1:] if len(spelled) > 1 and spelled[0] == "is" else spelled
