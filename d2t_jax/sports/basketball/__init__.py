"""Basketball, as RotoWire records it."""

from importlib import resources

from d2t_jax.facts.game_vocabulary import GameVocabulary
from d2t_jax.sports.basketball.corpus import RotowireCorpus
from d2t_jax.sports.basketball.facts import derive
from d2t_jax.sports.basketball.files import box_columns, box_scores, rotowire
from d2t_jax.sports.basketball.game import BasketballGame
from d2t_jax.sports.basketball.selection import BasketballSelection
from d2t_jax.sports.sport import CsvFormat, JsonFormat, Sport

SPORT = Sport(
    name="basketball",
    game=BasketballGame,
    formats=(
        JsonFormat(rotowire.FIELDS, rotowire.parse_game),
        CsvFormat(box_columns.is_header, box_scores.parse_games),
    ),
    vocabulary=GameVocabulary(resources.files(__name__) / "vocabulary.toml"),
    derive=derive,
    selection=BasketballSelection,
    corpus=RotowireCorpus(),
)
