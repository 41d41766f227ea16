"""Reads made and tried attempts, such as "7-of-9 from the line", and percentages."""

from collections.abc import Sequence

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.games.amounts import Amounts
from d2t_jax.checking.patterns.games.owners import Owner
from d2t_jax.checking.patterns.games.phrases import Phrase
from d2t_jax.checking.patterns.games.predicate import Predicate
from d2t_jax.checking.statements import Arithmetic, Figure
from d2t_jax.facts.game_vocabulary import Attempts


def take_kind(own: Predicate, figure: Phrase) -> Attempts:
    """Takes the words after a figure that name a kind of attempt. By default it is the plainest."""
    kinds = own.vocabulary.attempts
    words = _words_of_kind(own, figure)
    own.taken.update(words)
    named = {phrase.key("kind") for phrase in words if phrase.is_a("kind")}
    special = [key for key in list(kinds)[:-1] if key in named]
    if not kinds or len(special) > 1:
        raise UnreadError
    return kinds[special[0] if special else list(kinds)[-1]]


def _words_of_kind(own: Predicate, figure: Phrase) -> list[Phrase]:
    words, phrase = [], own.after(figure)
    while phrase.is_a("kind", "tries"):
        words.append(phrase)
        phrase = own.after(phrase)
    return words


def read_attempts(amounts: Amounts, phrase: Phrase) -> None:
    """Reads "made 7 of 9 free throws", "missed 9 of his 21 shots" and "hit all five"."""
    own = amounts.predicate
    words = _words_of_kind(own, phrase)
    is_plain_pair = phrase.is_a("pair") and phrase.match("pair")["link"] in ("-", "to")
    if not words and not own.has("{went}" if is_plain_pair else "{made}"):
        raise UnreadError(phrase.text)
    if not own.after(phrase).is_a("kind") and _may_be_another_kind(own, phrase, words):
        own.is_ambiguous = True
    kind = take_kind(own, phrase)
    owner = amounts.owner(phrase, words[-1] if words else phrase)
    match = phrase.match("all" if phrase.is_a("all") else "pair")
    first: Figure = owner.measure(kind.made, own.use_period())
    if own.take("missed"):
        first = Arithmetic("difference", _tried(own, owner, kind), first)
        own.say(match.span("first"), first, match["first"], is_ambiguous=owner.is_guessed)
        own.totals.append(kind.made)
    else:
        amounts.say(phrase, match.span("first"), owner, kind.made, match["first"])
    if not phrase.is_a("all"):
        amounts.say(phrase, match.span("second"), owner, kind.tried, match["second"])
    elif len(owner.labels) == 1:
        tried = _tried(own, owner, kind)
        own.say(match.span("all"), first, other=tried, is_ambiguous=owner.is_guessed)
    else:
        raise UnreadError(phrase.text)


def _tried(own: Predicate, owner: Owner, kind: Attempts) -> Figure:
    return owner.measure(kind.tried, own.use_period())


def _may_be_another_kind(own: Predicate, phrase: Phrase, words: Sequence[Phrase]) -> bool:
    """Returns whether attempts that name no kind may not be the plainest."""
    if any(word.is_a("kind") for word in words):
        return False
    if not words and not own.owner().are_players:
        return True
    special = {key: kind.words for key, kind in list(own.vocabulary.attempts.items())[:-1]}
    return any(own.vocabulary.named(special, own.words.text, 0, phrase.start))


def is_a_percentage(own: Predicate, phrase: Phrase) -> bool:
    """Returns whether a figure is one, as both are in "45 percent overall and 38 from deep"."""
    if phrase.is_a("percent"):
        return True
    percents = {kind.percent for kind in own.vocabulary.attempts.values()}
    is_bare = phrase.is_a("number") and own.after(phrase).is_a("kind")
    return is_bare and not percents.isdisjoint(own.measures)


def read_percentage(amounts: Amounts, phrase: Phrase, earlier: Sequence[str]) -> None:
    """Reads a percentage. Without a kind of its own, it has that of the figure before it."""
    own = amounts.predicate
    match = phrase.match("percent" if phrase.is_a("percent") else "number")
    kinds, before = own.vocabulary.attempts.values(), own.measures or earlier
    known = {x.percent for x in kinds if x.percent in before}
    words = _words_of_kind(own, phrase)
    made = [x.percent for x in kinds if {x.made, x.tried} & {*own.measures[-1:]}]
    if made and not any(word.is_a("kind") for word in words):  # As in "9 threes on 28 percent".
        own.taken.update(words)
        own.is_ambiguous = own.is_ambiguous or bool(words)
        measure = made[0]
    elif words:
        measure = take_kind(own, phrase).percent
    elif len(known) == 1:
        measure = known.pop()
    elif not known and own.has("{shoots}"):
        measure = take_kind(own, phrase).percent
    else:
        measure = ""
    if not measure:
        raise UnreadError(phrase.text)
    amounts.say(phrase, match.span("number"), amounts.owner(phrase), measure, match["number"])
