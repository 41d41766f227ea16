"""Reads who led a team, a group of it or the whole game in some measure."""

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.games.discourse import Discourse
from d2t_jax.checking.patterns.games.owners import Owner
from d2t_jax.checking.patterns.games.phrases import Phrase
from d2t_jax.checking.patterns.games.predicate import Predicate, Span
from d2t_jax.checking.statements import Across, Arithmetic, Filter, Measure
from d2t_jax.data.games.game import Team
from d2t_jax.facts.game_facts import WHOLE_GAME

_PLACES = {"second": 2, "third": 3}


def say_team(own: Predicate, span: Span, owner: Owner, team: Team) -> None:
    """States that some players are of a team."""
    own.say(
        span,
        Owner(owner.players).measure("team"),
        team.label,
        quantifier="all" if len(owner.players) > 1 else None,
        is_ambiguous=owner.is_guessed,
    )


def _among(own: Predicate, owner: Owner, scope: str) -> tuple[Filter, ...]:
    """Returns the filters for the whole game, a group of a player's team, or with "" that team."""
    if scope == WHOLE_GAME:
        return ()
    team = Filter("team", own.team(owner).label)
    return (team, Filter(scope, "yes")) if scope else (team,)


def _ranking(own: Predicate, owner: Owner, measure: str, scope: str = "") -> Measure:
    return Measure("max", measure, _among(own, owner, scope), by="name", table="players")


def _say_highest(own: Predicate, span: Span, owner: Owner, measure: str, scope: str) -> None:
    """States that a player had the most of something, or that several were the first few."""
    if not owner.are_players:
        raise UnreadError
    ranking = _ranking(own, owner, measure, scope)
    if len(owner.players) == 1:
        own.say(span, Across("top", ranking), owner.labels[0], is_ambiguous=owner.is_guessed)
        return
    for label in owner.labels:
        own.say(span, Across("rank", ranking, label), len(owner.players), relation="<=")


def _group_in(own: Predicate, words: str) -> str:
    """Returns the group of players that some words name, or else ""."""
    groups = own.vocabulary.groups
    return next((key for key in groups if own.vocabulary.fits(groups[key], words)), "")


def say_high(own: Predicate, phrase: Phrase, owner: Owner, measure: str) -> None:
    """Takes and states a figure's "team-high", "game-high" or "bench-leading"."""
    own.taken.add(phrase)
    among = phrase.match("high")["scope"]
    scope = WHOLE_GAME if among == "game" else _group_in(own, among)
    _say_highest(own, phrase.span, owner, measure, scope)


def read_leader(own: Predicate, discourse: Discourse) -> None:
    """Reads "led the Herons with 34 points", "were led by Quill" and "was next with 19"."""
    if not own.is_about_players or not (verb := own.take("led", "led_by", "placed", "next")):
        return
    if own.period:
        raise UnreadError(own.period.phrase.text)
    owner, measure = own.owner(), _measure(own)
    if verb.is_a("led_by") and not (own.helper and verb.first_word in ("was", "were")):
        own.is_ambiguous = True  # "A unit led by Quill" and "led by his shooting" name no ranking.
    if verb.is_a("placed", "next"):
        _say_place(own, verb, measure, discourse.previous)
        return
    scope = _take_scope(own, verb)
    _say_highest(own, verb.span, owner, measure, scope)
    # "Scored 17 off the bench to lead the Herons" may mean their bench.
    names_a_group = own.vocabulary.pattern(" {group} ").search(own.words.text)
    if not scope and own.opener.endswith("to") and names_a_group:
        own.doubt_last()


def _say_place(own: Predicate, verb: Phrase, measure: str, previous: Owner | None) -> None:
    """States "was second on the team", or that he "was next" after the `previous` player."""
    owner = own.owner()
    ranking = _ranking(own, owner, measure)
    rank = Across("rank", ranking, owner.labels[0])
    if len(owner.players) > 1:
        raise UnreadError(verb.text)
    if verb.is_a("placed"):
        place = _PLACES[verb.match("placed")["place"]]
        own.say(verb.span, rank, place, is_ambiguous=owner.is_guessed)
    elif previous and previous.players != owner.players and own.team(previous) == own.team():
        gap = Arithmetic("gap", rank, Across("rank", ranking, previous.labels[0]))
        own.say(verb.span, gap, 1, relation="<=", is_ambiguous=True)
    else:
        raise UnreadError(verb.text)


def _take_scope(own: Predicate, verb: Phrase) -> str:
    """Takes the words that say whom someone led, and returns that as `_among` needs it."""
    owner, among, scope = own.owner(), own.after(verb), ""
    if isinstance(among.entity, Team):
        own.taken.add(among)
        say_team(own, among.span, owner, among.entity)
        among = own.after(among)
        if among.is_a("owns"):
            among = own.after(among)
    if own.helper and verb.is_a("led_by"):
        scope = own.helper.group
        if own.helper.teams and own.names[0].entity:
            say_team(own, own.names[0].span, owner, own.helper.teams[0])
    if among.is_a("group", "everyone", "they"):
        own.taken.add(among)
    if among.is_a("everyone") or "game" in verb.text:
        return WHOLE_GAME
    return among.key("group") if among.is_a("group") else scope


def _measure(own: Predicate) -> str:
    """Returns what someone led in: what the words name, or else what his figures are of."""
    ranked = own.vocabulary.ranked
    if topic := own.take("topic"):
        return topic.key("topic")
    if ranked and (not own.measures or ranked in own.measures):
        return ranked
    if not own.measures:
        raise UnreadError
    if not ranked:  # In such a sport, one may lead without having the most.
        own.is_ambiguous = True
    return own.measures[0]


def read_only_other(own: Predicate, discourse: Discourse) -> None:
    """Reads "was the only other starter in double figures": the text has named all the rest."""
    if not (phrase := own.take("only_other")):
        return
    owner, match = own.owner(), phrase.match("only_other")
    if not owner.are_players or not discourse.mentioned - {*owner.labels}:
        raise UnreadError(phrase.text)
    is_guessed = owner.is_guessed
    scope = _group_in(own, match["who"]) or _group_in(own, f"{match['who']}s")
    if match["team"]:
        say_team(own, match.span("team"), owner, own.team_in(match, "team"))
    flags = {"feat": phrase.key("only_other")} | ({"who": scope} if scope else {})
    for group, flag in flags.items():
        figure = owner.measure(flag)
        own.say(match.span(group), figure, "yes", quantifier="all", is_ambiguous=is_guessed)
    unnamed = Filter("name", tuple(sorted({*discourse.mentioned, *owner.labels})), "!=")
    where = (*_among(own, owner, scope), Filter(flags["feat"], "yes"), unnamed)
    others = Measure("count", where=where, table="players")
    own.say(match.span("only"), others, 0, is_ambiguous=is_guessed)
