"""A sport's wording: the templates that turn each of its briefs into a sentence."""

from collections.abc import Callable, Mapping
from importlib.resources.abc import Traversable

from d2t_jax.writing.games import shared_sentences
from d2t_jax.writing.games.brief import GameBrief
from d2t_jax.writing.games.phrasebook import Phrase, read_phrases
from d2t_jax.writing.games.printing import as_sentence
from d2t_jax.writing.games.sentence import Sentence
from d2t_jax.writing.games.sentences import fixed_text

Builder = Callable[[Sentence], str]


class Wording:
    """Words a brief with the phrase `sentence.TOPIC`, or with the builder of its topic.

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
        self._builders = {**shared_sentences.BUILDERS, **(builders or {})}

    def _sentence(self, brief: GameBrief) -> Sentence:
        if self._phrases is None:
            self._phrases = read_phrases(self.path, brief.source.measures)
        return Sentence.whole(brief, self._phrases)

    def text(self, brief: GameBrief) -> str:
        """Returns a brief's sentence, or "" if no template of its topic can be filled."""
        sentence, name = self._sentence(brief), f"sentence.{brief.topic}"
        if brief.is_part:
            return self.plain_text(brief)
        if brief.topic in self._builders:
            words = self._builders[brief.topic](sentence)
        elif name in sentence.phrases:
            words = sentence.say(name)
        else:
            return self.plain_text(brief)
        return as_sentence(words) if words else ""

    def plain_text(self, brief: GameBrief) -> str:
        """Returns a text that states any brief's facts one by one, whatever its topic."""
        return fixed_text(brief)
