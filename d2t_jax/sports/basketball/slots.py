"""Takes names out of a sentence, and puts them back."""

from collections.abc import Sequence

from d2t_jax.corpora.game import Player, Team
from d2t_jax.corpora.team_names import is_nickname
from d2t_jax.plans.gold import ParagraphPlan, Sentence
from d2t_jax.plans.mentions import short_name
from d2t_jax.sports.basketball.brief import DAY, Brief
from d2t_jax.sports.basketball.numerals import to_digits, to_words


def abstract(sentence: Sentence, brief: Brief) -> list[str]:
    """The sentence as the generator writes it: slots for names and weekday, digits for counts."""
    tokens = [DAY if token == brief.game.weekday else token for token in sentence.tokens]
    for mention in reversed(sentence.mentions):
        entity = brief.game.entities[mention.label]
        parts = [True, False] if mention.form == "full" else [mention.form == "city"]
        slots = dict.fromkeys(brief.slot(entity, city=city) for city in parts)
        tokens[mention.start : mention.end] = slots
    return to_digits(tokens)


def named(tokens: Sequence[str], brief: Brief) -> ParagraphPlan:
    """The labels of the entities whose slots occur, in order."""
    return tuple(dict.fromkeys(brief.slots[t].label for t in tokens if t in brief.slots))


def fill(tokens: Sequence[str], brief: Brief) -> list[str]:
    """The tokens as a reader sees them. Each name is one token, spelled as the game spells it."""
    game, introduced = brief.game, set(brief.history.named)
    words = to_words(tokens)
    for position, token in enumerate(tokens):
        entity = brief.slots.get(token)
        following = tokens[position + 1] if position + 1 < len(tokens) else ""
        if isinstance(entity, Player):
            words[position] = (
                short_name(game, entity) if entity.label in introduced else entity.name
            )
            introduced.add(entity.label)
        elif isinstance(entity, Team) and token == brief.slot(entity):
            words[position] = entity.name
        elif isinstance(entity, Team) and not entity.city:
            words[position] = "" if following == brief.slot(entity) else entity.name
        elif isinstance(entity, Team):
            unclear = game.home.city == game.visitors.city and following != brief.slot(entity)
            words[position] = f"{entity.city} {entity.name}" if unclear else entity.city
        elif token == DAY:
            words[position] = game.weekday or token
        elif token in ("'", "'s") and position and tokens[position - 1] in brief.slots:
            words[position] = "'" if words[position - 1].endswith("s") else "'s"
        if isinstance(entity, Team) and position and not takes_article(entity):
            words[position - 1] *= words[position - 1].lower() != "the"
    return [word for word in words if word]


def takes_article(team: Team) -> bool:
    """Not a name such as "Port Avalon" or "PAV"."""
    return bool(team.city) or is_nickname(team.name)
