"""Refuses a statement that is well formed, but that the plain words of its quote speak against.

A model cannot see the figures, so it cannot aim at a verdict. But it may take the wrong column,
name or direction, and that could pass a false sentence or contradict a true one.
"""

import itertools
from collections.abc import Sequence

from d2t_jax.checking.findings import Span
from d2t_jax.checking.llm import words
from d2t_jax.checking.llm.answers import FaultError
from d2t_jax.checking.llm.grounding import Grounds
from d2t_jax.checking.llm.names import Name
from d2t_jax.checking.llm.numbers import Number
from d2t_jax.checking.llm.schema import TEAMS, Column
from d2t_jax.checking.patterns.games.cast import Cast
from d2t_jax.checking.stated import as_name
from d2t_jax.checking.statements import Figure, Measure, Statement, measures_in
from d2t_jax.facts.tokens import Token

_WAYS = {"top": 1, "max": 1, "largest": 1, "rank": 1}
_WAYS |= {"bottom": -1, "min": -1, "least": -1, "rank_from_lowest": -1}
_STANDINGS = ("ahead", "go_ahead", "behind", "level")
_ORDERS = {">": 1, ">=": 1, "<": -1, "<=": -1}


def names_in(figure: Figure | None, grounds: Grounds) -> list[Name]:
    """Returns the names by which a figure chooses its rows."""
    found = []
    for measure in measures_in(figure):
        for test in measure.where:
            column = grounds.schema.column(measure.table, test.column)
            if column.kind == "name" and test.test == "=" and isinstance(test.value, str):
                found.append(grounds.schema.name(column, test.value))
    return found


def speaks_of(column: Column, tokens: Sequence[Token]) -> bool:
    return any(column.means(x.key) for x in tokens if not words.is_in("function", x.key))


def require_fit(
    statement: Statement,
    quote: Span,
    column: Column | None,
    number: Number | None,
    grounds: Grounds,
) -> None:
    """Raises `FaultError` if the words say something else than the statement."""
    sentence = grounds.sentence
    tokens, is_negative = sentence.within(quote), words.has("negative", sentence.tokens)
    _require_denial(statement, grounds)
    if number is None:
        _require_substance(statement, column, grounds)
    is_of_plays = any(x.table in ("plays", "moments") for x in measures_in(statement.figure))
    is_a_member = column is not None and column.kind == "name"
    is_of_all = is_negative or words.has("every", sentence.tokens)
    if statement.quantifier == "some" and is_of_all and not (is_of_plays or is_a_member):
        raise FaultError('the sentence speaks of all or of none, and not of "some"')
    if "median" in grounds.traits and not words.has("median", sentence.tokens):
        raise FaultError("the sentence gives no median")
    if not is_negative:
        _require_extreme(statement, tokens, grounds)
        _require_order(statement, tokens, grounds)
        _require_result(statement, grounds)
    is_a_flag = column is not None and column.kind == "flag" and statement.value is not None
    if column and is_a_flag and not _is_of_a_score(statement):
        _require_flag(statement, column, tokens, grounds)
    figure = statement.figure
    if number and column and isinstance(figure, Measure) and not is_of_plays:
        _require_column(figure, column, number, grounds)
        _require_percentage(column, number, grounds)
        _require_owner(figure, quote, grounds)


def _require_substance(statement: Statement, column: Column | None, grounds: Grounds) -> None:
    """Refuses what would be true of nearly any sentence, such as that a count is above 0."""
    figure, tokens = statement.figure, grounds.sentence.tokens
    if isinstance(figure, Measure) and figure.op == "value" and column and column.kind == "name":
        if statement.value is not None and all(x.column == column.key for x in figure.where):
            raise FaultError("the statement says only that the name exists")
        return
    filters = [x for own in (figure, statement.other) for y in measures_in(own) for x in y.where]
    if statement.other is not None:
        is_empty = not filters
    elif statement.value == "1":
        is_empty = not words.has("one", tokens)  # Any sentence may have the word "a".
    else:
        is_empty = statement.relation in _ORDERS and as_name(statement.value or "") in ("0", "0 %")
    measured = [x for x in grounds.columns if x.kind not in ("name", "row")]
    has_a_way = any(words.has(x, tokens) for x in ("rising", "falling", "more", "less", "sign"))
    is_tied = any(speaks_of(x, tokens) for x in measured) or (has_a_way and bool(measured))
    if is_empty and not is_tied and figure.op != "step":
        raise FaultError("no word of the sentence speaks of this figure")


def _require_denial(statement: Statement, grounds: Grounds) -> None:
    """A statement denies no more often than its sentence does."""
    denials = [statement.negated, statement.quantifier == "none", statement.relation == "!="]
    if not any(denials):
        return
    is_nought = statement.relation in ("=", "!=") and as_name(statement.value or "") in ("0", "no")
    # The column "scoreless" has that word's denial in itself.
    tokens = [x for x in grounds.sentence.tokens if x.key not in grounds.terms]
    said = list(words.places(words.LISTS["negative"], tokens))
    if [*denials, is_nought].count(True) > len(said):
        raise FaultError("the statement denies more than the sentence does")


def _require_extreme(statement: Statement, tokens: Sequence[Token], grounds: Grounds) -> None:
    """In "the most affordable" and "at least", the word says nothing of which end is meant."""
    plain = []
    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        is_open = token.key in ("most", "least") and (
            (before is not None and before.key == "at")
            or (after is not None and not any(x.means(after.key) for x in grounds.columns))
        )
        if not is_open and token.key not in grounds.terms:
            plain.append(token)
    way = words.direction("highest", "lowest", plain)
    is_of_losses = words.has("falling", grounds.sentence.tokens)  # The biggest fall is the lowest.
    is_of_places = any(x.words & {"rank", "position", "place"} for x in grounds.columns)
    if way * _WAYS.get(statement.figure.op, 0) < 0 and not (is_of_losses or is_of_places):
        raise FaultError(f"the quote speaks of the {'highest' if way > 0 else 'lowest'}")


def _require_order(statement: Statement, tokens: Sequence[Token], grounds: Grounds) -> None:
    """In "A sold more than B", the figure of A must be the greater."""
    if statement.figure == statement.other:
        raise FaultError("the figure is compared with itself")
    own, other = (set(names_in(x, grounds)) for x in (statement.figure, statement.other))
    mentions = grounds.sentence.mentions
    first = next((x.span[0] for x in mentions if x.names & (own - other)), None)
    second = next((x.span[0] for x in mentions if x.names & (other - own)), None)
    if first is None or second is None or words.has("falling", tokens) or "rank" in grounds.traits:
        return
    between = [x for x in tokens if min(first, second) < x.start < max(first, second)]
    if not any(x.key == "than" or x.key.startswith("out") for x in between):
        return
    for at, token in enumerate(between[:-1]):
        is_of_adjective = not any(x.means(between[at + 1].key) for x in grounds.columns)
        if token.key in ("more", "less") and between[at + 1].key != "than" and is_of_adjective:
            return
    way = words.direction("more", "less", between) * (1 if first < second else -1)
    if way * _ORDERS.get(statement.relation, 0) < 0:
        raise FaultError("the quote compares the two the other way round")


def _require_result(statement: Statement, grounds: Grounds) -> None:
    """In "the Otters beat the Wrens", the Otters won."""
    figure, sentence = statement.figure, grounds.sentence
    if not (grounds.schema.is_game and isinstance(figure, Measure) and figure.column == "result"):
        return
    way = {"won": 1, "lost": -1}.get(statement.value or "", 0)
    teams = [x for x in sentence.mentions if len(x.of(TEAMS)) == 1]
    for first, second in itertools.pairwise(teams):
        between = [x for x in sentence.within((first.span[1], second.span[0])) if x.key.isalpha()]
        verb = tuple(x.key for x in between if x.key not in ("the", "host", "visiting"))
        said = int(verb in words.LISTS["beats"]) - int(verb in words.LISTS["loses"])
        for test in figure.where:
            if test.column == "name" and test.test == "=" and isinstance(test.value, str):
                is_first = grounds.schema.labels[TEAMS].get(as_name(test.value)) in first.of(TEAMS)
                if said * way * (1 if is_first else -1) < 0:
                    raise FaultError("the sentence gives the other result")


def _is_of_a_score(statement: Statement) -> bool:
    """Returns whether it says who led after a play, for which "up 6-4" needs no other word."""
    figure = statement.figure
    if not isinstance(figure, Measure) or figure.column not in _STANDINGS:
        return False
    return statement.value == "yes" and any(test.column == "score" for test in figure.where)


def _require_flag(
    statement: Statement, column: Column, tokens: Sequence[Token], grounds: Grounds
) -> None:
    """A flag has no number to tie it to its words, so a word must speak of its column."""
    sentence = grounds.sentence
    is_negative = words.has("negative", sentence.tokens)
    if as_name(statement.value or "") == "no":
        if not is_negative and any(x.key in column.words for x in tokens):
            raise FaultError("the sentence denies nothing")
    elif not speaks_of(column, sentence.tokens):
        raise FaultError(f"no word of the sentence speaks of {column.key!r}")


def _require_column(figure: Measure, column: Column, number: Number, grounds: Grounds) -> None:
    """In "8 rebounds", the number is not of assists."""
    sentence, source = grounds.sentence, grounds.schema.source
    following = sentence.after(number.span[1])[:3]
    if following and following[0].key in ("in", "of", "more"):
        following = following[1:]
    if not following or following[0].gap not in (" ", "-") or number.form == "ordinal":
        return
    noun = following[0].key
    if isinstance(source, Cast):
        # "Three shots" may have been made or blocked, and "a 12-point lead" is of points too.
        tries = {attempts.tried for attempts in source.vocabulary.attempts.values()}
        rivals = set(source.vocabulary.counted_in(noun)) - tries
        is_exempt = column.key in rivals or not source.vocabulary.nouns.get(column.key)
    else:
        columns = grounds.schema.columns(figure.table).values()
        rivals = {x.key for x in columns if x.kind == "number" and noun in x.words}
        is_exempt = number.unit is not None or any(x.key in rivals for x in grounds.columns)
    if is_exempt or not rivals or words.is_in("function", noun):
        return
    # The words before it may still name the column, as in "drove in two runs".
    earlier = [x.span[1] for x in sentence.numbers if x.span < number.span]
    start = max(earlier, default=-1)
    before = [x for x in sentence.before(number.span[0]) if x.start > start]
    before = before[1:] if earlier else before  # That is the earlier number's noun.
    if not grounds.schema.is_game:  # A synonym does not outweigh another column's own header.
        before = [x for x in before if x.key in column.words]
    if not speaks_of(column, [*before[-3:], following[0]]):
        raise FaultError(f"the quote counts {noun}, which {column.key!r} does not")


def _require_percentage(column: Column, number: Number, grounds: Grounds) -> None:
    """In a game, "40 percent" is no count of shots, and "12 of 25" is no percentage."""
    if not isinstance(source := grounds.schema.source, Cast):
        return
    percentages = [x for x in grounds.sentence.numbers if x.unit and x.unit.dimension == "share"]
    if any(column.key == attempts.percent for attempts in source.vocabulary.attempts.values()):
        if not percentages:
            raise FaultError("the sentence gives no percentage")
    elif number in percentages:
        raise FaultError(f"{column.key!r} is no percentage")


def _require_owner(figure: Measure, quote: Span, grounds: Grounds) -> None:
    """A quote that names one player does not give the figure of another."""
    mentions = [x for x in grounds.sentence.mentions if words.overlap(x.span, quote)]
    for name in names_in(figure, grounds):
        quoted = {
            label
            for x in mentions
            if x.is_whole or grounds.schema.is_game
            for label in x.of(name.group)
        }
        is_a_side = grounds.schema.is_game and name.group == TEAMS
        if quoted and name.label not in quoted and not is_a_side:
            raise FaultError(f"the quote names {min(quoted)!r}, and not {name.label!r}")
