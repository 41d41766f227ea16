"""Checks one text as `d2t check` does: with its approvals, its corrections and its omissions."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from d2t_jax.api.checking import basis_of
from d2t_jax.checking.approvals import Approval, approved_places
from d2t_jax.checking.basis import FinderMaker
from d2t_jax.checking.claims import Claim
from d2t_jax.checking.fixing import is_about_other_data
from d2t_jax.checking.omissions import Omission, omissions
from d2t_jax.checking.respelling import Change
from d2t_jax.checking.table_basis import basis_of_rows
from d2t_jax.data.games.game import Game
from d2t_jax.data.tables.grid import Selection
from d2t_jax.data.tables.table import Table
from d2t_jax.sports import facts_of


@dataclass(frozen=True)
class Draft:
    """A text, with the game, the table or the rows that it is about, and how to read it."""

    title: str
    about: Game | Table | Selection
    text: str
    make_finder: FinderMaker
    approvals: Sequence[Approval] = ()


@dataclass(frozen=True, kw_only=True)
class Review:
    """What was found in a draft.

    Attributes:
        text: The draft's text, with any corrections.
        claim_sentences: The sentence of each claim, as the draft had it.
        accepted: The places of the claims that an editor has approved.
        sentences: How many sentences the text has.
        sentences_read: How many of them were read whole.
        is_about_other_data: So much is wrong that it is likely about another game or table.
        omitted: What matters in a game and is left out. It is None for a table.
        changes: The corrections. It is None unless they were asked for.
    """

    title: str
    text: str
    claims: Sequence[Claim]
    claim_sentences: Sequence[str]
    accepted: Collection[int]
    sentences: int
    sentences_read: int
    is_about_other_data: bool
    omitted: Sequence[Omission] | None
    changes: Sequence[Change] | None

    @property
    def counts(self) -> Counter[str]:
        """The number of claims with each verdict. An approved one counts as "accepted" instead."""
        return Counter(
            "accepted" if at in self.accepted else claim.verdict
            for at, claim in enumerate(self.claims)
        )


def review(draft: Draft, *, fix: bool) -> Review:
    """Checks a draft, and corrects it if `fix` is set."""
    about = draft.about
    basis = basis_of_rows(about) if isinstance(about, Selection) else basis_of(about)
    found = basis.check(draft.text, draft.make_finder)
    accepted = approved_places(found, draft.approvals)
    fixed = basis.fix(found, accepted) if fix else None
    return Review(
        title=draft.title,
        text=fixed.text if fixed else found.text,
        claims=fixed.claims if fixed else found.claims,
        claim_sentences=[found.sentence_of(at) for at in range(len(found.claims))],
        accepted=accepted,
        sentences=found.sentences,
        sentences_read=len(found.read_whole),
        is_about_other_data=is_about_other_data(found),
        omitted=list(omissions(facts_of(about), found)) if isinstance(about, Game) else None,
        changes=fixed.changes if fixed else None,
    )
