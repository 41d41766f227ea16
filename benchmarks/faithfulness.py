"""What `d2t check` and the relation extractor find in the reports that `d2t generate` wrote.

python benchmarks/faithfulness.py GAMES OUTPUT.jsonl...
"""

import re
import sys
from statistics import fmean

import d2t_jax as d2t
from d2t_jax.corpora.game import WEEKDAYS, Game
from d2t_jax.corpora.tokens import sentences
from d2t_jax.facts.words import plain_text, token_spans
from d2t_jax.plans.gold import Sentence
from d2t_jax.plans.text_file import read_written


def unsupported_sentences(text: str, claims: list[d2t.Claim]) -> int:
    plain = plain_text(text)
    found = token_spans(plain, (Sentence(tuple(tokens), ()) for tokens in sentences(plain)))
    starts = [claim.start for claim in claims if claim.verdict == "unsupported"]
    return sum(any(spans[0][0] <= at < spans[-1][1] for at in starts) for spans in found)


def has_wrong_weekday(game: Game, text: str) -> bool:
    """By the first that it names, which does not depend on the checker."""
    first = re.search("|".join(WEEKDAYS), text)
    return bool(first and first[0] != game.weekday)


def main(path: str, *outputs: str) -> None:
    games = [game for game in d2t.read(path) if isinstance(game, Game)]
    for output in outputs:
        rows = read_written(output, len(games), "game", path)
        texts = [row.text for row in rows]
        found = d2t.check(games, texts)
        paragraphs = sum(text.count("\n\n") + 1 for text in texts)
        figures = {
            "wrong weekday, % of reports": 100 * fmean(map(has_wrong_weekday, games, texts)),
            "claims": fmean(map(len, found)),
            "contradicted": fmean(sum(c.verdict == "contradicted" for c in x) for x in found),
            "unsupported sentences": fmean(map(unsupported_sentences, texts, found)),
            "repeated facts": fmean(sum(claim.repeated for claim in x) for x in found),
            "words": fmean(len(text.split()) for text in texts),
            "fixed, % of paragraphs": 100 * sum(len(x.plain_paragraphs) for x in rows) / paragraphs,
            **d2t.score(games, texts),
        }
        print(output, *(f"  {name}: {value:.2f}" for name, value in figures.items()), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
