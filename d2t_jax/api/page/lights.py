"""How a claim names the cells that it lights, briefly however many they are.

A *link* is the number of a cell or a row within its record. It is never a name, so no user's text
ends up in a selector or an address. A claim's *lights* are terms with spaces between them:

| Term | Lights |
|---|---|
| `7` | Link 7 |
| `7-371` | Links 7 to 371 |
| `7:3` | Link 7 + n, for each bit n that is set in the record's pattern number 3 |

`page/lights.js` reads them.
"""

import base64
from collections.abc import Hashable, Iterable

import numpy as np


class Links:
    """Numbers the cells and rows of one record, by any key."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def __call__(self, *key: Hashable) -> int:
        """Returns the link of a cell or a row, which is new if its key is."""
        return self._numbers.setdefault(key, len(self._numbers))


def lights_of(terms: Iterable[int | str]) -> str:
    """Returns the lights that consist of some links or other terms."""
    return " ".join(dict.fromkeys(map(str, terms)))


class Patterns:
    """The sets of scattered rows that one record's claims rest on.

    Each is kept once, at a bit a row, however many claims and columns share it.
    """

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def term(self, links: np.ndarray) -> str:
        """Returns a single term for some distinct links, which are in rising order."""
        first, last = int(links[0]), int(links[-1])
        if last - first + 1 == len(links):
            return f"{first}-{last}"
        bits = np.zeros(last - first + 1, bool)
        bits[links - first] = True
        pattern = base64.b64encode(np.packbits(bits, bitorder="little").tobytes()).decode()
        return f"{first}:{self._numbers.setdefault(pattern, len(self._numbers))}"

    def listed(self) -> list[str]:
        """Returns the patterns in base64, in the order of their numbers."""
        return list(self._numbers)
