"""Table 1 of the macro-planning paper: the size of a corpus."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import fmean
from typing import Any

from d2t_jax.data.games.game import references
from d2t_jax.inputs.splits import read_split
from d2t_jax.sports import plans_of
from d2t_jax.sports.baseball.ordinals import by_rule
from papers import as_markdown

_HEADINGS = (
    "Corpus",
    "From",
    "Games",
    "Tokens",
    "Vocabulary",
    "Tokens a text",
    "Paragraphs a plan",
)


def tables(folder: Path, corpora: Mapping[str, Any]) -> Iterator[str]:
    """Yields the table of all three splits together."""
    games = [game for split in ("train", "valid", "test") for game in read_split(folder, split)]
    texts = references(games)
    tokens = [token for text in texts for token in games[0].tokenize(text)]
    paragraphs = fmean(map(len, plans_of(games, texts, by_rule)))
    ours = [f"{x:,}" for x in (len(games), len(tokens), len(set(tokens)))]
    ours += [f"{x:.1f}" for x in (len(tokens) / len(games), paragraphs)]
    ((name, corpus),) = corpora.items()
    yield as_markdown(_HEADINGS, [[name, "The paper", *corpus["paper"]], [name, "Ours", *ours]])
