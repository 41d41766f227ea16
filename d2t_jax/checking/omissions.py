"""Finds what matters in a game and is missing from a text about it."""

from collections.abc import Iterator
from typing import NamedTuple

from d2t_jax.checking.checker import Checked
from d2t_jax.checking.patterns.games.words import Words, read_words
from d2t_jax.data.games.game import Player
from d2t_jax.data.games.mentions import Matcher
from d2t_jax.facts.claims import Evidence
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import GameFacts, cells_of
from d2t_jax.facts.merit import merit, notable


class Omission(NamedTuple):
    """Something that a text leaves out, such as "the final score, 118-107", with its cells."""

    about: str
    cells: tuple[Evidence, ...]


def omissions(facts: GameFacts, found: Checked) -> Iterator[Omission]:
    """Yields the final score, the best players and the rare events that a text does not tell.

    A figure that the text gets wrong is not left out, since its claim is already contradicted. Nor
    is one whose number stands in words that were not read. So any finder may have read the text.
    """
    game, score, matcher = facts.game, facts.vocabulary.score, Matcher(facts.game)
    sentences = [Words(read_words(game, passage.text, matcher)) for passage in found.passages]
    cited = {cell for claim in found.claims for cell in claim.cells}
    numbers = {word.text for sentence in sentences for word in sentence.words}
    final = [fact for team in game.teams if (fact := facts.get(score, team))]
    wrong = {x for claim in found.claims if claim.verdict == "contradicted" for x in claim.cells}
    if not all(fact.text in numbers or wrong.issuperset(fact.cells) for fact in final):
        yield Omission(f"the final score, {'-'.join(x.text for x in final)}", cells_of(*final))
    named = [entity for sentence in sentences for entity in sentence.entities()]
    for title, player, line in _stars(facts):
        has_line = not cited.isdisjoint(cells_of(*line)) or line[0].text in numbers
        if player not in named or (facts.vocabulary.ranked and not has_line):
            figures = " and ".join(f"{x.text} {facts.measures[x.measure].name}" for x in line[:2])
            yield Omission(f"{title}: {player.name}, with {figures}", cells_of(*line))
    for fact in _rare(facts):
        measure = facts.measures[fact.measure]
        words = facts.vocabulary.pattern(f" (?:{measure.major}) ")
        if not any(words.search(sentence.text) for sentence in sentences):
            owners = "".join(f"{game.entities[label].name}'s " for label in fact.subjects)
            yield Omission(f"{owners or 'the '}{measure.name}", fact.cells)


def _stars(facts: GameFacts) -> Iterator[tuple[str, Player, list[Fact]]]:
    """Yields the game's top scorer and the winner's, or else the winner's best player."""
    game, ranked = facts.game, facts.vocabulary.ranked
    if not ranked:
        best = max(facts.lineup(game.teams[0]), key=lambda x: merit(facts, x), default=None)
        if best and (line := notable(facts, best)):
            yield f"a leading player ({game.teams[0].name})", best, line
        return
    most = 0.0
    for team in game.teams:
        lines = [(x, fact) for x in facts.lineup(team) if (fact := facts.cell(x, ranked))]
        if lines and (top := max(lines, key=lambda x: x[1].number))[1].number > most:
            yield f"the top scorer ({team.name})", top[0], [top[1]]
            most = top[1].number


def _rare(facts: GameFacts) -> Iterator[Fact]:
    """Yields the true flags that the vocabulary calls major: the game's, players' and plays'."""
    owners = (None, *(player for player in facts.game.players if player.played))
    own = [fact for owner in owners for fact in facts.about(owner).values()]
    own += [x for event in facts.events.values() if event.detail("score") for x in event.details]
    return (fact for fact in own if fact.value is True and facts.measures[fact.measure].major)
