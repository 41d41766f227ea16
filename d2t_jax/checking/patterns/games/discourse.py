"""What a text has said so far, as far as that bears on its next sentence."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass, field

from d2t_jax.checking.patterns.games.cast import Cast
from d2t_jax.checking.patterns.games.owners import Owner
from d2t_jax.checking.patterns.games.predicate import Predicate
from d2t_jax.data.games.game import Entity, Player, Team


@dataclass
class Discourse:
    """Whom the text has last spoken of, which is what its pronouns mean.

    Attributes:
        player: Whom "he" means.
        team: Whom "they" means, unless the last `subject` was several players.
        previous: Whom "he" meant when this sentence began.
        mentioned: The labels of the players in the earlier sentences.
    """

    player: Owner | None = None
    team: Owner | None = None
    subject: Owner | None = None
    previous: Owner | None = None
    mentioned: set[str] = field(default_factory=set)
    _subjects: set[str] = field(default_factory=set)  # The players that this sentence is about.

    def note_subject(self, owner: Owner | None, cast: Cast) -> None:
        self.subject = owner
        if owner is None:
            self.player = self.team = None
        elif owner.are_players:
            self._subjects.update(owner.labels)
            is_guessed = owner.is_guessed or len(self._subjects) > 1
            player = dataclasses.replace(owner, span=None, is_guessed=is_guessed)
            self.player = player if len(owner.players) == 1 else None
            team = cast.game.team(owner.players[0])
            is_known = self.team is not None and self.team.teams == (team,)
            self.team = Owner(teams=(team,), is_guessed=not is_known)
        elif len(owner.teams) == 1:
            self.team = Owner(teams=owner.teams, is_guessed=owner.is_guessed)

    def note_mention(self, entity: Entity) -> None:
        """A name that is no subject leaves it in doubt whom a later pronoun means."""
        is_about_players = self.subject is not None and self.subject.are_players
        if not isinstance(entity, Team):
            if not is_about_players:
                self.player = Owner((entity,), is_guessed=True)
            elif entity.label not in self._subjects:
                self.note_stranger()
        elif self.team is None:
            self.team = Owner(teams=(entity,), is_guessed=True)
        elif self.team.teams == (entity,):
            self.team = Owner(teams=(entity,))
        elif is_about_players:
            self.team = _guessed(self.team)

    def note_stranger(self) -> None:
        """After someone else's name, "he" may mean that person."""
        self.player = _guessed(self.player)

    def note_sentence(self, predicates: Sequence[Predicate]) -> None:
        """After a sentence with several subjects or an unknown one, a pronoun is a guess."""
        subjects = [x.subject for x in predicates if x.names or x.opener == "who"]
        teams = {x.teams for x in subjects if x and not x.are_players}
        has_stranger = not subjects and not any(x.said for x in predicates)
        if has_stranger:
            self.player = _guessed(self.player)
        if len(teams) > 1 or has_stranger:
            self.team = _guessed(self.team)
        self.previous, self._subjects = self.player, set()
        for own in predicates[:1]:
            self.mentioned.update(x.label for x in own.words.entities() if isinstance(x, Player))


def _guessed(owner: Owner | None) -> Owner | None:
    return dataclasses.replace(owner, is_guessed=True) if owner else None
