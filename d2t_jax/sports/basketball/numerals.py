"""Counts as digits for the network, which can then copy them, and as words for the reader."""

import re
from collections.abc import Sequence

from d2t_jax.corpora.numerals import NUMBER_WORDS

_NOUNS = {
    "points": "points?",
    "rebounds": "rebounds?|boards?",
    "offensive": "offensive",
    "assists": "assists?|dimes?|helpers?",
    "steals": "steals?|swipes?",
    "blocks": "blocks?|blocked|rejections?|swats?",
    "turnovers": "turnovers?",
    "minutes": "minutes?",
    "threes": "threes|triples|treys|(?:three|3) - pointers?",
    "free throws": "free throws?",
    "shots": "shots|field goals",
    "percent": "percent|%",
    "players": "players|scorers|<(?:WINNER|LOSER)>(?= players| scored)",
    "starters": "starters",
}
_UNIT = re.compile(
    r"(?:- )?(?:(?:total|made|different|team|bench|combined) )?(?:"
    + "|".join(f"({nouns})" for nouns in _NOUNS.values())
    + r")(?: |$)"
)
_COUNTED = re.compile(
    r"(point|rebound|board|assist|steal|block|turnover|minute|pointer|throw|shot)s?"
)


def unit_after(tokens: Sequence[str], position: int) -> str | None:
    """What the number at `position` counts, if the next words say so."""
    match = _UNIT.match(" ".join(tokens[position + 1 : position + 6]))
    return list(_NOUNS)[match.lastindex - 1] if match and match.lastindex else None


def to_digits(tokens: Sequence[str]) -> list[str]:
    """Digits for counts such as "five rebounds", "a steal" and "a pair of blocks"."""
    text = re.sub(
        r"\ban? (?=(?:steal|block|assist|rebound|three - pointer)\b(?! sh| aw))",
        "one ",
        " ".join(tokens),
    )
    text = re.sub(r"\ba pair of (?=(?:steal|block|assist|rebound|three|board)s)", "two ", text)
    found = text.split()
    for position, token in enumerate(found):
        if token.lower() not in NUMBER_WORDS:
            continue
        before, after = found[max(0, position - 2) : position], found[position + 1 : position + 3]
        shot_type = token.lower() == "three" and {"point", "pointers", "pointer"} & set(after)
        in_line = before in (["of", "-"], ["for", "-"]) or after in (["-", "of"], ["-", "for"])
        if in_line or (unit_after(found, position) and not shot_type):
            found[position] = str(NUMBER_WORDS.index(token.lower()))
        elif shot_type and after[0] != "-" and unit_after(found, position) == "threes":
            found[position] = "3"
    return found


def to_words(tokens: Sequence[str]) -> list[str]:
    """Counts under ten as words, with the article before and the noun after made to agree."""
    found = list(tokens)
    for position, token in enumerate(tokens):
        if not token.isdecimal():
            continue
        before = tokens[position - 1] if position else "."
        if before in ("a", "an"):
            found[position - 1] = "an" if token[0] == "8" or token in ("11", "18") else "a"
        if before != "-" and unit_after(tokens, position) and tokens[position + 1] != "-":
            _agree(found, position)
        counted = unit_after(tokens, position) not in (None, "percent")
        shot_type = tokens[position : position + 3] == ["3", "-", "point"]
        if len(token) == 1 and before != "-" and (counted or shot_type):
            word = NUMBER_WORDS[int(token)]
            found[position] = word.capitalize() if before == "." else word
    return found


def _agree(tokens: list[str], position: int) -> None:
    """Inflects the noun that the number at `position` counts."""
    for index, word in enumerate(tokens[position + 1 : position + 4], position + 1):
        if noun := _COUNTED.fullmatch(word):
            if not {"a", "an"}.intersection(tokens[max(0, position - 1) : position]):
                tokens[index] = noun.group(1) + "s" * (tokens[position] != "1")
            return
        if word not in ("offensive", "total", "blocked", "free", "three", "-"):
            return
