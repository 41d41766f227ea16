"""What a sentence about a game says, as records that hold no figure of the game."""

from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple

from d2t_jax.corpora.game import Entity
from d2t_jax.facts.claims import Reason
from d2t_jax.facts.fact import Operation
from d2t_jax.facts.game_facts import Key

Span = tuple[int, int]  # Positions in a sentence's plain form.
Bound = Literal["exact", "least", "most", "about", "rounded"]


class Lack(NamedTuple):
    """Why words are unsupported."""

    about: str
    reason: Reason
    is_figure: bool = False  # The words are numbers, which another reading may yet support.


NO_FIGURE = Lack("a figure that the table lacks", "absent", is_figure=True)
UNREAD = Lack("a figure that the check could not place", "unread", is_figure=True)
OTHER_GAME = Lack("another game", "other_game")


class Said(NamedTuple):
    """A value that some words give, exactly or within a bound."""

    span: Span
    value: Hashable
    bound: Bound = "exact"


class Sense(NamedTuple):
    """One way to read a statement.

    Attributes:
        keys: The fact that each of its values would be.
        is_sure: If no sense fits, the statement is contradicted by this one.
        is_loose: Few would read it so, and a guard should not accept it.
        is_each: A key with several subjects means each one's fact, and not their total.
    """

    keys: Sequence[Key]
    is_sure: bool = True
    is_loose: bool = False
    is_each: bool = False


class Statement(NamedTuple):
    """Some values, and what they may be values of.

    Attributes:
        senses: The likeliest first. With none, the words are unsupported.
        cues: Other words that the statement accounts for, if it holds.
        lack: Why it is unsupported if no sense fits and none is sure. With None, it is then
            dropped, and later statements may take its words.
        takes: Words that no later statement may claim, beside those of its values.
        part_share: A value below this share of its fact may count a part, and is not contradicted.
        is_firm: It can be contradicted even in a sentence that speaks of other times.
        only_if_new: It is not contradicted if the text has already told its facts rightly.
        unless_marked: It is dropped if these words already hold an unsupported claim.
    """

    said: Sequence[Said]
    senses: Sequence[Sense]
    cues: Sequence[Span] = ()
    lack: Lack | None = NO_FIGURE
    takes: Span | None = None
    part_share: float = 0.0
    is_firm: bool = False
    only_if_new: bool = False
    unless_marked: Span | None = None


class PlayDetail(NamedTuple):
    """Something said of a play. One that does not fit is contradicted only if it `is_sure`."""

    said: Said
    measure: str
    cue: Span
    is_sure: bool


class PlayStatement(NamedTuple):
    """That someone made a play of one of some kinds, the first of which the words mean.

    Attributes:
        span: The words for the play. With no kinds, they are a score that some play left.
        actor: The player's label, or None if the play needs no name.
        is_sure: If the actor made no such play, the words are contradicted.
        is_guess: The grammar does not tie the play to its actor.
    """

    span: Span
    actor: str | None
    kinds: Sequence[str]
    details: Sequence[PlayDetail]
    is_sure: bool
    is_guess: bool = False


def key(
    who: Entity | Sequence[Entity], measure: str, scope: str = "", operation: Operation = "value"
) -> Key:
    labels = tuple(x.label for x in who) if isinstance(who, Sequence) else (who.label,)
    return Key(labels, measure, scope, operation)


def single(
    span: Span, value: Hashable, about: Key, *cues: Span, is_firm: bool = False
) -> Statement:
    """Returns a statement of one value with one sure sense."""
    return Statement([Said(span, value)], [Sense([about])], cues, is_firm=is_firm)


def unsupported(span: Span, lack: Lack, unless_marked: Span | None = None) -> Statement:
    return Statement([Said(span, None)], (), lack=lack, unless_marked=unless_marked)
