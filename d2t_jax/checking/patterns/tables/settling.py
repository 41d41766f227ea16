"""Settles what a phrase means where its neighbours decide that, as for "only", "a" and "from"."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from d2t_jax.checking.patterns.tables.lexicon import Lexicon
from d2t_jax.checking.patterns.tables.nouns import is_a_noun
from d2t_jax.checking.patterns.tables.phrase import (
    ARTICLES,
    CHANGES,
    MARKS,
    NOUNS,
    NOWHERE,
    SETS,
    SUPERLATIVES,
    WORDS,
    Phrase,
)
from d2t_jax.facts import english


class _Place(NamedTuple):
    """A phrase in its sentence."""

    phrase: Phrase
    earlier: Sequence[Phrase]
    later: Sequence[Phrase]
    lexicon: Lexicon

    @property
    def before(self) -> Phrase:
        return self.earlier[-1] if self.earlier else NOWHERE

    @property
    def after(self) -> Phrase:
        return self.later[0] if self.later else NOWHERE

    @property
    def next_content(self) -> Phrase:
        """The next phrase that is no article."""
        return next((x for x in self.later if x.word not in ARTICLES), NOWHERE)

    @property
    def follows_a_number(self) -> bool:
        """Whether it stands after "5" or "5 units"."""
        for phrase in reversed(self.earlier[-3:]):
            if phrase.kind != "header" or phrase.is_verb:
                return phrase.kind == "number"
        return False

    def has(self, *kinds: str) -> bool:
        return any(x.kind in kinds for x in (*self.earlier, *self.later))


def _only(place: _Place) -> None:
    """In "only 12" the word is a comment, and in "only Dune" it is a claim."""
    if place.phrase.kind == "only" and place.after.kind in ("number", "ordinal", "times"):
        place.phrase.kind = "harmless"


def _still(place: _Place) -> None:
    """The word "remains" claims an earlier figure too, where the table has one."""
    if place.phrase.kind == "still" and not place.lexicon.outline.time:
        place.phrase.kind = "verb"


def _falling_rain(place: _Place) -> None:
    """In "20 mm of rain fell on Monday", nothing went down."""
    is_rain = any(x.word in ("rain", "snow") for x in place.earlier[-3:])
    is_unmeasured = place.after.kind in ("in", "", *MARKS)
    if place.phrase.word in ("fell", "falls", "falling") and is_rain and is_unmeasured:
        place.phrase.kind = "verb"


def _reaching(place: _Place) -> None:
    """In "dropped below zero" and "won 500 votes", the verb only leads to a figure."""
    phrase, after = place.phrase, place.after
    is_a_bound = after.kind == "number" and after.word.split()[0] in ("below", "above")
    if phrase.kind in ("rise", "fall") and is_a_bound:
        phrase.kind = "verb"
    is_sized = after.kind in ("number", "more", "less") or place.next_content.kind in SUPERLATIVES
    is_measured = is_sized and any(x.kind == "header" for x in place.later[1:4])
    if phrase.kind == "unknown" and phrase.word in SETS["gains"] and is_measured:
        phrase.kind = "verb"


def _over_a_period(place: _Place) -> None:
    """Reads "over the period" and "three sources over four years"."""
    phrase = place.phrase
    if phrase.word == "over" and place.after.word in ("the", "all", "those", "these"):
        phrase.kind = "in"
    is_a_length = place.after.kind == "period" or bool(place.after.fields("date"))
    is_a_span = is_a_length and place.before.kind not in ("in", "verb")
    if phrase.is_count and phrase.word.startswith("over ") and is_a_span:
        phrase.relation = "="


def _needing(place: _Place) -> None:
    """A row that "needs a follow-up" has a yes, but one that "needs 10 doctors" lacks them."""
    has_a_flag = any(x.fields("flag") for x in (*place.earlier, *place.later))
    if place.phrase.word in SETS["needing"] and has_a_flag:
        if place.phrase.kind == "header":
            place.phrase.plain_kind = "verb"
        else:
            place.phrase.kind = "verb"


def _points(place: _Place) -> None:
    """In "27 points higher", the points are those of whatever is compared."""
    phrase = place.phrase
    if phrase.kind == "unknown" and phrase.word == "points" and place.before.kind == "number":
        fields = place.lexicon.outline.of_kind("number")
        if any(x.is_percent or "score" in x.words for x in fields):
            phrase.kind = "things"


def _before_and_after(place: _Place) -> None:
    """Reads "opened before Alder", and "rose to 70 before falling to 60"."""
    phrase = place.phrase
    if phrase.kind == "before" and place.after.kind in ("rise", "fall"):
        phrase.kind = "joint"
    is_before_a_name = place.next_content.kind == "name" and not place.next_content.is_time
    if phrase.kind in ("before", "after") and is_before_a_name and place.before.fields("date"):
        phrase.senses = dict.fromkeys(place.before.fields("date"), 1)
        phrase.kind = "trailed" if phrase.kind == "before" else "outdid"


def _both(place: _Place) -> None:
    """In "both road bikes" the word means all of them, unless it opens a list."""
    is_before_a_noun = any(map(is_a_noun, place.later[:2]))
    if place.phrase.kind == "both" and is_before_a_noun and not place.has("and"):
        place.phrase.kind = "all"


def _then(place: _Place) -> None:
    """In "and then fell" the word gives an order of events. Elsewhere it is another time."""
    if place.phrase.word == "then" and place.after.kind in (*CHANGES, "name", "date"):
        place.phrase.kind = "harmless"


def _these(place: _Place) -> None:
    """In "the first of these", the last word points back as a pronoun does."""
    phrase = place.phrase
    is_alone = place.after.kind not in (*NOUNS, "header", "name", "number", "with", "not")
    if phrase.word in ("these", "those") and place.before.word.endswith("of") and is_alone:
        phrase.kind = "pronoun"


def _header_endings(place: _Place) -> None:
    """In "the occupancy rate", the last word only rounds off a header of percentages."""
    phrase = place.phrase
    percents = [x for x in place.before.fields("number") if x.is_percent]
    if phrase.word in ("rate", "rates") and percents and phrase.headers.keys().isdisjoint(percents):
        phrase.kind, phrase.headers = "harmless", {}


def _rates(place: _Place) -> None:
    """Reads "$90 a night", "$9 each" and "21 times"."""
    phrase = place.phrase
    if not place.follows_a_number:
        return
    is_before_a_noun = place.after.kind in (*NOUNS, "header") and not place.after.is_verb
    is_a_state = bool(place.after.sign or place.after.fields("flag"))
    if phrase.word in ("a", "an") and is_before_a_noun and not is_a_state:
        phrase.kind = "per"
    elif phrase.word == "each" and not is_before_a_noun:
        phrase.kind = "apiece"
    elif phrase.word == "times" and place.before.is_count:
        phrase.kind, phrase.headers = "things", {}


def _from_and_to(place: _Place) -> None:
    """Reads "42 points from 13 wins" and "7,310 votes to Roe's 4,880"."""
    phrase = place.phrase
    if place.has(*CHANGES, "range"):
        return
    is_after_a_sum = [x.kind for x in place.earlier[-3:]] == ["number", "in", "header"]
    is_after_a_figure = place.follows_a_number or is_after_a_sum
    is_between_numbers = is_after_a_figure and "number" in (x.kind for x in place.later[:2])
    if phrase.kind == "from" and is_between_numbers and not place.has("to"):
        phrase.kind = "with"
    is_before_a_rival = place.next_content.kind == "name" and place.next_content.is_possessive
    if phrase.word == "to" and place.follows_a_number and is_before_a_rival:
        phrase.kind = "contrast"
    elif phrase.word == "to" and _is_an_infinitive(place.after):
        phrase.kind = "harmless"  # As in "the only one to make a loss".


def _is_an_infinitive(phrase: Phrase) -> bool:
    is_a_bound = phrase.kind == "number" and phrase.word.startswith("exceed")
    return phrase.is_verb or bool(phrase.sign) or is_a_bound or bool(phrase.fields("flag"))


def _but(place: _Place) -> None:
    """In "every product but Twine", the word makes an exception."""
    is_after_all = any(x.kind in ("all", "none") for x in place.earlier[-2:])
    is_before_a_value = place.next_content.kind in ("name", "date") or place.after.is_count
    if place.phrase.word == "but" and is_after_all and is_before_a_value:
        place.phrase.kind = "except"


def _or(place: _Place) -> None:
    """In "152 birds, or 44%", the word only restates."""
    if place.phrase.kind == "or" and place.before.kind in MARKS and place.after.kind == "number":
        place.phrase.kind = "joint"


def _most(place: _Place) -> None:
    """Both "most hotels" and "the majority of sales" are more than half of them."""
    phrase = place.phrase
    opens = place.before.kind in ("", "joint", "and", *MARKS)
    is_before_a_noun = place.after.kind in (*NOUNS, "header", "name")
    is_most_of = place.after.kind == "of" and place.before.word != "the"
    is_most = phrase.word == "most" and (is_most_of or (opens and is_before_a_noun))
    if is_most or phrase.word == "majority":
        phrase.kind, phrase.value, phrase.relation = "number", "1/2", ">"


def _any(place: _Place) -> None:
    """Reads "the most of any shop" and "did not have any returns"."""
    if place.phrase.word == "any":
        if place.before.kind == "than":
            place.phrase.kind = "anyone"
        elif any(x.kind in (*SUPERLATIVES, "not", "none") for x in place.earlier):
            place.phrase.kind = "harmless"


def _grain(place: _Place) -> None:
    """The word "daily" says nothing new of a table that has a row for each day."""
    phrase, time = place.phrase, place.lexicon.outline.time
    if phrase.kind not in ("unknown", "header") or phrase.fields("number"):
        return
    if grain := WORDS["grains"].get(phrase.word):
        is_annual = grain == "year" and (time is None or time.is_period)
        if is_annual or (time and grain in (time.grain, *time.words)):
            phrase.kind, phrase.headers = "harmless", {}
        else:
            phrase.kind, phrase.value = "grain", grain


def _growth(place: _Place) -> None:
    """Where a column gives each row's change, "shrank" is a word for that column."""
    phrase, lexicon = place.phrase, place.lexicon
    if phrase.kind not in ("rise", "fall") or lexicon.outline.time or place.has("from", "to"):
        return
    words = [x for x in (*place.earlier, *place.later) if x.kind == "header" and not x.is_spare]
    figures = [x for x in words if x.fields("number") and not x.fields("text") and not x.sign]
    changes = lexicon.having("changes")
    named = {x: own for x, own in changes.items() if any(x in word.headers for word in figures)}
    if not named:
        # A bare "growth" is that of the sales, unless those have a column for each year.
        bare = {x: own for x, own in changes.items() if len(set(x.words) - SETS["mild"]) == 1}
        nearby = [x for x in figures if x.distance_to(phrase) < 3]
        are_sales = all(x.word in SETS["sales"] and len(x.headers) == 1 for x in nearby)
        named = bare if are_sales else {}
        for word in nearby if named else ():
            word.kind, word.headers = "harmless", {}
    if named:
        phrase.sign = 1 if phrase.kind == "rise" else -1
        phrase.kind, phrase.headers = "header", named


def _plain_superlative(place: _Place) -> None:
    """In "the maximum temperature was 5 on Monday", the superlative is a header's word."""
    phrase = place.phrase
    if phrase.kind in ("highest", "lowest") and phrase.word in SETS["header_superlatives"]:
        is_own = any(phrase.word in field.words for field in phrase.headers)
        if is_own and not phrase.headers.keys().isdisjoint(place.after.headers):
            phrase.kind = "header"


def _nouns(place: _Place) -> None:
    """After "the", "books" is no verb, and "range" may be just the products."""
    phrase = place.phrase
    before_a_noun = (*ARTICLES, "all", "of", "most", "fewest", "more", "fewer", "many")
    is_a_noun = place.before.word in before_a_noun or place.before.is_count
    if phrase.is_verb and phrase.word in SETS["verbs_and_nouns"] and is_a_noun:
        phrase.plain_kind = "things"
        if phrase.kind != "header":
            phrase.kind = "things"
    is_a_span = place.has("from", "between") or place.after.kind == "of" or place.after.is_verb
    if phrase.kind == "range" and phrase.word == "range" and not is_a_span:
        phrase.kind = "harmless"


def _own_words(place: _Place) -> None:
    """A function word such as "to" is a header's, where it stands between two of its words."""
    phrase = place.phrase
    if phrase.word in english.FUNCTION_WORDS and phrase.kind in ("to", "by", "from"):
        shared = place.before.headers.keys() & place.after.headers.keys()
        if any(phrase.word in (*field.words, "to") for field in shared):
            phrase.kind = "harmless"


def _asides(place: _Place) -> None:
    """Sets aside the comment in "a record 500", "trails at 58%" and "the popular Dune"."""
    phrase, after = place.phrase, place.after
    is_a_record = phrase.word == "record" and place.before.word == "a" and after.kind == "number"
    has_a_figure = after.word in ("at", "with") and any(x.kind == "number" for x in place.later[:2])
    is_placed = phrase.is_in("placing") and place.before.kind == "name" and has_a_figure
    is_before_a_row = any(map(place.lexicon.outline.names_each_row, after.names))
    is_praise = phrase.kind == "opinion" and place.before.word == "the" and is_before_a_row
    if is_a_record or is_placed or is_praise:
        phrase.kind, phrase.headers = "aside", {}


def _labels(place: _Place) -> None:
    """A label such as "Results:" claims nothing, as one such as "Forecast:" does."""
    is_a_label = not place.earlier and place.after.kind == "colon"
    if is_a_label and place.phrase.kind == "unknown" and place.phrase.is_in("labels"):
        place.phrase.kind = "harmless"


def _own_rows(place: _Place) -> None:
    """In a table of trails, "trails" is a noun."""
    if place.phrase.kind == "trailed" and place.phrase.fields("text"):
        place.phrase.kind = "header"


_RULES: Sequence[Callable[[_Place], None]] = (
    _own_rows,
    _labels,
    _asides,
    _only,
    _still,
    _falling_rain,
    _reaching,
    _over_a_period,
    _rates,
    _but,
    _or,
    _most,
    _any,
    _grain,
    _growth,
    _from_and_to,
    _plain_superlative,
    _nouns,
    _these,
    _then,
    _both,
    _needing,
    _points,
    _before_and_after,
    _header_endings,
    _own_words,
)


def settle(phrases: Sequence[Phrase], lexicon: Lexicon) -> None:
    """Gives each phrase the kind that its neighbours call for."""
    places = [_Place(x, phrases[:at], phrases[at + 1 :], lexicon) for at, x in enumerate(phrases)]
    for rule in _RULES:
        for place in places:
            rule(place)
