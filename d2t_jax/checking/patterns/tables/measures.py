"""Reads which numeric column some words mean."""

from collections.abc import Sequence

from d2t_jax.checking.outline import Field
from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables.clause import Clause
from d2t_jax.checking.patterns.tables.nouns import is_a_noun
from d2t_jax.checking.patterns.tables.phrase import NOWHERE, SETS, Phrase
from d2t_jax.corpora.headers import Unit
from d2t_jax.facts import english, grammar


def figure_words(clause: Clause, among: Sequence[Phrase] | None = None) -> list[Phrase]:
    """Returns the free words that surely stand for a numeric column."""
    words = [x for x in clause.free("header", among=among) if x.fields("number")]
    return [x for x in words if not x.is_spare and not _names_rows(x, words)]


def _names_rows(word: Phrase, words: Sequence[Phrase]) -> bool:
    """Returns whether a word such as "product" names rows, and is no part of "product price"."""
    partners = (x for x in words if x is not word and x.distance_to(word) == 0)
    is_in_a_header = any(set(x.fields("number")) & set(word.fields("number")) for x in partners)
    is_a_flag = word.strength("flag") > word.strength("number")
    return (is_a_noun(word) or is_a_flag) and not is_in_a_header


def read_measure(
    clause: Clause, among: Sequence[Phrase], unit: Unit | None = None, cue: Phrase = NOWHERE
) -> tuple[Field | None, list[Phrase]]:
    """Takes the words of a numeric column's header. Returns the column and those words.

    `unit` is that of the clause's number, and `cue` a word such as "heaviest" or "outsold".
    """
    words = [x for x in clause.free("header", among=among) if x.fields("number")]
    firm = figure_words(clause, among)
    options = _named(clause, firm, cue) if firm else _hinted(words, cue)
    options = [x for x in options if fits(x, unit)] or options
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
    own = [x for x in words if field in x.headers]
    clause.taken.update([*own, *firm])
    if firm:
        _require_the_whole_header(clause, field, said, cue)
    for word in own:
        clause.take("per", among=[clause.near(word, -1)])  # "A night", of a nightly rate.
    return field, own


def _named(clause: Clause, firm: Sequence[Phrase], cue: Phrase) -> list[Field]:
    """Returns the columns that fit every one of some words, and an adjective beside them."""
    options = [x for x in clause.outline.of_kind("number") if all(x in y.headers for y in firm)]
    if not options:
        # In "sold $5 million of revenue" the verb says less than the noun.
        sure = [x for x in firm if x.strength("number") > 0.8 or not _is_a_verb(x)]
        options = [x for x in clause.outline.of_kind("number") if all(x in y.headers for y in sure)]
        options = options if sure else []
    if cue.senses and not cue.is_spare:
        fitting = [x for x in options if x in cue.senses]
        return fitting or (options if cue.word in SETS["plain_adjectives"] else [])
    return options


def _is_a_verb(word: Phrase) -> bool:
    return grammar.is_participle(word.word)


def _hinted(words: Sequence[Phrase], cue: Phrase) -> list[Field]:
    """Returns the columns that an adjective or a harmless verb suggests, where no header is said."""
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
    missing = {x for x in _missing_words(clause, field, said) if not grammar.is_participle(x)}
    if not missing or field in cue.senses:
        return
    head = grammar.head_noun(" ".join(field.words))
    has_a_unit = any(x.unit and fits(field, x.unit) for x in clause.phrases)
    if "per" in missing or (head in missing & SETS["derived"] and not has_a_unit):
        raise UnreadError(field.measure.name)
    # A column is plain enough if no other has the words that were said.
    words = [x for x in said if field in x.headers and x.kind == "header"]
    has_rivals = any(all(x in y.headers for y in words) for x in _other_numbers(clause, field))
    is_narrower = not missing.isdisjoint(SETS["tops"] | SETS["bottoms"] | SETS["derived"])
    clause.doubt(has_rivals or is_narrower)


def _other_numbers(clause: Clause, field: Field) -> list[Field]:
    return [x for x in clause.outline.of_kind("number") if x is not field]


def measure_by_unit(clause: Clause, unit: Unit | None) -> Field | None:
    """Returns the only column that a number with a unit can be of. "$9 each" is a price."""
    fitting = clause.outline.of_unit(unit) if unit else []
    if len(fitting) > 1 and clause.has("apiece", "per"):
        fitting = [x for x in fitting if not SETS["prices"].isdisjoint(x.words)]
    elif len(fitting) > 1 and unit:
        fitting = clause.outline.of_unit(unit, exactly=True)
    return fitting[0] if len(fitting) == 1 else None


def only_measure(clause: Clause) -> Field | None:
    """Returns the table's numeric column, if it has just one."""
    fields = [x for x in clause.outline.of_kind("number") if not x.is_key]
    return fields[0] if len(fields) == 1 else None


def is_unwanted(field: Field) -> bool:
    """Returns whether less of a measure is better, as with a delay."""
    return not english.WORDS["unwanted"].isdisjoint(map(english.stem, field.words))
