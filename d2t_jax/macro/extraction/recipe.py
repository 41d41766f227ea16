"""A relation extractor from raw games to a model folder. It needs no TensorFlow."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.mentions import name_words
from d2t_jax.errors import InputError
from d2t_jax.inputs.splits import SPLITS, census, fingerprints, read_split
from d2t_jax.macro.extraction import rows
from d2t_jax.macro.extraction.classifier import Classifier, ExtractorConfig
from d2t_jax.macro.extraction.model import save_extractor
from d2t_jax.metrics.relations import passages
from d2t_jax.nn import processes
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.training import run_folder
from d2t_jax.nn.training.fitting import Prepared, check_pieces, fit, vocabulary_in
from d2t_jax.nn.training.observer import Observer
from d2t_jax.nn.training.settings import Training
from d2t_jax.sports import corpus_named


@dataclass(frozen=True, kw_only=True)
class ExtractorRecipe:
    """Learns from the matches between summaries and their tables (section 6).

    Attributes:
        pieces: The most that its BPE may learn.
        other_names: Also look for the names of every training game, so that a figure given to
            someone who did not play counts against RG.
    """

    network: ExtractorConfig
    training: Training
    pieces: int = 2000
    other_names: bool = False

    def __post_init__(self) -> None:
        check_pieces(self.pieces)

    def run(self, data: Path, out: Path, observer: Observer, devices: Devices = Devices()) -> Path:
        """Starts or resumes the run in `out`, and returns its model folder."""
        corpus, counts = census(data)  # Bad data is refused before it leaves anything in `out`.
        types = corpus_named(corpus).relation_types

        def train(model: Path, provenance: dict[str, Any]) -> None:
            with processes.first_ahead():
                prepared, others = self._prepare(data, out / "extractor", types)
            module = Classifier(self.network, len(prepared.vocabulary), 1 + len(types))
            params, loss = fit(module, self.training, prepared, observer, devices)
            training = dataclasses.asdict(self.training)
            fields = {
                "corpus": corpus,
                "network": self.network,
                "types": types,
                "other_teams": sorted(name for name, is_team in others.items() if is_team),
                "other_players": sorted(name for name, is_team in others.items() if not is_team),
                "provenance": provenance
                | {"games": counts, "training": training, "valid_loss": loss},
            }
            processes.once(save_extractor, model, prepared.vocabulary, params, fields)

        return run_folder.finish(
            out, dataclasses.asdict(self), fingerprints(data), ["extractor"], observer, train
        )

    def _prepare(
        self, data: Path, folder: Path, types: Sequence[str]
    ) -> tuple[Prepared, dict[str, bool]]:
        splits = [read_split(data, split) for split in SPLITS]
        others = _names(splits[0]) if self.other_names else {}
        found = [
            [x for g in games for x in passages(g, g.summary or "", others)] for games in splits
        ]
        if not all(found):
            raise InputError(
                f"{data}: field summary: a split has no sentence with a name and a value. Check "
                "that summaries and games match."
            )
        vocabulary = vocabulary_in(
            folder, lambda: [rows.words(x.reading) for x in found[0]], self.pieces, rows.TAGS
        )
        examples = (
            [row for x in part for row in rows.examples(x, vocabulary, types)] for part in found
        )
        return Prepared(folder, vocabulary, *examples), others


def _names(games: Sequence[Game]) -> dict[str, bool]:
    """Returns the names in the games, in each of their forms, and whether each is a team's."""
    players: dict[str, bool] = {}
    teams: dict[str, bool] = {}
    for game in games:
        for player in game.players:
            players |= dict.fromkeys((player.name, name_words(player)[-1]), False)
        for team in game.teams:
            teams |= dict.fromkeys((team.name, team.city or team.name, team.full_name), True)
    return players | teams
