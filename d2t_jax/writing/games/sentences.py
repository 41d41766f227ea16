"""Fixed sentences for the briefs of any sport, from the templates in its vocabulary."""

import itertools
import re
from collections.abc import Sequence

from d2t_jax.data.games.game import Entity, Player, Team
from d2t_jax.data.numerals import ordinal
from d2t_jax.data.tokens import tokenize
from d2t_jax.facts import grammar
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import PLAY, WHOLE_GAME
from d2t_jax.writing.games import slots
from d2t_jax.writing.games.brief import RESULT, GameBrief

_FIELD = re.compile(r"\{(\w+)\}")
_Parts = dict[str, list[str]]  # The filled templates of each kind: says, trails and modifies.


def fixed_texts(briefs: Sequence[GameBrief]) -> list[list[str]]:
    """Returns the fixed text of each brief. This function is a `Writer`."""
    return [[fixed_text(brief)] for brief in briefs]


def fixed_text(brief: GameBrief) -> str:
    """Returns a sentence for each group of a brief's facts."""
    owners = {label for fact in brief.facts for label in fact.subjects}
    teams = [x for x in brief.entities if isinstance(x, Team) and x.label not in owners]
    sentences = []
    for group, facts in brief.groups.items():
        if group == RESULT:
            sentences.append(_result(brief, facts))
            continue
        who = _subject(brief, facts)
        is_known = brief.continues and not sentences and who is brief.entities[0]
        own = [
            teams.pop(teams.index(x))
            for x in teams
            if isinstance(who, Player) and x.home == who.home
        ]
        subject = "He" if is_known and isinstance(who, Player) else _name(brief, who)
        sentences.append(f"{subject} {_predicate(brief, facts, own)}")
    text = "".join(f"{sentence} . " for sentence in sentences)
    return slots.filled_text(brief.source, tokenize(text, lambda word: "<" not in word))


def _name(brief: GameBrief, entity: Entity, *, in_full: bool = False) -> str:
    game = brief.source.game
    city = f"{slots.slot(game, entity, city=True)} " * in_full
    return f"{'the ' * isinstance(entity, Team)}{city}{slots.slot(game, entity)}"


def _subject(brief: GameBrief, facts: Sequence[Fact]) -> Entity:
    """Returns the first fact's subject. A play that nobody is named for is told of its side."""
    game, first = brief.source.game, facts[0]
    event, kinds = brief.source.events.get(first.scope), brief.source.vocabulary.events
    if event and (not first.subjects or kinds[str(event.head.value)].by_defence):
        return game.home if event.home else game.visitors
    return game.entities[first.subjects[0]] if first.subjects else game.teams[0]


def _result(brief: GameBrief, facts: Sequence[Fact]) -> str:
    source, score = brief.source, brief.source.vocabulary.score
    rest = [fact for fact in facts if fact.measure not in (score, "result")]
    first, second = (
        " ".join(
            [_name(brief, x, in_full=True)]
            + _parts(brief, [fact for fact in rest if x.label in fact.subjects], trailing=True)[
                "trails"
            ]
        )
        for x in source.game.teams
    )
    final = "-".join(str(source.value(score, team)) for team in source.game.teams)
    others = _parts(brief, [fact for fact in rest if not fact.subjects])["trails"]
    return " ".join([first, "tied" if source.game.is_drawn else "beat", second, final, *others])


def _predicate(brief: GameBrief, facts: Sequence[Fact], teams: Sequence[Team]) -> str:
    """Returns all that follows the subject: the statements, and then what trails them."""
    vocabulary, first = brief.source.vocabulary, facts[0]
    parts = _parts(brief, [fact for fact in facts if fact.measure != PLAY])
    if first.measure == PLAY:
        modifiers = "".join(f"{words} " for words in parts["modifies"])
        parts["says"].insert(0, vocabulary.events[str(first.value)].says.format(modifiers))
    # Statements that open with the same verb share it: "had 2 goals and 1 assist".
    statements = []
    for verb, same in itertools.groupby(parts["says"], lambda words: words.split()[0]):
        own = [*same]
        is_shared = all(x.split()[1:2] and x.split()[1][0].isdecimal() for x in own)
        objects = [words.removeprefix(f"{verb} ") for words in own]
        statements += [f"{verb} {grammar.listed(objects)}"] if is_shared else own
    scope = (
        first.scope
        if first.subjects and first.subjects[0] in (x.label for x in brief.source.game.teams)
        else ""
    )
    where = [_scope_words(brief, scope)] if scope and first.measure != PLAY else []
    sides = [f"for {_name(brief, team)}" for team in teams]
    return " ".join([grammar.listed(statements), *where, *sides, *parts["trails"]])


def _scope_words(brief: GameBrief, scope: str) -> str:
    if scope.isdecimal():
        return f"in the {ordinal(int(scope))}"
    period = brief.source.vocabulary.periods.get(scope)
    return f"in the {period.name}" if period else f"from the {scope}"


def _parts(brief: GameBrief, facts: Sequence[Fact], *, trailing: bool = False) -> _Parts:
    """Fills the template of each fact. A template may take up other facts, which then need none."""
    values: dict[str, list[str]] = {}
    for fact in (fact for fact in facts if fact.operation == "value"):
        values.setdefault(fact.measure, []).append(_value(brief, fact))
        if fact.scope.isdecimal():
            values["scope"] = [ordinal(int(fact.scope))]
    chosen = {(x.measure, x.operation): _template(brief, x, values, trailing) for x in facts}
    taken = {x for key, (_, words) in chosen.items() for x in _FIELD.findall(words) if x != key[0]}
    found = _Parts(says=[], trails=[], modifies=[])
    for (measure, operation), (kind, template) in chosen.items():
        if measure not in taken or operation != "value":
            found[kind].append(_FIELD.sub(lambda x: grammar.listed(values[x[1]]), template))
    return found


def _template(
    brief: GameBrief, fact: Fact, values: dict[str, list[str]], trailing: bool
) -> tuple[str, str]:
    """Returns the kind and the words of a fact's first template whose fields are all known."""
    measure = brief.source.measures[fact.measure]
    if fact.operation == "rank" and fact.scope == WHOLE_GAME:
        return "says", "led all scorers"
    if fact.operation == "rank":
        return "says", f"led the {fact.scope or 'team'} in {measure.name}"
    for kind in ("says", "trails", "modifies")[trailing:]:
        for template in filter(None, getattr(measure, kind).split("|")):
            if all(map(values.get, _FIELD.findall(template))):
                return kind, measure.if_one if fact.value == 1 and measure.if_one else template
    return "says", f"had {{{fact.measure}}} {measure.name}"


def _value(brief: GameBrief, fact: Fact) -> str:
    game, measure = brief.source.game, brief.source.measures[fact.measure]
    if measure.kind == "player":
        return slots.slot(game, game.entities[fact.subjects[0]])
    if measure.kind == "flag":
        return measure.name
    if measure.kind == "ordinal":
        return ordinal(int(fact.number))
    return str(fact.value) if isinstance(fact.value, int) else fact.text
