"""Finds the words that say more than a table's values do, such as "won" or "highest"."""

from d2t_jax.facts import english
from d2t_jax.facts.tokens import keys_of


def unfounded_outcomes(text: str, source: str) -> list[str]:
    """Returns the words for an outcome that nothing in `source` accounts for."""
    given = {*keys_of(source), *source.lower().split()}
    stems = set(map(english.stem, given))
    founded = {word for line in english.OUTCOMES if line & given for word in line}
    claiming = [word for word in keys_of(text) if word in english.CLAIMING]
    return [x for x in claiming if x not in founded and english.stem(x) not in stems]
