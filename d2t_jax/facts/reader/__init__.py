"""The one reader behind `d2t check`, the guard and the training filter.

It first finds what each sentence says, and then judges that against the facts. A table's words come
from its headers and a game's from its sport, so `tables` and `games` each have their own grammar.
Where words can be read in several ways, both take a reading that fits the facts, and both
contradict a claim only if they are sure what it means.
"""

from typing import Any

from d2t_jax.facts.fact import Facts
from d2t_jax.facts.game_facts import GameFacts
from d2t_jax.facts.reader.findings import Findings
from d2t_jax.facts.reader.games import read_game
from d2t_jax.facts.reader.tables import read_table

__all__ = ["Findings", "read"]


def read(text: str, facts: Facts | GameFacts, about: Any = None) -> Findings:
    """Returns the claims of a text, the facts that it tells and the words left over.

    Args:
        text: Anyone's, tokenised or not.
        facts: Those of a table or a game.
        about: What the text is known to be about: a table's row, or a game's `Context`.
    """
    if isinstance(facts, GameFacts):
        return read_game(text, facts, about)
    return read_table(text, facts, about)
