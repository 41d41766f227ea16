"""Takes names and innings out of a sentence, and puts them back.

A slot is numbered within the game, as `<PLAYER41>` or `<INNING8>`. The generator sees each
renumbered from 0 in the order of its brief.
"""

import re
from collections import Counter
from collections.abc import Sequence

from d2t_jax.corpora.ballgame import Ballgame, Ballplayer
from d2t_jax.corpora.game import Entity, Team
from d2t_jax.corpora.numerals import NUMBER_WORDS
from d2t_jax.plans.gold import Sentence
from d2t_jax.plans.innings import ORDINALS
from d2t_jax.plans.mentions import short_name
from d2t_jax.sports.counting import count_in, ordinal

DAY = "<DAY>"
PATTERN = r"<(?:(?:PLAYER|INNING|NTH)\d+|(?:WINNER|LOSER)(?:-CITY)?|DAY)>"
SYMBOLS = (
    *(DAY, "<WINNER>", "<WINNER-CITY>", "<LOSER>", "<LOSER-CITY>", "1/3", "2/3"),
    *(
        f"<{kind}{n}>"
        for kind, most in (("PLAYER", 10), ("INNING", 3), ("NTH", 2))
        for n in range(most)
    ),
)
_NUMBERED = re.compile(r"<(PLAYER|INNING|NTH)(\d+)>")
_SAVE = re.compile(rf"\b(?:({'|'.join(ORDINALS)})|(\d\d?)(?:st|nd|rd|th))(?= save\b)")
_NOUN = re.compile(r"(run|hit|walk|strikeout|inning|error|out|RBI|homer|double|base)s?")


def slot(game: Ballgame, entity: Entity, *, city: bool = False) -> str:
    if isinstance(entity, Team):
        return f"<{'WINNER' if game.won(entity) else 'LOSER'}{'-CITY' * city}>"
    return f"<PLAYER{next(n for n, player in enumerate(game.players) if player is entity)}>"


def entity_of(game: Ballgame, token: str) -> Entity | None:
    if token.startswith(("<WINNER", "<LOSER")):
        return game.winner if token[1] == "W" else game.loser
    found = _NUMBERED.fullmatch(token)
    known = found and found[1] == "PLAYER" and int(found[2]) < len(game.players)
    return game.players[int(found[2])] if found and known else None


def abstract(game: Ballgame, sentence: Sentence) -> list[str]:
    """The sentence as the generator writes it: slots for names and innings, digits for counts."""
    tokens = [DAY if x == game.weekday else count_in(x) or x for x in sentence.tokens]
    for position, number in sentence.innings:
        tokens[position] = f"<INNING{number}>" + " - inning" * ("-" in tokens[position])
    for mention in reversed(sentence.mentions):
        entity = game.entities[mention.label]
        parts = [True, False] if mention.form == "full" else [mention.form == "city"]
        tokens[mention.start : mention.end] = dict.fromkeys(
            slot(game, entity, city=x) for x in parts
        )
    text = " ".join(tokens).replace("a pair of ", "2 ")
    return _SAVE.sub(lambda x: f"<NTH{x[2] or ORDINALS.index(x[1]) + 1}>", text).split()


def renumbering(source: Sequence[str]) -> dict[str, str]:
    """What the generator calls each numbered slot of a brief."""
    counts, names = Counter[str](), {}
    for token in dict.fromkeys(source):
        if found := _NUMBERED.fullmatch(token):
            names[token] = f"<{found[1]}{counts[found[1]]}>"
            counts[found[1]] += 1
    return names


def fill(game: Ballgame, tokens: Sequence[str], introduced: set[str]) -> list[str]:
    """The tokens as a reader sees them. Players who are named join `introduced`."""
    words = list(tokens)
    for at, token in enumerate(tokens):
        before, after = tokens[at - 1] if at else ".", [*tokens[at + 1 : at + 3], "", ""][:2]
        entity = entity_of(game, token)
        if isinstance(entity, Ballplayer):
            words[at] = short_name(game, entity) if entity.label in introduced else entity.name
            introduced.add(entity.label)
        elif entity and token == slot(game, entity):
            words[at] = entity.name
        elif isinstance(entity, Team):
            unclear = game.home.city == game.visitors.city and after[0] != slot(game, entity)
            article = "" if before.lower() == "the" else "The " if before == "." else "the "
            words[at] = article + entity.name if unclear else entity.city
        elif found := _NUMBERED.fullmatch(token):
            words[at] = ordinal(int(found[2]))
        elif token == DAY:
            words[at] = game.weekday or token
        elif token in ("'", "'s") and before.startswith("<"):
            words[at] = "'" if words[at - 1].endswith("s") else "'s"
        elif token.isdecimal():
            scored = after[0] == "-" and (after[1].isdecimal() or after[1] == "for")
            if not (scored or before in ("-", "at") or "/" in after[0]):
                _count(words, at)
        if before in ("a", "an") and at:
            vowel = re.match(r"[aeiou]|RBI|8|1[18](?!\d)", words[at]) and words[at] != "one"
            words[at - 1] = "an" if vowel else "a"
    return words


def _count(words: list[str], at: int) -> None:
    """Spells a count under ten, and makes its noun agree."""
    count = int(words[at])
    noun_at = at + 1 + (words[at + 1 : at + 2] in (["earned"], ["scoreless"], ["shutout"]))
    noun = noun_at < len(words) and _NOUN.fullmatch(words[noun_at])
    if noun and words[noun_at + 1 :][:1] != ["singles"]:
        words[noun_at] = noun[1] + "s" * (count != 1)
    if count < 10:
        word = NUMBER_WORDS[count] if count else "no" if noun else "none"
        words[at] = word.capitalize() if not at or words[at - 1] == "." else word
