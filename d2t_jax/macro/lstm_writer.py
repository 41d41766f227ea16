"""The copy LSTM as a `Writer`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from d2t_jax.macro.brief_tokens import renumbered, renumbering
from d2t_jax.sports.reports import only_games
from d2t_jax.writing.games import slots
from d2t_jax.writing.games.brief import GameBrief

if TYPE_CHECKING:
    from d2t_jax.macro.generating import Writing


@dataclass(frozen=True)
class LstmWriter:
    """Words the briefs of games with a trained generator.

    Attributes:
        corpus: The registered name of the sport that it was trained on, if only one.
        tokens: Gives a brief as the generator was taught to read it.
        any_numbers: The generator may write a number that its brief lacks. It can never write
            such a name.
    """

    writing: "Writing"
    corpus: str | None
    tokens: Callable[[GameBrief], list[str]]
    any_numbers: bool = False

    def __call__(self, briefs: Sequence[GameBrief]) -> list[list[str]]:
        only_games((getattr(brief.source, "game", brief.source) for brief in briefs), self.corpus)
        given = list(map(self.tokens, briefs))
        names = list(map(renumbering, given))
        sources = [" ".join(renumbered(*pair)) for pair in zip(given, names, strict=True)]
        # Slots make the briefs of different games equal, and equal briefs are decoded once.
        different = list(dict.fromkeys(sources))
        copy_only = slots.PATTERN if self.any_numbers else rf"{slots.PATTERN}|\d+"
        written = self.writing(different, tags=slots.PATTERN, copy_only=copy_only)
        beams = dict(zip(different, written, strict=True))
        return [
            [_in_words(text, brief, own) for text in beams[source]]
            for brief, source, own in zip(briefs, sources, names, strict=True)
        ]


def _in_words(text: str, brief: GameBrief, names: dict[str, str]) -> str:
    in_game = {local: slot for slot, local in names.items()}
    return filled(brief, renumbered(text.split(), in_game))


def filled(brief: GameBrief, tokens: Sequence[str]) -> str:
    """Returns a text in the game's own slots as a reader sees it."""
    verbatim = [x.text for x in brief.facts if brief.source.measures[x.measure].is_verbatim]
    text = slots.filled_text(brief.source, tokens)
    return text.replace(slots.WORDS, verbatim[0]) if verbatim else text
