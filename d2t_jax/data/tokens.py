"""The tokenisation of game summaries, its inverse, and sentence boundaries.

Both corpora follow the Penn Treebank ("did n't"), and each also spaces some hyphens. No stock
tokeniser does that.
"""

import re
from collections.abc import Callable, Sequence

_PUNCTUATION = re.compile(r"([()\[\];!?%$&#@]|\.\.\.|[,:](?!\d))")
_ABBREVIATION = re.compile(
    r"(?:[A-Za-z]\.)+|\.+"
    r"|(?:Jr|Sr|St|ST|Mr|Dr|vs|Jan|Feb|Aug|Sept|Oct|Nov|Dec|Ariz|Calif|Fla|Mo)\."
)
_CLITIC = re.compile(r"(?<=[^'\s])(n't|'(?:s|re|ve|ll|d|m)?)$")
_INITIALS = re.compile(r"(?:[A-Z]\.)*[A-Z]|Jr|Sr|St|vs")
_SENTENCE_ENDS = (".", "!", "?")
_NUMBER = r"(?i:one|two|three|four|five|six|seven|eight|nine|ten)"
_IN_A_COUNT = re.compile(rf"{_NUMBER}-\w.*|\d+(?:-(?:for-)?\d+)+")

PARAGRAPH_MARK = "*NEWPARAGRAPH*"
Hyphens = Callable[[str], bool]  # Whether a word's hyphens are tokens of their own.


def spaced_unless_capitalised(word: str) -> bool:
    """RotoWire has "three - point", but "All-Star"."""
    return not word[0].isupper()


def spaced_in_counts(word: str) -> bool:
    """MLB has "two - run" and "7 - 4", but "right-hander"."""
    return bool(_IN_A_COUNT.fullmatch(word))


def tokenize(text: str, hyphens: Hyphens = spaced_unless_capitalised) -> list[str]:
    """`text` split as the corpus is, without paragraph marks. Split text stays as it is."""
    text = text.replace(PARAGRAPH_MARK, " ")
    text = re.sub(r'(^|[\s(])"', r"\1 `` ", text).replace('"', " '' ")
    tokens = []
    for word in _PUNCTUATION.sub(r" \1 ", text).split():
        tail = []
        if word.endswith(".") and not _ABBREVIATION.fullmatch(word):
            word, tail = word[:-1], ["."]
        if clitic := _CLITIC.search(word):
            word, tail = word[: clitic.start()], [clitic.group(), *tail]
        spaced = re.sub(r"(?<=\w)-(?=\w)", " - ", word) if hyphens(word) else word
        tokens += spaced.split() + tail
    return tokens


def detokenize(tokens: Sequence[str]) -> str:
    """The tokens with ordinary spacing."""
    text = " ".join(tokens)
    text = re.sub(r" (?=[.,;:!?%)\]]+(?: |$)|(?:n't|'(?:s|re|ve|ll|d|m|')?)(?: |$))", "", text)
    text = re.sub(r"([(\[$]|``) ", r"\1", text).replace(" - ", "-")
    return text.replace("``", '"').replace("''", '"').replace("Jr..", "Jr.").replace("Sr..", "Sr.")


def split_at_stops(tokens: Sequence[str]) -> list[list[str]]:
    """The sentences of a generator's text, whose names are slots and so have no initials."""
    return [text.split() for text in re.split(r"(?<= [.!?]) ", " ".join(tokens)) if text]


def sentences(
    text: str, hyphens: Hyphens = spaced_unless_capitalised, names: str = ""
) -> list[list[str]]:
    """Returns the tokens of each sentence, with apostrophes straightened and initials kept whole.

    No sentence ends at a stop inside one of `names`, as in "Lata. Duff". They stand one to a line.
    """
    tokens = tokenize(text.replace("’", "'").replace("‘", "'"), hyphens)
    found: list[list[str]] = [[]]
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        last = found[-1][-1] if found[-1] else ""
        numbered = last == "No" and following.isdigit()
        if token == "." and following and (numbered or _INITIALS.fullmatch(last)):
            found[-1][-1] += "."
            continue
        found[-1].append(token)
        ends = (last if token == "''" else token) in _SENTENCE_ENDS
        ends |= token in ("Jr.", "Sr.") and following[:1].isupper()  # Its stop serves twice.
        ends &= not (last and f"\n{last}. {following}" in f"\n{names}")
        if ends and (following[:1].isalnum() or following[:1] in "`("):
            found.append([])
    return [sentence for sentence in found if sentence]
