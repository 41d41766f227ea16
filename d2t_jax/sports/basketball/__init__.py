"""Basketball."""

from importlib import resources

from d2t_jax.sports.basketball.corpus import RotowireCorpus
from d2t_jax.sports.basketball.course import standings
from d2t_jax.sports.basketball.facts import derive
from d2t_jax.sports.basketball.files import (
    box_columns,
    box_scores,
    espn,
    nba_stats,
    rotowire,
    sportsett,
)
from d2t_jax.sports.basketball.game import VOCABULARY, BasketballGame
from d2t_jax.sports.basketball.selection import BasketballSelection
from d2t_jax.sports.basketball.sentences import BUILDERS
from d2t_jax.sports.basketball.story import BasketballStory
from d2t_jax.sports.sport import CsvFormat, JsonFormat, Sport
from d2t_jax.writing.games.wording import Wording

SPORT = Sport(
    name="basketball",
    game=BasketballGame,
    formats=(
        JsonFormat(rotowire.FIELDS, rotowire.parse_game),
        JsonFormat(sportsett.FIELDS, sportsett.parse_game),
        JsonFormat(espn.FIELDS, espn.parse_game, espn.is_basketball),
        JsonFormat(["resultSets"], nba_stats.parse_v2),
        JsonFormat(["boxScoreTraditional"], nba_stats.parse_v3),
        JsonFormat(["gameStatus"], nba_stats.parse_live),
        CsvFormat(box_columns.is_header, box_scores.parse_games, box_columns.missing_column),
    ),
    vocabulary=VOCABULARY,
    wording=Wording(resources.files(__name__) / "wording.toml", BUILDERS),
    derive=derive,
    standings=standings,
    selection=BasketballSelection,
    story=BasketballStory,
    corpus=RotowireCorpus(),
)
