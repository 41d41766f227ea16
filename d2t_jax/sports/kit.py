"""All that a package needs in order to add a sport. `docs/reference/sports.md` describes it.

These names stay stable between releases. The modules that they come from may change.
"""

from d2t_jax.data.games.fields import Count, Name
from d2t_jax.data.games.game import Entity, Game, Player, Setting, Team
from d2t_jax.data.json_records import validate
from d2t_jax.data.numerals import ordinal
from d2t_jax.errors import InputError
from d2t_jax.facts.claims import Evidence
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import PLAY, Event, GameFacts, standing, stated
from d2t_jax.facts.game_vocabulary import GameVocabulary
from d2t_jax.sports.corpus import GameCorpus
from d2t_jax.sports.sheets import Sheet, SheetRow
from d2t_jax.sports.sport import CsvFormat, JsonFormat, Sport
from d2t_jax.writing.games.brief import GameBrief, light
from d2t_jax.writing.games.general_story import GeneralStory
from d2t_jax.writing.games.selection import FactSelection
from d2t_jax.writing.games.sentence import Sentence
from d2t_jax.writing.games.story import Story
from d2t_jax.writing.games.wording import Wording

__all__ = [
    "PLAY",
    "Count",
    "CsvFormat",
    "Entity",
    "Event",
    "Evidence",
    "Fact",
    "FactSelection",
    "Game",
    "GameBrief",
    "GameCorpus",
    "GameFacts",
    "GameVocabulary",
    "GeneralStory",
    "InputError",
    "JsonFormat",
    "Name",
    "Player",
    "Sentence",
    "Setting",
    "Sheet",
    "SheetRow",
    "Sport",
    "Story",
    "Team",
    "Wording",
    "light",
    "ordinal",
    "standing",
    "stated",
    "validate",
]
