"""Reads the figures of a player or a team, such as "had 34 points and a pair of steals"."""

from collections.abc import Sequence

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.games import attempts
from d2t_jax.checking.patterns.games.amounts import FIGURES, Amounts
from d2t_jax.checking.patterns.games.counted import in_role, measure_of
from d2t_jax.checking.patterns.games.discourse import Discourse
from d2t_jax.checking.patterns.games.leaders import say_team
from d2t_jax.checking.patterns.games.owners import Owner
from d2t_jax.checking.patterns.games.phrases import Phrase
from d2t_jax.checking.patterns.games.predicate import Predicate

_NUMBERS = {"no": 0, "none": 0, "a": 1, "an": 1, "once": 1, "twice": 2, "pair": 2, "couple": 2}


def read_counts(own: Predicate, discourse: Discourse, earlier: Sequence[str]) -> None:
    """Reads a predicate's figures. `earlier` has the measures of the predicate before it."""
    amounts = Amounts(own, discourse)
    if own.take("respectively"):
        _respectively(amounts, earlier)
    for phrase in own.free(*FIGURES):
        own.taken.add(phrase)
        if phrase.is_a("share"):
            _share(amounts, phrase)
        elif phrase.is_a("pair", "all"):
            attempts.read_attempts(amounts, phrase)
        elif attempts.is_a_percentage(own, phrase):
            attempts.read_percentage(amounts, phrase, earlier)
        else:
            _count(amounts, phrase, earlier)


def _count(amounts: Amounts, phrase: Phrase, earlier: Sequence[str]) -> None:
    own = amounts.predicate
    match = phrase.match("count" if phrase.is_a("count") else "number")
    adjectives = (match.groupdict().get("adjectives") or "").split()
    if "more" in adjectives:  # Others came before these, perhaps in the same period.
        own.is_ambiguous = True
    if ("more" in adjectives and not own.period) or _counts_a_part(own, phrase):
        raise UnreadError(phrase.text)
    owner = amounts.owner(phrase)
    if own.before(phrase).is_a("missed") or ("combined" in adjectives and _is_one_player(owner)):
        raise UnreadError(phrase.text)
    measure = measure_of(own, phrase, owner, earlier)
    word = match["number"].removeprefix("a ").removesuffix(" of")
    start = own.words.text.index(word, match.start("number"))
    # "A steal" closes a list of exact counts, and alone it means one or more.
    is_open = word in ("a", "an") and sum(x.is_a(*FIGURES) for x in own.phrases) == 1
    amounts.say(
        phrase,
        (start, start + len(word)),
        owner,
        measure,
        _NUMBERS.get(word, word),
        ">=" if is_open else "=",
        is_combined="combined" in adjectives,
    )


def _counts_a_part(own: Predicate, phrase: Phrase) -> bool:
    """Returns whether the words beside a count confine it in a way that no table has.

    They do in "struck out Vane on three pitches", "had two hits off Vane" and "drove in two in a
    five-run seventh".
    """
    if own.holds("event") and own.before(phrase).text == "on":
        return True
    following = own.after(phrase)
    if following.is_a("detail") and not following.is_a("period"):
        return True
    idioms = (x.readings["idiom"][0].key for x in own.phrases if x.is_a("idiom"))
    if any(idiom.who == "either" for idiom in idioms):
        return True
    # "Scored 25 after the first quarter" is not the score at that break, as "had 25" would be.
    is_after_a_break = own.period is not None and own.period.is_break
    return is_after_a_break and own.holds("does") and own.has("after")


def _is_one_player(owner: Owner) -> bool:
    return owner.are_players and len(owner.players) == 1


def _share(amounts: Amounts, phrase: Phrase) -> None:
    """Reads "had two of the Pike's nine hits"."""
    own, match = amounts.predicate, phrase.match("share")
    owner = amounts.owner(phrase)
    if not (owner.are_players or owner.group) or own.holds("allows") or own.period:
        raise UnreadError(phrase.text)
    team = Owner(teams=(own.team(owner),), is_guessed=owner.is_guessed)
    measure = in_role(own, own.vocabulary.counted_in(match["noun"]), team, match["noun"])
    amounts.say(phrase, match.span("part"), owner, measure, match["part"])
    if match["team"] and owner.are_players:
        say_team(own, match.span("team"), owner, own.team_in(match, "team"))
    elif match["team"] and own.team_in(match, "team") != own.team(owner):
        raise UnreadError(phrase.text)
    whole = team.measure(measure)
    own.say(match.span("whole"), whole, match["whole"], is_ambiguous=team.is_guessed)


def _respectively(amounts: Amounts, earlier: Sequence[str]) -> None:
    """Reads "A and B had 34 and 19 points, respectively"."""
    own = amounts.predicate
    phrases, players = list(own.free("count", "number")), own.owner().players
    if len(players) < 2 or len(phrases) != len(players):
        raise UnreadError("respectively")
    if any(x.is_a("count") for x in phrases[:-1]):
        raise UnreadError("respectively")
    owners = [Owner((player,)) for player in players]
    named = phrases[-1] if phrases[-1].is_a("count") else phrases[0]
    measure = measure_of(own, named, owners[0], earlier)
    own.taken.update([*phrases, *own.free("does")])
    for phrase, owner in zip(phrases, owners, strict=True):
        match = phrase.match("count" if phrase.is_a("count") else "number")
        amounts.say(phrase, match.span("number"), owner, measure, match["number"])
