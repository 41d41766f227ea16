"""Joins what is said of one subject into a sentence, and says each shared verb once."""

import re
from collections.abc import Sequence

from d2t_jax.facts import english, grammar
from d2t_jax.writing.tables.planning import evenly

_COPULAS = ("is", "was")
_MOST_ATTACHED = 2


def ordered(predicates: Sequence[str]) -> list[str]:
    """Returns what the subject is first, then what it does, and last what it has."""
    kind = next(filter(_is_a_kind, predicates), None)
    attached = [x for x in predicates if _is_attachable(x)][:_MOST_ATTACHED] if kind else []
    attached.sort(key=_is_passive)  # A place comes first: "a mill in Kent built in 1850".
    leading = [kind, *attached] if kind else []
    others = [x for x in predicates if x not in leading]
    verbs = [_verb(x) for x in others]
    others.sort(key=lambda x: (is_a_possession(x), verbs.index(_verb(x))))
    return _with_places_joined([*leading, *others])


def in_sentences(predicates: Sequence[str], most: int) -> list[Sequence[str]]:
    """Returns them in order and in groups. If it can, a sentence ends before the possessions."""
    every = ordered(predicates)
    owned = [x for x in every if is_a_possession(x)]
    said = every[: len(every) - len(owned)]
    apart, together = [*evenly(said, most), *evenly(owned, most)], evenly(every, most)
    return apart if len(apart) == len(together) and all(len(x) > 1 for x in apart) else together


def joined(predicates: Sequence[str]) -> str:
    """Returns words such as "is a film made in 2011, and has 3 stars and a rating of 7"."""
    runs: list[list[str]] = []
    for predicate in predicates:
        if runs and _continues(runs[-1], predicate):
            runs[-1].append(predicate)
        else:
            runs.append([predicate])
    parts = list(map(_as_one, runs))
    if len(parts) == 2 and ", " in parts[0]:
        return ", and ".join(parts)
    return grammar.listed(parts)


def is_a_possession(predicate: str) -> bool:
    """Returns whether a predicate is like "has 3 doors", and not like "has won 3 titles"."""
    verb, rest = _split(predicate)
    first = rest.partition(" ")[0]
    return verb in ("has", "had") and first != "been" and not grammar.is_participle(first)


def _split(predicate: str) -> tuple[str, str]:
    verb, _, rest = predicate.partition(" ")
    return verb, rest


def _verb(predicate: str) -> str:
    """Returns "sold" or "was sold". Predicates with the same verb are told together."""
    if _is_a_spot(predicate):
        return "is in"
    return " ".join(predicate.split()[: 2 if _split(predicate)[0] in _COPULAS else 1])


def _is_a_kind(predicate: str) -> bool:
    """A kind ends in its noun, as "is a drama film" does, so that more can be attached to it."""
    found = re.fullmatch(r"(?:is|was) an? ([^,]+)", predicate)
    return bool(found) and not re.search(r" (?:of|in|on|at|to|for|by|from|with) ", predicate)


def _is_passive(predicate: str) -> bool:
    verb, rest = _split(predicate)
    first, _, more = rest.partition(" ")
    return verb in _COPULAS and grammar.is_participle(first) and bool(more)


def _is_attachable(predicate: str) -> bool:
    return _is_passive(predicate) or bool(re.match(r"is (?:in|from) (?:the )?[A-Z]", predicate))


def _continues(run: Sequence[str], predicate: str) -> bool:
    """Returns whether a predicate can go without its verb, after those of a run."""
    if _is_a_kind(run[0]):
        is_next = _is_passive(predicate) or (len(run) == 1 and _is_attachable(predicate))
        return is_next and len(run) <= _MOST_ATTACHED
    if _split(run[0])[0] != _split(predicate)[0]:
        return False
    pair = (run[0], predicate)
    is_of_counts = all(re.fullmatch(r"\w+ \d[\d,.]* [a-z -]+", x) for x in pair)
    if _split(predicate)[0] in _COPULAS:
        return all(map(_is_passive, pair))
    return (
        is_of_counts or _differ_by_preposition([*run, predicate]) or all(map(is_a_possession, pair))
    )


def _as_one(run: Sequence[str]) -> str:
    verb, rests = _split(run[0])[0], [_split(x)[1] for x in run]
    if len(run) == 1:
        return run[0]
    if not _is_a_kind(run[0]) and _differ_by_preposition(run):
        return " ".join([run[0], *rests[1:]])  # "departed from ... on ..."
    if all(map(_is_passive, run)) and _differ_by_preposition(rests):
        return " ".join([run[0], *(_split(x)[1] for x in rests[1:])])  # "was sent on ... by ..."
    if not _is_a_kind(run[0]):
        return f"{verb} {grammar.listed(rests)}"
    joint = " and " if _is_passive(run[1]) else ", "
    return f"{run[0]} {joint.join(rests[1:])}"


def _differ_by_preposition(parts: Sequence[str]) -> bool:
    """Returns whether all have one verb and each its own preposition: "sent on", "sent by"."""
    verbs, rests = zip(*map(_split, parts), strict=True)
    prepositions = {_split(rest)[0] for rest in rests} & english.WORDS["prepositions"]
    return len(set(verbs)) == 1 and len(prepositions) == len(parts)


def _with_places_joined(predicates: Sequence[str]) -> list[str]:
    """Turns "is in Lowmoor" and "is in Kent", from neighbouring columns, into one predicate."""
    found: list[str] = []
    for predicate in predicates:
        if found and _place(found[-1]) and (place := _place(predicate)):
            found[-1] = f"{found[-1]}, {place}"
        elif found and _is_a_spot(found[-1]) and (place := _place(predicate)):
            found[-1] = f"{found[-1]} in {place}"
        else:
            found.append(predicate)
    return found


def _is_a_spot(predicate: str) -> bool:
    """Returns whether a predicate is like "is on the Ember", which a town may then follow."""
    return bool(re.match(r"is (?:on|at) (?:the )?[A-Z]", predicate)) and " in " not in predicate


def _place(predicate: str) -> str:
    found = re.fullmatch(r"(?:is|was) (?:based |located )?in ([A-Z].*)", predicate)
    return found[1] if found else ""
