"""Carries names through a model that was never pretrained on their letters.

T5 can spell "Dąbrowska" only with byte pieces that are new to it and rare in training. So
it reads "Dabrowska", and the table's own spelling is put back into what it writes.
"""

import itertools
import unicodedata

import regex
from anyascii import anyascii

from d2t_jax.nn.pretrained.subwords import Subwords
from d2t_jax.proedit.parts import SEPARATOR

# A separator that a cell holds is only text, so it travels under another name too.
_WORD = regex.compile(rf"{SEPARATOR}|[\p{{L}}\p{{M}}]+")


class Respelling:
    """One input with a stand-in for each word that the vocabulary has no ordinary pieces for."""

    def __init__(self, source: str, vocabulary: Subwords) -> None:
        words = dict.fromkeys(_WORD.findall(source))
        taken, stand_ins = {word.casefold() for word in words}, {}
        for word in words:
            if word == SEPARATOR or not (word.isascii() or _is_ordinary(word, vocabulary)):
                stand_ins[word] = _stand_in(word, taken, vocabulary)
                taken.add(stand_ins[word].casefold())
        self._stand_ins = stand_ins
        self._originals = {stand_in.casefold(): word for word, stand_in in stand_ins.items()}
        self.source = self.apply(source)

    def apply(self, text: str) -> str:
        """Returns a text with the stand-ins in place of their words."""
        return _WORD.sub(lambda match: self._stand_ins.get(match[0], match[0]), text)

    def restore(self, text: str) -> str:
        """Returns a text with the table's own spelling in place of each stand-in."""
        return _WORD.sub(lambda match: self._originals.get(match[0].casefold(), match[0]), text)


def _is_ordinary(word: str, vocabulary: Subwords) -> bool:
    return all(vocabulary.pieces[piece] for piece in vocabulary.encode(word))


def _stand_in(word: str, taken: set[str], vocabulary: Subwords) -> str:
    """Returns the word in ASCII, lengthened until it is neither in the table nor a common word."""
    plain = "".join(filter(str.isalpha, anyascii(unicodedata.normalize("NFC", word))))
    plain = plain if len(plain) > 2 else "zq"  # Nothing like "mg" may stand for "μg".
    options = (plain + "x" * count for count in itertools.count())
    return next(
        option
        for option in options
        if option.casefold() not in taken and len(vocabulary.encode(option.lower())) > 1
    )
