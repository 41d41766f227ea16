"""Numbers as summaries spell them."""

NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    *("nineteen", "twenty"),
)
ORDINALS = (
    *("first", "second", "third", "fourth", "fifth"),
    *("sixth", "seventh", "eighth", "ninth", "tenth"),
)
TENS = {
    word: 10 * n
    for n, word in enumerate(
        ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"), 2
    )
}


def count_in(token: str) -> str | None:
    """Returns the digits of a token that is a whole number, in digits or as a word."""
    if token.lower() in NUMBER_WORDS:
        return str(NUMBER_WORDS.index(token.lower()))
    return (token.lstrip("0") or "0") if token.isascii() and token.isdecimal() else None


def ordinal(number: int) -> str:
    """Returns "third" or "12th"."""
    if 0 < number < 10:
        return ORDINALS[number - 1]
    suffixes = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{suffixes.get(number % 10, 'th')}"
