"""Familiar stand-ins for the names that a generator of whole reports has never seen.

Such a generator copies a name piece by piece, and garbles one that is unlike those of its corpus.
So it reads a name that it knows, and the real one is put back in what it writes. A planner that
reads names gets stand-ins too, since its plans are worse with strange ones.
"""

import dataclasses
import re
from collections import Counter
from collections.abc import Iterable, Sequence

import pydantic

from d2t_jax.data.games.game import Entity, Game, Player, Team
from d2t_jax.data.games.mentions import Matcher, Mention, name_words, short_name


class FamiliarNames(pydantic.BaseModel, frozen=True):
    """The names in a model's games, with those that their summaries use most often first.

    Attributes:
        teams: Each team's city and name.
    """

    teams: tuple[tuple[str, str], ...]
    players: tuple[str, ...]

    @classmethod
    def of(cls, games: Iterable[Game]) -> "FamiliarNames":
        """Returns the names in some games."""
        teams, players = Counter[tuple[str, str]](), Counter[str]()
        for game in games:
            summary = game.summary or ""
            for team in game.teams:
                teams[team.city, team.name] += summary.count(team.name)
            for player in game.players:
                players[player.name] += summary.count(player.name)
        return cls(
            teams=tuple(team for team, _ in teams.most_common()),
            players=tuple(name for name, _ in players.most_common()),
        )

    def followed_by(self, later: "FamiliarNames") -> "FamiliarNames":
        """Returns these names and then the others, as a model knows them after fine-tuning."""
        return FamiliarNames(
            teams=tuple(dict.fromkeys(self.teams + later.teams)),
            players=tuple(dict.fromkeys(self.players + later.players)),
        )

    def stars_last(self) -> "FamiliarNames":
        """Returns these names, with the most mentioned fifth of the players at the end.

        Stand-ins are taken from the front, and a planner would favour anyone with a star's name.
        """
        stars = len(self.players) // 5
        return FamiliarNames(teams=self.teams, players=self.players[stars:] + self.players[:stars])

    def knows(self, entity: Entity) -> bool:
        """Returns whether the model has seen that team's or player's name."""
        if isinstance(entity, Team):
            return (entity.city, entity.name) in self.teams
        return entity.name in self.players


class StandIns:
    """Gives a stand-in to each team or player of a source whose name is not familiar.

    Attributes:
        source: What the network is to read. If it knows every name, this is the given source.
    """

    def __init__(self, game: Game, source: str, names: FamiliarNames | None) -> None:
        self._game = game
        self._stand_ins = _chosen(game, source, names) if names else {}
        self.source = self._renamed(source) if self._stand_ins else source

    def restored(self, paragraphs: Sequence[Sequence[str]]) -> list[list[str]]:
        """Returns a report's tokens with the real names, each in the form that its stand-in had."""
        if not self._stand_ins:
            return [list(tokens) for tokens in paragraphs]
        matcher, restored = Matcher(self._renamed_game()), []
        for paragraph in paragraphs:
            tokens = list(paragraph)
            for mention in reversed(matcher.find(paragraph)):
                if mention.label in self._stand_ins:
                    tokens[mention.start : mention.end] = self._game.tokenize(self._real(mention))
            restored.append(tokens)
        return restored

    def _renamed(self, source: str) -> str:
        changes = {}
        for label, stand_in in self._stand_ins.items():
            real = self._game.entities[label]
            if isinstance(real, Team) and isinstance(stand_in, Team) and real.city:
                changes[real.full_name] = stand_in.full_name
                changes[real.city] = stand_in.city
            changes[real.name] = stand_in.name
        # A familiar name stays as it is, even if it holds another: "Orlando Johnson", "Orlando".
        for entity in self._game.entities.values():
            changes.setdefault(entity.name, entity.name)
        longest_first = "|".join(map(re.escape, sorted(changes, key=len, reverse=True)))
        return re.sub(rf"(?<!\S)(?:{longest_first})(?!\S)", lambda name: changes[name[0]], source)

    def _renamed_game(self) -> Game:
        entities = [*{**self._game.entities, **self._stand_ins}.values()]
        home, visitors = (entity for entity in entities if isinstance(entity, Team))
        players = tuple(entity for entity in entities if isinstance(entity, Player))
        return dataclasses.replace(self._game, home=home, visitors=visitors, players=players)

    def _real(self, mention: Mention) -> str:
        entity = self._game.entities[mention.label]
        if isinstance(entity, Player):
            return entity.name if mention.form == "full" else short_name(self._game, entity)
        if mention.form == "city" and entity.city and not entity.is_city_guessed:
            return entity.city
        return entity.name if mention.form == "team" else entity.full_name


def _chosen(game: Game, source: str, names: FamiliarNames) -> dict[str, Entity]:
    """Returns the entities that need a stand-in, by label and under their new names."""
    unknown = [
        entity
        for entity in game.entities.values()
        if f" {entity.name} " in f" {source} " and not names.knows(entity)
    ]
    if not unknown:
        return {}
    unknown.sort(key=lambda entity: source.index(entity.name))  # A file's order must not matter.
    taken = {word for team in game.teams for word in team.full_name.split()}
    taken.update(word for player in game.players for word in name_words(player))
    teams = iter(_distinctive([" ".join(team) for team in names.teams], taken))
    players = iter(_distinctive(names.players, taken))
    chosen: dict[str, Entity] = {}
    for entity in unknown:
        if isinstance(entity, Team) and (team := next(teams, None)):
            city, name = team.split()
            chosen[entity.label] = dataclasses.replace(entity, city=city, name=name)
        elif isinstance(entity, Player) and (player := next(players, None)):
            chosen[entity.label] = dataclasses.replace(entity, name=player)
    return chosen


def _distinctive(names: Sequence[str], taken: set[str]) -> list[str]:
    """Returns the names of two plain words whose second word can mean nobody else."""
    uses = Counter(word for name in names for word in name.split())
    usable = []
    for name in names:
        words = name.split()
        is_plain = len(words) == 2 and all(word.isalpha() for word in words)
        if is_plain and uses[words[1]] == 1 and taken.isdisjoint(words):
            usable.append(name)
            taken = taken.union(words)
    return usable
