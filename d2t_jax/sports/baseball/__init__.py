"""Baseball."""

from importlib import resources

from d2t_jax.facts.game_vocabulary import GameVocabulary
from d2t_jax.sports.baseball.corpus import MlbCorpus
from d2t_jax.sports.baseball.facts import derive, events
from d2t_jax.sports.baseball.files import espn, mlb, stats_api
from d2t_jax.sports.baseball.game import Ballgame
from d2t_jax.sports.baseball.selection import BaseballSelection
from d2t_jax.sports.baseball.sentences import BUILDERS
from d2t_jax.sports.baseball.sheets import sheets
from d2t_jax.sports.baseball.story import BaseballStory
from d2t_jax.sports.sport import JsonFormat, Sport
from d2t_jax.writing.games.wording import Wording

SPORT = Sport(
    name="baseball",
    game=Ballgame,
    formats=(
        JsonFormat(mlb.FIELDS, mlb.parse_game),
        JsonFormat(espn.FIELDS, espn.parse_game, espn.is_baseball),
        JsonFormat(["gameData", "liveData"], stats_api.parse_game),
    ),
    vocabulary=GameVocabulary(resources.files(__name__) / "vocabulary.toml"),
    wording=Wording(resources.files(__name__) / "wording.toml", BUILDERS),
    derive=derive,
    events=events,
    selection=BaseballSelection,
    sheets=sheets,
    story=BaseballStory,
    corpus=MlbCorpus(),
)
