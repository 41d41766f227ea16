"""Reads who led a team, a group of it or the whole game in some measure."""

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.games.owners import Owner
from d2t_jax.checking.patterns.games.predicate import Predicate, Span
from d2t_jax.checking.statements import Across, Arithmetic, Filter, Measure
from d2t_jax.corpora.game import Team


def _ranking(own: Predicate, owner: Owner, measure: str, is_of_game: bool, group: str) -> Measure:
    where = [] if is_of_game else [Filter("team", own.team(owner).label)]
    if group:
        where.append(Filter(group, "yes"))
    return Measure("max", measure, tuple(where), by="name", table="players")


def say_highest(
    own: Predicate, span: Span, owner: Owner, measure: str, is_of_game: bool, group: str = ""
) -> None:
    """States that a player had the most of something, or that several were the first few."""
    if not owner.are_players:
        raise UnreadError
    ranking = _ranking(own, owner, measure, is_of_game, group)
    if len(owner.players) == 1:
        own.say(span, Across("top", ranking), owner.labels[0], is_ambiguous=owner.is_guessed)
        return
    for label in owner.labels:
        own.say(span, Across("rank", ranking, label), len(owner.players), relation="<=")


def read_leader(own: Predicate, previous: Owner | None) -> None:
    """Reads "led the Herons with 34 points", "were led by Quill" and "was next with 19".

    `previous` is the player whom the text spoke of before this one.
    """
    if not (own.subject and own.subject.are_players):
        return
    if not (verb := own.take("led", "led_by", "placed", "next")):
        return
    owner, measure = own.subject, _measure(own)
    if own.period:
        raise UnreadError(own.period.phrase.text)
    if verb.is_a("placed", "next"):
        ranking = _ranking(own, owner, measure, False, "")
        rank = Across("rank", ranking, owner.labels[0])
        if verb.is_a("placed"):
            own.say(verb.span, rank, 2 if verb.match("placed")["place"] == "second" else 3)
        elif previous and previous.players != owner.players:
            gap = Arithmetic("gap", rank, Across("rank", ranking, previous.labels[0]))
            own.say(verb.span, gap, 1, relation="<=")
        else:
            raise UnreadError(verb.text)
        return
    among = own.near(verb, 1)
    if among.is_a("team"):
        say_team(own, among.span, owner, among.entity)
        among = own.near(among, 2) if own.near(among, 1).is_a("owns") else own.near(among, 1)
    if own.helper and verb.is_a("led_by") and own.helper.teams and own.names[0].entity:
        say_team(own, own.names[0].span, owner, own.helper.teams[0])
    group = own.helper.group if own.helper and verb.is_a("led_by") else ""
    if among.is_a("group"):
        group = among.readings["group"][0].key
    if among.is_a("group", "everyone", "they"):
        own.taken.add(among)
    own.taken.update(x for x in [own.near(verb, 1)] if x.is_a("team"))
    is_of_game = among.is_a("everyone") or "game" in verb.text
    say_highest(own, verb.span, owner, measure, is_of_game, group)
    if (
        not group
        and own.opener.endswith("to")
        and own.cast.vocabulary.pattern(" {group} ").search(own.words.text)
    ):
        # "Scored 17 off the bench to lead the Spurs" may mean their bench.
        own.said[-1] = own.said[-1]._replace(is_ambiguous=True)


def _measure(own: Predicate) -> str:
    """Returns what someone led in: what the words name, or else what his figures are of."""
    vocabulary = own.cast.vocabulary
    if topic := own.take("topic"):
        return topic.readings["topic"][0].key
    if vocabulary.ranked and (not own.measures or vocabulary.ranked in own.measures):
        return vocabulary.ranked
    if not own.measures:
        raise UnreadError
    own.is_ambiguous |= not vocabulary.ranked  # In such a sport, one may lead without the most.
    return own.measures[0]


def say_team(own: Predicate, span: Span, owner: Owner, team: object) -> None:
    """States that some players are of a team."""
    assert isinstance(team, Team)
    quantifier = "all" if len(owner.players) > 1 else None
    players = Owner(owner.players).measure("team")
    own.say(span, players, team.label, quantifier=quantifier, is_ambiguous=owner.is_guessed)
