"""RotoWire's tokenisation, its inverse, and sentence boundaries.

The corpus follows the Penn Treebank ("did n't") and also spaces the hyphens of every word that
does not start with a capital ("three - point", but "All-Star"). No stock tokeniser does both.
"""

import re
from collections.abc import Sequence

_PUNCTUATION = re.compile(r"([()\[\];!?%$&#@]|\.\.\.|[,:](?!\d))")
_ABBREVIATION = re.compile(r"(?:[A-Za-z]\.)+|(?:Jr|Sr|St|Mr|Dr|vs|Jan|Feb|Oct|Nov|Dec)\.|\.+")
_CLITIC = re.compile(r"(?<=[^'\s])(n't|'(?:s|re|ve|ll|d|m)?)$")
_INITIALS = re.compile(r"(?:[A-Z]\.)*[A-Z]|Jr|Sr|St|vs")
_SENTENCE_ENDS = (".", "!", "?")


def tokenize(text: str) -> list[str]:
    """`text` split as the corpus is. Text that is already split so stays as it is."""
    text = re.sub(r'(^|[\s(])"', r"\1 `` ", text).replace('"', " '' ")
    tokens = []
    for word in _PUNCTUATION.sub(r" \1 ", text).split():
        tail = []
        if word.endswith(".") and not _ABBREVIATION.fullmatch(word):
            word, tail = word[:-1], ["."]
        if clitic := _CLITIC.search(word):
            word, tail = word[: clitic.start()], [clitic.group(), *tail]
        spaced = word if word[0].isupper() else re.sub(r"(?<=\w)-(?=\w)", " - ", word)
        tokens += spaced.split() + tail
    return tokens


def detokenize(tokens: Sequence[str]) -> str:
    """The tokens with ordinary spacing."""
    text = " ".join(tokens)
    text = re.sub(r" (?=[.,;:!?%)\]]+(?: |$)|(?:n't|'(?:s|re|ve|ll|d|m|')?)(?: |$))", "", text)
    text = re.sub(r"([(\[$]|``) ", r"\1", text).replace(" - ", "-")
    return text.replace("``", '"').replace("''", '"').replace("Jr..", "Jr.")


def sentences(text: str) -> list[list[str]]:
    """The tokens of each sentence, with apostrophes straightened and initials kept whole."""
    tokens = tokenize(text.replace("’", "'").replace("‘", "'"))
    found: list[list[str]] = [[]]
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        last = found[-1][-1] if found[-1] else ""
        numbered = last == "No" and following.isdigit()
        if token == "." and following and (numbered or _INITIALS.fullmatch(last)):
            found[-1][-1] += "."
            continue
        found[-1].append(token)
        if token in _SENTENCE_ENDS and (following[:1].isalnum() or following[:1] in "`("):
            found.append([])
    return [sentence for sentence in found if sentence]
