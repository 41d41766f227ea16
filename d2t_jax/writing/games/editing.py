"""Edits a recap's briefs as a whole: it cuts them to a length, and keeps words from repeating."""

import dataclasses
import itertools
import re
from collections.abc import Callable, Sequence

from d2t_jax.data.games.game import Team
from d2t_jax.facts import english
from d2t_jax.writing.games.brief import GameBrief
from d2t_jax.writing.games.sentence import TURNS

Paragraphs = Sequence[Sequence[GameBrief]]
TextOf = Callable[[GameBrief], str]

_WORD = re.compile(r"(?<![\w-])[^\W\d]+(?![\w-])")
# The plain words on either side of a score, as in "closed the gap to 4-2" or "67-53 lead into".
_AROUND_A_SCORE = re.compile(r"(?P<before>(?:\b[a-z]+ ){0,4})\d+-\d+(?P<after>(?: [a-z]+){0,2})")
_STEM = 4  # So many letters make "extend" and "extended" one word.


def shortened(
    paragraphs: Paragraphs, words: int, worth: Callable[[GameBrief, int], float], text_of: TextOf
) -> list[list[GameBrief]]:
    """Returns the paragraphs with only the most newsworthy briefs that fit in some words.

    The lead always stays. A longer recap has all that a shorter one has.
    """
    places = [(at, place) for at, own in enumerate(paragraphs) for place in range(len(own))]
    lead, others = places[:1], places[1:]
    others.sort(key=lambda x: -worth(paragraphs[x[0]][x[1]], x[1]))
    kept, used = set(lead), 0
    for at, place in (*lead, *others):
        # Without the sentence before it, a brief names its player again.
        used += len(text_of(dataclasses.replace(paragraphs[at][place], continues=False)).split())
        if used > words:
            break
        kept.add((at, place))
    return [
        [
            dataclasses.replace(brief, continues=brief.continues and (at, place - 1) in kept)
            for place, brief in enumerate(own)
            if (at, place) in kept
        ]
        for at, own in enumerate(paragraphs)
    ]


def varied(paragraphs: Paragraphs, text_of: TextOf) -> list[list[GameBrief]]:
    """Gives each brief the variant whose template repeats the least of the sentences before it."""
    earlier = ["", ""]
    found: list[list[GameBrief]] = []
    for own in paragraphs:
        found.append([])
        for brief in own:
            best, text = _freshest(brief, earlier, text_of)
            found[-1].append(best)
            earlier.append(text)
    return found


def _freshest(brief: GameBrief, earlier: Sequence[str], text_of: TextOf) -> tuple[GameBrief, str]:
    """Returns the first variant from the brief's own on that repeats the least, with its text."""
    tried = []
    for turn in range(TURNS):
        own = dataclasses.replace(brief, variant=brief.variant + turn)
        if text := text_of(own):
            tried.append((_repetition(brief, text, earlier), own, text))
            if not tried[-1][0]:
                break
    _, best, text = min(tried, key=lambda x: x[0], default=(0, brief, ""))
    return best, text


def _repetition(brief: GameBrief, text: str, earlier: Sequence[str]) -> int:
    """Returns how much a text repeats itself and earlier sentences. Its two ends count most."""
    vocabulary, game = brief.source.vocabulary, brief.source.game
    names = {name for team in game.teams for name in (team.city, team.name) if name}

    def verbs(sentence: str) -> list[str]:
        return [x for x in _WORD.findall(sentence) if vocabulary.fits("{verb_form}", x)]

    own, last = verbs(text), earlier[-1]
    cost = 3 * (len(own) - len(set(own)))
    cost += 3 * len(set(own).intersection(verbs(last)))
    cost += len(set(own).intersection(verbs(earlier[-2])))
    frames = _frames(text)
    cost += 2 * len(frames & _frames(last))
    cost += sum(len(frames & _frames(sentence)) for sentence in earlier)
    if text.split()[-3:] == last.split()[-3:]:
        cost += 6
    cost += sum(name in text and name in last for name in names)
    if any(_opens_with(text, name) and _opens_with(last, name) for name in names):
        cost += 4
    # A brief names first the team that it is about, which should open it if nothing repeats.
    others = [entity for entity in brief.entities if isinstance(entity, Team)][1:]
    if any(_opens_with(text, name) for x in others for name in (x.city, x.name) if name):
        cost += 3
    return cost


def _frames(text: str) -> set[tuple[str, str]]:
    """Returns the pairs of neighbouring words with which a text tells its scores."""
    found = set()
    for match in _AROUND_A_SCORE.finditer(text):
        for side in match.groups():
            for first, second in itertools.pairwise(side.split()):
                if not english.FUNCTION_WORDS.issuperset((first, second)):
                    found.add((first[:_STEM], second[:_STEM]))
    return found


def _opens_with(text: str, name: str) -> bool:
    return text.removeprefix("The ").startswith(name)
