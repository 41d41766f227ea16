"""Briefs and their texts, from the part of a human summary that the game supports."""

import re
from collections.abc import Iterator, Sequence

from d2t_jax.corpora.ballgame import Ballgame
from d2t_jax.plans.gold import Paragraph
from d2t_jax.sports.baseball import slots
from d2t_jax.sports.baseball.brief import Brief, Fact
from d2t_jax.sports.baseball.edits import supported_parts
from d2t_jax.sports.baseball.phrases import PLAYER
from d2t_jax.sports.baseball.tracing import trace

_DATELINE = re.compile(r"^(?:[A-Z][A-Z.]+ )[^<]{0,40}?-- ")


def pairs(
    game: Ballgame, paragraphs: Sequence[Paragraph], *, supported_only: bool
) -> Iterator[tuple[str, str]]:
    """Each sentence by itself, and each two in a row."""
    for paragraph in paragraphs:
        halves = [game.events[label] for label in paragraph.plan if label in game.events]
        expected = {Fact("PLAY", x.label, n) for x in halves for n in range(len(x.plays))}
        texts = [" ".join(slots.abstract(game, sentence)) for sentence in paragraph.sentences]
        last, subject = "", ""
        for whole in texts:
            whole = _DATELINE.sub("", whole)
            named = re.sub(r"^He ", f"{subject} ", whole) if subject else whole
            subject = found[0] if (found := re.match(PLAYER, named)) else ""
            kept = supported_parts(game, named, expected) if supported_only else [named]
            joined = []
            if last and kept:
                same = (
                    whole.startswith("He ")
                    and kept[0].startswith(subject)
                    and last.startswith(subject)
                )
                joined = [f"{last} {kept[0].replace(subject, 'He', 1) if same else kept[0]}"]
            # "Also" and "then" need the sentence before them.
            alone = [re.sub(r" (?:also|then|later)(?= )|^But (?=<)", "", x, count=1) for x in kept]
            for text in alone + joined:
                tokens = text.split()
                facts, sound = trace(game, tokens, expected)
                brief = Brief(game, facts, re.findall(slots.PATTERN, text))
                if (
                    facts
                    and (sound or not supported_only)
                    and {*brief.renumbering.values()} <= {*slots.SYMBOLS}
                ):
                    yield brief.local(brief.words), brief.local(tokens)
            last = alone[-1] if alone else ""
