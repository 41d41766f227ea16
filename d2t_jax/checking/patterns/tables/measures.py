"""Reads which numeric column some words mean."""

from collections.abc import Sequence

from d2t_jax.checking.outline import Field
from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables.clause import Clause, Topic
from d2t_jax.checking.patterns.tables.nouns import is_a_noun
from d2t_jax.checking.patterns.tables.phrase import COPULAS, NOUNS, NOWHERE, SETS, Phrase
from d2t_jax.data.tables.headers import Unit
from d2t_jax.facts import english, grammar
from d2t_jax.facts.vocabulary import SAME

_QUANTITIES = (("quantity",), ("units",))


def figure_words(clause: Clause, among: Sequence[Phrase] | None = None) -> list[Phrase]:
    """Returns the free words that surely stand for a numeric column."""
    words = [x for x in clause.free("header", among=among) if x.fields("number")]
    firm = [x for x in words if not x.is_spare and not _names_rows(x, words)]
    # In "patients wait 9 minutes", the subject is not what is measured.
    is_a_subject = firm[1:] and firm[0] is clause.head and firm[0].plain_kind == "people"
    if is_a_subject and firm[0].headers.keys().isdisjoint(firm[1].headers):
        return firm[1:]
    return firm


def measured_words(clause: Clause) -> list[Phrase]:
    """Returns those of the `figure_words` that are no part of a state, as in "made a net loss"."""
    words = figure_words(clause)
    signed = {field for word in words if word.sign for field in word.headers}
    return [x for x in words if signed.isdisjoint(x.headers)]


def _names_rows(word: Phrase, words: Sequence[Phrase]) -> bool:
    """Returns whether a word such as "product" names rows, and is no part of "product price"."""
    partners = (x for x in words if x is not word and x.distance_to(word) == 0)
    if any(set(x.fields("number")) & set(word.fields("number")) for x in partners):
        return False
    return is_a_noun(word) or word.strength("flag") > word.strength("number")


def read_measure(
    clause: Clause, among: Sequence[Phrase], unit: Unit | None = None, cue: Phrase = NOWHERE
) -> tuple[Field | None, list[Phrase]]:
    """Takes the words of a numeric column's header. Returns the column and those words.

    `unit` is that of the clause's number, and `cue` a word such as "heaviest" or "outsold".
    """
    words = [x for x in clause.free("header", among=among) if x.fields("number")]
    firm = figure_words(clause, among)
    options = _named(clause, firm, cue) if firm else _hinted(words, cue)
    fitting = [x for x in options if fits(x, unit)]
    is_only_near = all(x.strength("number") < SAME for x in firm) and not cue.senses
    if not fitting and unit and is_only_near and clause.outline.of_unit(unit):
        return None, []  # The unit says more than a near word does.
    options = fitting or options
    if not (options or firm):
        return None, []
    said = [*words, *(x for x in among if x.kind != "header" and x.headers)]
    merits = {x: _merit(clause, x, said, unit, cue) for x in options}
    best = [x for x in options if merits[x] == max(merits.values())]
    if len(best) != 1:
        if clause.given.field not in best or not clause.given.field:
            raise UnreadError(firm[0].text if firm else cue.text)
        best = [clause.given.field]
    (field,) = best
    own = [x for x in clause.free("header", among=among) if field in x.headers]
    clause.taken.update([*own, *firm])
    if firm:
        _require_the_whole_header(clause, field, said, cue)
    elif not cue.senses and cue.kind != "outdid":
        is_in_its_unit = unit is not None and fits(field, unit)
        # "Took 640" need not be the takings.
        clause.doubt(not (is_in_its_unit or field is _only_money(clause, unit)))
    if not any(max(x.headers[field].values()) >= SAME for x in own) and not cue.senses:
        clause.is_inferred = True
    for word in own:
        # "A night" is part of a nightly rate, but "per unit" is no part of the units sold.
        if not is_its_head(word, field):
            clause.take("per", among=[clause.near(word, -1)])
    return field, own


def is_its_head(word: Phrase, field: Field) -> bool:
    """Returns whether a word gives the noun of a column's header."""
    if not field.words:
        return False
    head = grammar.head_noun(" ".join(field.words))
    return field.words.index(head) in word.headers.get(field, ())


def _named(clause: Clause, firm: Sequence[Phrase], cue: Phrase) -> list[Field]:
    """Returns the columns that fit every one of some words, and an adjective beside them."""
    options = [x for x in clause.outline.of_kind("number") if all(x in y.headers for y in firm)]
    if not options:
        # In "sold $5 million of revenue" the verb says less than the noun.
        sure = [x for x in firm if x.strength("number") >= SAME or not _is_a_verb(x)]
        options = [x for x in clause.outline.of_kind("number") if all(x in y.headers for y in sure)]
        options = options if sure else []
    if cue.senses and not cue.is_spare:
        fitting = [x for x in options if x in cue.senses]
        return fitting or (options if cue.word in SETS["plain_adjectives"] else [])
    return options


def _is_a_verb(word: Phrase) -> bool:
    return grammar.is_participle(word.word)


def _hinted(words: Sequence[Phrase], cue: Phrase) -> list[Field]:
    """Returns the columns that an adjective or a harmless verb suggests."""
    verbs = [x for x in words if x.is_spare]
    if cue.senses and not (cue.is_spare and verbs):
        return list(cue.senses)
    if cue.kind == "outdid" and cue.fields("number"):
        return cue.fields("number")
    return verbs[0].fields("number") if verbs else []


def fits(field: Field, unit: Unit | None) -> bool:
    """Returns whether a number in some unit, or in none, can be of a column."""
    own = field.measure.unit
    return unit is None or (own is not None and own.dimension == unit.dimension)


def _merit(
    clause: Clause, field: Field, said: Sequence[Phrase], unit: Unit | None, cue: Phrase
) -> tuple[float, ...]:
    """Ranks a column by how much of its header is said, and how exactly."""
    strengths: dict[int, float] = {}
    for phrase in said:
        for at, strength in phrase.headers.get(field, {}).items():
            strengths[at] = max(strength, strengths.get(at, 0))
    missing = _missing_words(clause, field, said)
    # The warmest day is that of the highest maximum, and the coldest that of the lowest minimum.
    side = SETS["tops"] if cue.senses.get(field, 0) > 0 else SETS["bottoms"]
    is_on_its_side = field in cue.senses and not side.isdisjoint(field.words)
    is_in_its_unit = unit is not None or field.measure.unit is None
    return sum(strengths.values()), is_on_its_side, -len(missing), is_in_its_unit


def _missing_words(clause: Clause, field: Field, said: Sequence[Phrase]) -> set[str]:
    given = {at for phrase in said for at in phrase.headers.get(field, ())}
    missing = {field.words[at] for at in clause.outline.vocabulary.needed(field.at) - given}
    missing -= SETS["mild"] | (english.FUNCTION_WORDS - {"per"})
    if "per" in missing and field.words[-1] not in missing:
        missing.remove("per")
    return missing


def _require_the_whole_header(
    clause: Clause, field: Field, said: Sequence[Phrase], cue: Phrase
) -> None:
    """Refuses "sales" for "sales per employee", and doubts "speed" for "wind speed"."""
    missing = _missing_words(clause, field, said)
    if not missing or field in cue.senses:
        return
    head = grammar.head_noun(" ".join(field.words))
    is_counted = grammar.is_counted(field.measure.name) and head not in missing
    if is_counted and missing.intersection(field.words[: field.words.index(head)]):
        raise UnreadError(field.measure.name)  # "Customers" are more than the "new customers".
    if all(map(grammar.is_participle, missing)):
        return
    unit = next((x.unit for x in clause.phrases if x.unit and fits(field, x.unit)), None)
    if "per" in missing or (head in missing & SETS["derived"] and not unit):
        raise UnreadError(field.measure.name)
    # A column is plain enough if no other has the words that were said.
    words = [x for x in said if field in x.headers and x.kind == "header"]
    others = (x for x in clause.outline.of_kind("number") if x is not field)
    rivals = [x for x in others if all(x in word.headers for word in words)]
    has_rivals = any(fits(x, unit) for x in rivals)
    is_narrower = not missing.isdisjoint(SETS["tops"] | SETS["bottoms"])
    clause.doubt(has_rivals or is_narrower)


def given_measure(clause: Clause, given: Topic) -> Field | None:
    """Returns the measure that a clause takes over. A verb of its own may mean another."""
    if given.field or given.op == "count":
        verbs = [x for x in clause.phrases if x.is_verb and x.word not in SETS["plain_verbs"]]
        is_an_echo = all(x.is_in("echoing") for x in verbs)
        is_parallel = is_an_echo and clause.head.kind == "name" and given.field is not None
        clause.doubt(bool(verbs) and clause.has("number") and not is_parallel)
        if verbs or clause.has("name", "date"):
            clause.is_inferred = True
    return given.field


def counted_quantity(clause: Clause, number: Phrase) -> Field | None:
    """Returns the column of quantities, if a number counts a name as in "51 chairs"."""
    name = clause.just_after(number)
    fields = [x for x in clause.outline.of_kind("number") if x.words[:1] in _QUANTITIES]
    if not (number.is_count and name.kind == "name" and len(fields) == 1):
        return None
    clause.is_inferred = True
    return fields[0]


def likeliest_amount(clause: Clause) -> Field | None:
    """Returns the column that "the orders came to 900" is most likely about, and doubts it."""
    amounts = [x for x in clause.outline.of_kind("number") if x.adds_up]
    money = [x for x in amounts if x.measure.is_money]
    clause.doubt()
    return next(iter(money or amounts), None)


def measure_by_unit(clause: Clause, unit: Unit | None) -> Field | None:
    """Returns the only column that a number with a unit can be of. "$9 each" is a price."""
    fitting = clause.outline.of_unit(unit) if unit else []
    if not fitting and (money := _only_money(clause, unit)):
        fitting = [money]
    if len(fitting) > 1 and clause.has("apiece", "per"):
        fitting = [x for x in fitting if not SETS["prices"].isdisjoint(x.words)]
    elif len(fitting) > 1 and unit:
        fitting = clause.outline.of_unit(unit, exactly=True)
    if len(fitting) != 1:
        return None
    clause.is_inferred = True
    return fitting[0]


def _only_money(clause: Clause, unit: Unit | None) -> Field | None:
    """Returns the column that "$900" is of, if just one is of money and it names no currency."""
    if unit is None or unit.dimension not in SETS["currencies"] or clause.has("apiece", "per"):
        return None
    fields = [x for x in clause.outline.of_kind("number") if x.measure.is_money]
    if len(fields) != 1 or fields[0].measure.unit or not fields[0].adds_up:
        return None
    return fields[0]


def only_measure(clause: Clause) -> Field | None:
    """Returns the table's numeric column, if it has just one."""
    fields = [x for x in clause.outline.of_kind("number") if not x.is_key]
    if len(fields) != 1:
        return None
    clause.is_inferred = True
    return fields[0]


def require_the_whole_figure(clause: Clause, number: Phrase, field: Field) -> None:
    """Refuses or doubts a number that may be only a part of a column's figure."""
    following = clause.just_after(number)
    is_partitive = following.kind == "of" and clause.just_after(following).kind != "header"
    if is_partitive and not (number.is_share and field.is_percent):
        raise UnreadError(number.text)  # As in "spent £200 of its budget".
    if following.kind == "title" and not number.unit:
        raise UnreadError(number.text)  # It counts something else.
    # "5 hours on maths" is not the figure under that header.
    is_spent_on = following.word in ("on", "at") and field in clause.near(following, 1).headers
    clause.doubt(is_spent_on and not fits(field, number.unit))
    if not number.is_count:
        return
    said = [x for x in clause.before(number) if field in x.headers]
    is_introduced = any(_is_a_verb(x) or x.is_verb for x in said)
    is_introduced = is_introduced or clause.just_before(number).word in ("of", *COPULAS)
    if following.kind in NOUNS and not (is_introduced or field.words[-1:] == ("score",)):
        raise UnreadError(following.text)  # "25 drivers for its vans" are not the vans.
    may_be_taken = field.measure.is_flow or bool(field.measure.phrase)
    clause.doubt(not may_be_taken and clause.just_before(number).word in SETS["taking"])
    # "400 deliveries on the night shift" are some of them.
    states = [x for x in clause.after(number) if x.fields("flag")]
    clause.doubt(any(clause.near(x, -1).kind == "in" for x in states))
    # So are the "three doctors" who left.
    verbs = [x for x in clause.after(number) if x.is_verb and field not in x.headers]
    is_acting = any(x.word not in COPULAS for x in verbs)
    has_a_state = any(x.fields("flag") for x in clause.phrases)
    clause.doubt(number is clause.head and (is_acting or (has_a_state and bool(verbs))))
    # "100 sales" may count them, where the column has what they were worth.
    is_money = field.measure.is_money
    clause.doubt(is_money and field in following.headers and field.measure.unit is not None)


def prefers_less(clause: Clause, field: Field | None, cue: Phrase) -> bool:
    """Returns whether a word such as "best" means a low figure, as it does of a delay."""
    if field and field.measure.role == "position" and field.kind == "number":
        raise UnreadError(cue.text)  # A higher rank may be a higher number, or a lower.
    if field is None or cue.word not in SETS["judging"]:
        return False
    # Its noun decides, or the last word of "goals against".
    stems = {english.stem(x) for x in (grammar.head_noun(field.measure.name), *field.words[-1:])}
    is_unwanted = not stems.isdisjoint(map(english.stem, english.WORDS["unwanted"]))
    clause.doubt(is_unwanted)
    if cue.word not in SETS["valuing"]:
        return False
    if not is_unwanted and SETS["wanted"].isdisjoint(field.words):
        raise UnreadError(cue.text)  # "The best doctors" are not the most.
    return is_unwanted


def require_a_plain_degree(clause: Clause, cue: Phrase) -> None:
    """Refuses "the most impressive sales" and "among the highest", which claim something else."""
    following = clause.just_after(cue)
    is_an_adverb = cue.word in ("most", "least", "more", "less") and following.kind == "harmless"
    if is_an_adverb and following.word not in ("the", "a", "number"):
        raise UnreadError(following.text)
    for word in clause.before(cue):
        is_one_of = word.word == "one" and clause.just_after(word).kind == "of"
        if is_one_of or (word.word == "among" and clause.just_before(word).is_verb):
            raise UnreadError(word.text)
