"""Runs a sport's rules over a text, a sentence at a time."""

import copy
import dataclasses
from collections.abc import Iterator, Sequence

from d2t_jax.corpora.game import Entity, Game, Team
from d2t_jax.facts.claims import Claim
from d2t_jax.facts.reading import Reading, Rule
from d2t_jax.facts.subjects import Subjects
from d2t_jax.facts.words import Words, read_words

_MOST_NAMES = 6  # In a sentence whose names are second-guessed.


@dataclasses.dataclass(frozen=True)
class Checked:
    """A text so far. `latest` are the claims of its last part, with offsets within that."""

    game: Game
    rules: Sequence[Rule]
    latest: tuple[Claim, ...] = ()
    _earlier: tuple[Claim, ...] = ()
    _told: frozenset[object] = frozenset()
    _subjects: Subjects | None = None

    @property
    def is_sound(self) -> bool:
        """Whether the last part has no false or unsupported claim, and repeats no fact."""
        return all(x.verdict == "supported" and not x.repeated for x in self.latest)

    def then(self, text: str) -> "Checked":
        """With more sentences. An earlier rule has the first pick of their words."""
        earlier, told = [*self._earlier, *self.latest], {*self._told}
        subjects, known = self._subjects or Subjects(self.game), len(earlier)
        for words in read_words(self.game, text):
            reading, after = self._read(text, words, subjects, earlier)
            # Where a line is right for someone else, the mistake is the name, not every number.
            for index, other in _suspects(reading):
                swapped = [*words.words]
                swapped[index] = swapped[index]._replace(entity=other)
                second, _ = self._read(text, Words(swapped), subjects, earlier)
                if 3 * _faults(second) < _faults(reading) - 1:
                    reading = _blame_name(second, index, other)
                    break
            subjects = after
            for claim in sorted(reading.claims, key=lambda claim: claim.start):
                fact = reading.facts.get(claim.start)
                earlier.append(dataclasses.replace(claim, repeated=fact in told))
                told.update([fact] if fact else [])
        latest, before = tuple(earlier[known:]), tuple(earlier[:known])
        return Checked(self.game, self.rules, latest, before, frozenset(told), subjects)

    def _read(
        self, text: str, words: Words, subjects: Subjects, earlier: Sequence[Claim]
    ) -> tuple[Reading, Subjects]:
        after = copy.copy(subjects)
        reading = Reading(self.game, text, words, after, earlier)
        for pattern, apply in self.rules:
            for match in pattern.finditer(words.text):
                apply(reading, match)
        return reading, after


def _faults(reading: Reading) -> int:
    """How many claims are not supported, names and other games aside."""
    return sum(claim.verdict != "supported" and bool(claim.cells) for claim in reading.claims)


def _suspects(reading: Reading) -> Iterator[tuple[int, Entity]]:
    """Each name that several false claims are about, with someone whom they might fit."""
    wrong = [claim for claim in reading.claims if claim.verdict == "contradicted"]
    named = [(index, x.entity) for index, x in enumerate(reading.words.words) if x.entity]
    if len(wrong) < 2 or len(named) > _MOST_NAMES:
        return
    for index, entity in reversed(named):
        own = [x for x in wrong if any(cell.entity == entity.label for cell in x.cells)]
        position = reading.words.positions[index]
        if len(own) < 2 or entity not in reading.subjects(position):
            continue
        if isinstance(entity, Team):
            yield index, reading.game.opponent(entity)
            continue
        if not reading.before(position, r"[,;]|and|while|but|as|by") and position > 1:
            continue  # It may be only the object of its clause.
        starts = {claim.start for claim in own}
        said = {word.text for word in reading.words.words if word.start in starts}
        for player in reading.game.players:
            fitting = said.intersection(map(str, player.stats.values()))
            # A few small numbers fit someone by chance.
            if player is not entity and len(fitting) + sum(len(x) > 1 for x in fitting) > 2:
                yield index, player


def _blame_name(reading: Reading, index: int, other: Entity) -> Reading:
    word, position = reading.words.words[index], reading.words.positions[index]
    cells = (x for claim in reading.claims for x in claim.cells if x.entity == other.label)
    reading.claims = [claim for claim in reading.claims if claim.start != word.start]
    reading.claims.append(
        Claim(
            start=word.start,
            end=word.end,
            text=reading.written((position, position + 1)),
            verdict="contradicted",
            about="whose figures these are",
            cells=tuple(dict.fromkeys(cells)),
            correct=other.name,
        )
    )
    return reading
