"""Finds the half-innings that each paragraph of a summary is about (section 3.2)."""

from collections.abc import Iterator, Sequence

from d2t_jax.data.games.gold import Sentence, named_in
from d2t_jax.sports.baseball.game import Ballgame, Half


def halves_of(game: Ballgame, paragraphs: Sequence[Sequence[Sentence]]) -> Iterator[list[Half]]:
    """Yields the halves that each paragraph is about. Its players may imply one."""
    earlier: list[int] = []
    for paragraph in paragraphs:
        players = set(named_in(paragraph)) - {game.home.label, game.visitors.label}
        named = list(dict.fromkeys(n for sentence in paragraph for _, n in sentence.innings))
        halves = [half for inning in named for half in _sides(game, inning, players)]
        left = players.difference(*(half.people for half in game.halves if half.inning in named))
        if len(left) > 1 and game.halves:
            options = (*reversed(earlier), game.halves[-1].inning)
            implied = max(options, key=lambda inning: len(left & _people(game, inning)))
            sides = _sides(game, implied, players)
            if len(left & _people(game, implied)) > 1 and len(sides) == 1:
                halves += sides
        earlier += named
        yield halves


def _people(game: Ballgame, inning: int) -> set[str]:
    return {name for half in game.halves if half.inning == inning for name in half.people}


def _sides(game: Ballgame, inning: int, players: set[str]) -> list[Half]:
    """Returns the half with more of the players. In a tie, a named pitcher's or else both."""
    halves = [half for half in game.halves if half.inning == inning]
    counts = [len(players & half.people) for half in halves]
    best = [half for half, count in zip(halves, counts, strict=True) if 0 < count == max(counts)]
    defended = (
        half for half in best if any({p.pitcher, p.erring_fielder} & players for p in half.plays)
    )
    return [first] if (first := next(defended, None)) else best
