"""A sport's wording: the templates that turn each of its briefs into a sentence."""

from collections.abc import Callable, Mapping
from importlib.resources.abc import Traversable

from d2t_jax.writing.games import shared_sentences
from d2t_jax.writing.games.brief import GameBrief
from d2t_jax.writing.games.phrasebook import Phrase, read_phrases
from d2t_jax.writing.games.plain import plain_text
from d2t_jax.writing.games.printing import as_sentence
from d2t_jax.writing.games.sentence import Sentence

Builder = Callable[[Sentence], str]


class Wording:
    """Words a brief with the builder of its topic, or else with the phrase `sentence.TOPIC`.

    A topic that has neither is stated fact by fact, so that a new one is never lost.

    Args:
        path: The sport's wording file. It is read when the first sentence is written.
        builders: For each topic whose sentence one phrase cannot make, a function that puts it
            together from several. A list of players needs one.
    """

    def __init__(
        self,
        path: Traversable | None = None,
        builders: Mapping[str, Builder] | None = None,
    ) -> None:
        self.path = path
        self._phrases: Mapping[str, Phrase] | None = None
        self._builders = builders or {}

    def _sentence(self, brief: GameBrief) -> Sentence:
        if self._phrases is None:
            self._phrases = read_phrases(self.path, brief.source.measures)
        return Sentence.whole(brief, self._phrases)

    def text(self, brief: GameBrief) -> str:
        """Returns a brief's sentence, or "" if no template of its topic can be filled."""
        sentence, phrase = self._sentence(brief), f"sentence.{brief.topic}"
        if brief.is_part:
            return plain_text(sentence)
        if brief.topic in self._builders:
            words = self._builders[brief.topic](sentence)
        elif phrase in sentence.phrases:
            words = sentence.say(phrase)
        elif brief.topic in shared_sentences.BUILDERS:
            words = shared_sentences.BUILDERS[brief.topic](sentence)
        else:
            return plain_text(sentence)
        return as_sentence(words) if words else ""

    def plain_text(self, brief: GameBrief) -> str:
        """Returns a text that states any brief's facts one by one, whatever its topic."""
        return plain_text(self._sentence(brief))
