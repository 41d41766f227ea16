"""Sentences as a trained generator sees them, with slots for names, and the way back to text.

`<WINNER>` and `<LOSER-CITY>` stand for a team's nickname or city, `<PLAYER41>` for a row of the box
score, and `<DAY>` for the weekday. `<INNING8>` and `<NTH12>` are ordinals, of a period or a count.
`<WORDS>` stands for a value that a writer is not to respell, such as the time left.
"""

import re
from collections.abc import Sequence

from d2t_jax.data.games.game import Entity, Game, Player, Team
from d2t_jax.data.games.gold import Sentence
from d2t_jax.data.games.mentions import shares_a_city
from d2t_jax.data.games.team_names import is_nickname
from d2t_jax.data.numerals import NUMBER_WORDS, ordinal
from d2t_jax.data.tokens import detokenize
from d2t_jax.facts import grammar
from d2t_jax.facts.game_facts import GameFacts

DAY, WORDS = "<DAY>", "<WORDS>"
PATTERN = r"<(?:(?:PLAYER|INNING|NTH)\d+|(?:WINNER|LOSER)(?:-CITY)?|DAY|WORDS)>"
NUMBERED = re.compile(r"<(PLAYER|INNING|NTH)(\d+)>")
# A number in "5 - 4", "2 - for - 3", "tied it at 2", "5 2/3" or "8 percent" stays in digits.
_LINK = r"(?:- (?:of|for) -|-|of|for|of his)"
_DIGITS_AFTER = re.compile(rf"(?:\d {_LINK}|\bat) $")
_DIGITS_BEFORE = re.compile(rf" (?:{_LINK} \d|\d/|percent|%)")


def slot(game: Game, entity: Entity, *, city: bool = False) -> str:
    if isinstance(entity, Team):
        side = "WINNER" if entity is game.teams[0] else "LOSER"
        return f"<{side}-CITY>" if city else f"<{side}>"
    return f"<PLAYER{next(n for n, player in enumerate(game.players) if player is entity)}>"


def entity_of(game: Game, token: str) -> Entity | None:
    if token.startswith(("<WINNER", "<LOSER")):
        return game.teams[0] if token.startswith("<WINNER") else game.teams[1]
    found = NUMBERED.fullmatch(token)
    is_known = found and found[1] == "PLAYER" and int(found[2]) < len(game.players)
    return game.players[int(found[2])] if found and is_known else None


def takes_article(team: Team) -> bool:
    """Returns whether "the" precedes a team's name. It does not precede "Port Avalon" or "PAV"."""
    return bool(team.city) or is_nickname(team.name)


def abstract(game: Game, sentence: Sentence) -> list[str]:
    """Returns a sentence's tokens with slots for its names and its weekday."""
    tokens = [DAY if token == game.weekday else token for token in sentence.tokens]
    for mention in reversed(sentence.mentions):
        entity = game.entities[mention.label]
        parts = [True, False] if mention.form == "full" else [mention.form == "city"]
        slots = dict.fromkeys(slot(game, entity, city=part) for part in parts)
        tokens[mention.start : mention.end] = slots
    return tokens


def named(game: Game, tokens: Sequence[str]) -> list[str]:
    """Returns what stands for each token once the slots are filled. That may be nothing."""
    words = list(tokens)
    for at, token in enumerate(tokens):
        entity, before = entity_of(game, token), tokens[at - 1] if at else "."
        if isinstance(entity, Player):
            words[at] = entity.name
        elif entity:
            following = tokens[at + 1] if at + 1 < len(tokens) else ""
            words[at] = _team_words(game, entity, before, token, following)
            if before.lower() == "the" and not takes_article(entity):
                words[at - 1] = ""
        elif found := NUMBERED.fullmatch(token):
            words[at] = ordinal(int(found[2]))
        elif token == DAY:
            words[at] = game.weekday or token
        elif token in ("'", "'s") and entity_of(game, before):
            words[at] = "'" if words[at - 1].endswith("s") else "'s"
    return words


def _team_words(game: Game, team: Team, before: str, token: str, following: str) -> str:
    """Returns what stands for a team's slot. A name that could mean either team gives way."""
    nickname_slot, city_slot = slot(game, team), slot(game, team, city=True)
    if token == city_slot and following == nickname_slot:
        return team.city
    if token == city_slot and team.city and not (shares_a_city(game) or team.is_city_guessed):
        return team.city
    is_shared = game.home.name == game.visitors.name and before != city_slot
    name = team.full_name if is_shared else team.name
    needs_article = token == city_slot and before.lower() != "the" and takes_article(team)
    return f"the {name}" if needs_article else name


def filled_text(facts: GameFacts, tokens: Sequence[str]) -> str:
    """Returns slotted tokens as a reader sees them, with small counts in words."""
    words = named(facts.game, tokens)
    for at, token in enumerate(tokens):
        before = tokens[at - 1] if at else "."
        if token.isdecimal() and len(token) < 4:
            _spell(words, at, facts.vocabulary.inflected)
        if before in ("a", "an") and at:
            is_vowel = re.match(r"(?!one)[aeiou]|RBI|8|1[18](?!\d)", words[at])
            words[at - 1] = "an" if is_vowel else "a"
    for at, token in enumerate(tokens):
        opens = (at == 0 or tokens[at - 1] == ".") and words[at]
        if opens and not isinstance(entity_of(facts.game, token), Player):
            words[at] = grammar.capitalised(words[at])
    return detokenize([word for word in words if word])


def _spell(words: list[str], at: int, nouns: frozenset[str]) -> None:
    """Spells a count under ten, and makes the noun that it counts agree with it."""
    before, after = (
        " ".join([*words[max(0, at - 4) : at], ""]),
        " ".join(["", *words[at + 1 : at + 5]]),
    )
    if _DIGITS_AFTER.search(before) or _DIGITS_BEFORE.match(after):
        return
    count, noun_at = int(words[at]), None
    for index, word in enumerate(words[at + 1 : at + 4], at + 1):
        if (index == at + 1 and word == "-") or word in (",", ".", "and", "in", "of", "on", "to"):
            break
        if word.removesuffix("s") in nouns:
            noun_at = index
            break
    if noun_at and not re.search(r"\ban? $", before):
        singular = words[noun_at].removesuffix("s")
        words[noun_at] = singular if count == 1 else f"{singular}s"
    if count == 0:
        words[at] = "no" if noun_at else "none"
    elif count < 10:
        words[at] = NUMBER_WORDS[count]
