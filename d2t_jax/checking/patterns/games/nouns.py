"""Works out whom some phrases name: players, a team, a group of it, or whom a pronoun means."""

import dataclasses
from collections.abc import Sequence
from typing import NamedTuple

from d2t_jax.checking.patterns.games.cast import Cast
from d2t_jax.checking.patterns.games.discourse import Discourse
from d2t_jax.checking.patterns.games.owners import MATES, Owner
from d2t_jax.checking.patterns.games.phrases import Phrase, phrase_at
from d2t_jax.data.games.game import Player, Team


class NounPhrase(NamedTuple):
    """The phrases from `start` up to `end` name `owner`, or someone unknown if that is None."""

    owner: Owner | None
    start: int
    end: int


def noun_phrase(
    phrases: Sequence[Phrase], at: int, discourse: Discourse, cast: Cast
) -> NounPhrase | None:
    """Returns whom the phrases from `at` on name, if they name anyone."""
    first, end = phrase_at(phrases, at), at + 1
    owner: Owner | None
    if isinstance(first.entity, Player):
        players, end = _listed_players(phrases, at, first.entity)
        owner = Owner(players, span=first.span if len(players) == 1 else None)
    elif isinstance(first.entity, Team):
        if phrase_at(phrases, end).is_a("the_job"):
            return NounPhrase(_last_player_of(first.entity, discourse), at, end + 1)
        rival = phrase_at(phrases, end + 1).entity if phrase_at(phrases, end).is_a("and") else None
        if rival is cast.game.opponent(first.entity) and phrase_at(phrases, end + 2).is_a("tie"):
            return NounPhrase(Owner(teams=(cast.game.home, cast.game.visitors)), at, end + 2)
        owner = Owner(teams=(first.entity,))
    elif first.is_a("he", "the_job"):
        owner = discourse.player
    elif first.is_a("they"):
        is_several = discourse.subject is not None and len(discourse.subject.players) > 1
        owner = discourse.subject if is_several else discourse.team
    elif first.text == "it" and _is_a_team(phrase_at(phrases, end), discourse):
        owner = discourse.team
    elif first.is_a("both"):
        owner = Owner(teams=(cast.game.home, cast.game.visitors))
    elif first.is_a("rivals") and discourse.team:
        rival = cast.game.opponent(discourse.team.teams[0])
        owner = dataclasses.replace(discourse.team, teams=(rival,))
    elif first.is_a("group") and discourse.team:
        owner = dataclasses.replace(discourse.team, group=first.key("group"))
    elif first.text == "@x":
        return NounPhrase(None, at, end)
    else:
        return None
    return _with_group(phrases, NounPhrase(owner, at, end), cast)


def _last_player_of(team: Team, discourse: Discourse) -> Owner | None:
    """Returns whom "the Port Avalon guard" means, if the last player was of that team."""
    player = discourse.player
    return player if player and player.players[0].home == team.home else None


def _is_a_team(following: Phrase, discourse: Discourse) -> bool:
    """Returns whether "it" is a team, as in "it shot 40 percent" and not in "it was tied"."""
    if discourse.subject is None or discourse.subject.are_players:
        return False
    return following.first_word not in ("", "was", "is", "'s", "took", "came")


def _listed_players(
    phrases: Sequence[Phrase], at: int, first: Player
) -> tuple[tuple[Player, ...], int]:
    """Returns the players of a list such as "A, B and C" and its end, or else the first alone."""
    players, end = [first], at + 1
    while True:
        start = end
        if phrase_at(phrases, end).is_a("comma"):
            end += 1
        is_last = phrase_at(phrases, end).is_a("and")
        if is_last:
            end += 1
        following = phrase_at(phrases, end).entity
        if end == start or not isinstance(following, Player):
            return (first,), at + 1
        players.append(following)
        end += 1
        if is_last:
            return tuple(players), end


def _with_group(phrases: Sequence[Phrase], name: NounPhrase, cast: Cast) -> NounPhrase:
    """Extends a name to the group that follows it, as in "the Herons' bench"."""
    if name.owner is None:
        return name
    at = name.end + 1 if phrase_at(phrases, name.end).is_a("owns") else name.end
    following = phrase_at(phrases, at)
    if following.is_a("group") and name.owner.is_team:
        owner = dataclasses.replace(name.owner, group=following.key("group"))
        return NounPhrase(owner, name.start, at + 1)
    if following.is_a("mates") and name.owner.are_players:
        team = cast.game.team(name.owner.players[0])
        owner = dataclasses.replace(name.owner, teams=(team,), group=MATES, span=None)
        return NounPhrase(owner, name.start, at + 1)
    return name
