"""Works out what a number counts: by its noun, by its verb, or by the figure before it."""

from collections.abc import Sequence

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.games.amounts import lead_in
from d2t_jax.checking.patterns.games.attempts import take_kind
from d2t_jax.checking.patterns.games.owners import Owner
from d2t_jax.checking.patterns.games.phrases import Phrase
from d2t_jax.checking.patterns.games.predicate import Predicate

UNKNOWN = ""  # Stands for the measure of a figure that was not read.
_ADDS = ("of", "in", "on", "to", "for", "along", "as", "plus", "too", "himself")


def measure_of(own: Predicate, phrase: Phrase, owner: Owner, earlier: Sequence[str]) -> str:
    """Returns a number's measure. `earlier` has the measures of the predicate before."""
    verb = lead_in(own, phrase)
    noun = phrase.match("count")["noun"] if phrase.is_a("count") else ""
    options: Sequence[str] = own.vocabulary.counted_in(noun) if noun else ()
    if verb.is_a("does", "hint"):
        own.taken.add(verb)
        if not noun or own.vocabulary.fits("{verb_object}", noun):
            options = [x.key for kind in ("does", "hint") for x in verb.readings.get(kind, ())]
        # A team that "walked eight" may have drawn those walks or issued them.
        has_two_senses = len(verb.readings.get("does", ())) > 1
        if owner.is_team and has_two_senses and not own.has("{never_in_role}"):
            own.is_ambiguous = True
    if not noun and own.after(phrase).is_a("kind") and own.has("{makes}"):
        return take_kind(own, phrase).made
    if own.vocabulary.fits("{attempt_noun}", noun):  # As in "made four threes on nine attempts".
        kinds = own.vocabulary.attempts.values()
        options = [x.tried for x in kinds if x.made in own.measures[-1:]] or options
    if options:
        return _made_or_tried(own, in_role(own, options, owner, noun))
    if not _stands_alone(own, phrase):
        raise UnreadError(phrase.text)
    measure = _by_other_words(own, verb, owner, earlier) or _by_default(own, owner, earlier)
    if not measure or verb.text in ("is", "was", "were"):
        raise UnreadError(phrase.text)
    return measure


def _made_or_tried(own: Predicate, measure: str) -> str:
    """Lets the verb decide, as in "took four threes" and "made nine shots"."""
    for kind in own.vocabulary.attempts.values():
        is_tried, is_made = own.has("{attempts}"), own.has("{makes}")
        if measure == kind.made and is_tried and not is_made:
            return kind.tried
        if measure == kind.tried and is_made and not own.measures:
            return kind.made
    return measure


def _stands_alone(own: Predicate, phrase: Phrase) -> bool:
    """Returns whether a number is bare, unlike those of "one night" and "with two on"."""
    following = own.after(phrase)
    if not phrase.text.isdecimal() or own.holds("event"):
        return False
    if following.is_a("period"):
        return True
    if following.is_a("link", "hedge"):
        beyond = own.after(following)
        return beyond.text not in ("", ".") and not beyond.is_a("link", "period", "comma")
    if following.is_a("light"):
        return following.first_word in _ADDS
    return not following.is_a("detail", "count", "number")


def _by_other_words(own: Predicate, verb: Phrase, owner: Owner, earlier: Sequence[str]) -> str:
    """Returns the measure that the rest of a predicate gives a bare number, or else ""."""
    if own.measures and verb.is_a("owns"):  # As in "had 18 turnovers to the Foxes' 13".
        if len(set(own.measures)) > 1:
            own.is_ambiguous = True
        return own.measures[-1]
    if own.measures:  # As in "Quill had 15 points and 8 rebounds, and Vane 11 and 9".
        count = len(own.measures)
        if own.measures != list(earlier[:count]) or len(earlier) <= count:
            raise UnreadError
        return earlier[count]
    if topic := next(own.free("topic"), None):  # As in "led the team in rebounding with 16".
        return topic.key("topic")
    for key, measure in own.vocabulary.measures.items():
        words = "|".join(filter(None, [measure.verbs, measure.hints]))
        if words and own.has(words):
            return in_role(own, [key], owner, "")
    return ""


def _by_default(own: Predicate, owner: Owner, earlier: Sequence[str]) -> str:
    """Returns the measure of "Quill added 12": the sport's main one, or that of the last figure."""
    vocabulary = own.vocabulary
    main = vocabulary.ranked or (vocabulary.score if owner.is_team else "")
    is_made = own.has("{makes}")
    if is_made and not {*earlier} <= {x.made for x in vocabulary.attempts.values()}:
        return ""
    has_context = bool(own.period or earlier) or owner.are_players
    follows_main = not earlier or main in earlier or own.opener.endswith("way to")
    if main and has_context and follows_main and not is_made:
        if len(set(earlier)) > 1 and own.has("including"):
            own.is_ambiguous = True
        return main
    is_new_subject = bool(own.names) or own.has("including")
    return earlier[0] if len(set(earlier)) == 1 and is_new_subject else ""


def in_role(own: Predicate, options: Sequence[str], owner: Owner, noun: str) -> str:
    """Chooses between measures with one name, such as a batter's hits and a pitcher's."""
    measures = own.vocabulary.measures
    roles = {own.cast.roles.get(label, "") for label in owner.labels}
    is_allowed = own.holds("allows")
    is_own_deed = own.vocabulary.fits("{made_out_of_role}", noun) and own.has("{out_of_role}")
    if (is_own_deed or own.has("{never_in_role}")) and not is_allowed:
        roles = {""}
    if len(roles) > 1:
        raise UnreadError
    role = roles.pop()
    fitting = [x for x in options if measures[x].of == role]
    fitting = fitting or [x for x in options if not measures[x].of]
    if not fitting or (is_allowed and owner.are_players and not measures[fitting[0]].of):
        raise UnreadError
    return fitting[0]
