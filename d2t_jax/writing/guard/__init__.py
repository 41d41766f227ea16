"""Whether a sentence tells its brief and nothing else. Writers and the training filter ask this.

The guard has the built-in finder read the sentence and the judge rule on it, as `d2t check` does.
"""

from collections.abc import Callable, Iterator

from d2t_jax.writing.games.brief import GameBrief
from d2t_jax.writing.guard import games, tables
from d2t_jax.writing.writer import Brief

Guard = Callable[[str, Brief], bool]  # Whether a writer's text for a brief is kept.


def faults(text: str, brief: Brief, *, any_words: bool = False) -> Iterator[str]:
    """Yields each way in which a text fails its brief.

    With `any_words`, the text may use words of its own, and leave a table's headers out. It still
    may add no name, figure or unit, and may give no value to the wrong measure or subject.
    """
    if isinstance(brief, GameBrief):
        return games.faults(text, brief, any_words=any_words)
    return tables.faults(text, brief, any_words=any_words)


def is_sound(text: str, brief: Brief, *, any_words: bool = False) -> bool:
    return not any(faults(text, brief, any_words=any_words))


def accepts_all(text: str, brief: Brief) -> bool:
    """Keeps any text, unread. It is the guard of `--unguarded`."""
    return True
