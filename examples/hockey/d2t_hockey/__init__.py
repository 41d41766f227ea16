"""Ice hockey for d2t-jax. `pyproject.toml` registers `SPORT` through an entry point."""

from importlib import resources

from d2t_hockey.facts import derive, events
from d2t_hockey.game import HockeyGame
from d2t_hockey.reading import parse_game
from d2t_jax.sports.kit import GameVocabulary, JsonFormat, Sport, Wording

SPORT = Sport(
    name="ice hockey",
    game=HockeyGame,
    formats=[JsonFormat(["skaters"], parse_game)],
    vocabulary=GameVocabulary(resources.files(__name__) / "vocabulary.toml"),
    wording=Wording(resources.files(__name__) / "wording.toml"),
    derive=derive,
    events=events,
)
