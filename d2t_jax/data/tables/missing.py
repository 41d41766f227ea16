"""Finds the marks and the numeric codes that stand for an empty cell."""

import re

import numpy as np

from d2t_jax.data.tables import meanings
from d2t_jax.data.tables.cells import Cells

# What programs write for a missing value, in a column of any kind.
_ALWAYS = r"nan|nat|null|n/a|<na>|\\n|--?|\$ -|–|—"
# What a spreadsheet shows for a formula that failed, or for a number too wide for its column.
_ERRORS = (
    r"#(?:n/a|name\?|(?:div/0|value|ref|num|null|spill|calc|field|blocked|error)!|#{3,})"
    r"|err:\d{3}"
)
_SYMBOLS = r"[:.*?_…–—-]{1,6}(?: ?[a-z]{1,2})?"  # As ":", ".." or ": c".
_BRACKETED = r"\([a-z]{1,2}\)|\[[a-z]{1,3}\]"  # As "(X)" or "[x]".
_WORDS = (
    r"na|n\.a\.?|n\.?d\.?|x|none|nil|missing|unknown|suppressed|no data|tb[acd]|-?inf"
    r"|not (?:available|applicable|reported|known|stated)"
)
_AMONG_FIGURES = rf"(?i)^(?:{_ALWAYS}|{_ERRORS}|{_SYMBOLS}|{_BRACKETED}|{_WORDS})$"
_NINES, _RUNS = r"99+(?:[.,][90]+)?", r"(?:2{4,}|3{4,}|5{4,}|6{4,}|7{4,}|8{3,})(?:\.0+)?"
_CODE = f"^(?:-{_NINES}|-{_RUNS}|9{_NINES})$"  # As -999, -99.99, -666666666 or 9999.
_FAR = 5  # A code is so many times the size of any real figure.


def usual_marks(cells: Cells) -> dict[int, str]:
    """Returns the marks that are empty cells anywhere, such as NaN, by their codes."""
    return cells.matching(f"(?i)^(?:{_ALWAYS})$")


def errors(cells: Cells) -> dict[int, str]:
    """Returns a spreadsheet's errors, such as #DIV/0!, by their codes."""
    return cells.matching(f"(?i)^(?:{_ERRORS})$")


def marks_among_figures(cells: Cells) -> dict[int, str]:
    """Returns what would be empty cells if the others are numbers or dates."""
    return cells.matching(_AMONG_FIGURES)


def marks_among_words(cells: Cells, name: str) -> dict[int, str]:
    """Returns the marks of a column of text. "NA" may be Namibia or North America."""
    marks = cells.matching(r"^(?:NA|\.\.\.?|:|\?)$")
    others = [text for text in cells.sample() if text != "NA"]
    are_codes = bool(others) and all(re.fullmatch(r"[A-Z]{2,5}", text) for text in others)
    has_continents = not {"Europe", "Asia", "EMEA", "APAC"}.isdisjoint(others)
    is_of_regions = meanings.has(name, "regions") and "North America" not in others
    if are_codes or (has_continents and "North America" not in others and is_of_regions):
        return {code: text for code, text in marks.items() if text != "NA"}
    return marks


def numeric_codes(cells: Cells, numbers: np.ndarray, name: str) -> dict[int, str]:
    """Returns the codes among a column's figures. `numbers` has each different text's."""
    if not (candidates := cells.matching(_CODE)):
        return {}
    others = np.delete(numbers, list(candidates))
    others = others[~np.isnan(others)]
    lowest, highest = others.min(initial=0), abs(others).max(initial=0)
    is_money = meanings.has(name, "money")
    may_be_negative = lowest < 0 or meanings.has(name, "signed")
    codes = {}
    for code, text in candidates.items():
        number, is_repeated = numbers[code], cells.counts[code] > 1
        if number > 0:
            is_likely = (is_repeated or meanings.has(name, "bounded")) and not is_money
            is_code = is_likely and 0 < _FAR * highest < number
        elif may_be_negative:
            is_code = -number > _FAR * highest or (is_repeated and number < 2 * lowest < 0)
            is_code = is_code and (number < -9000 or not is_money)
        else:
            is_code = number < -100 or is_repeated or -number > highest > 0
        if is_code:
            codes[code] = text
    return codes
