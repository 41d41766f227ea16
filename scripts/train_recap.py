"""Trains the writer of the bundled `recap` model.

Its sentences are model-written frames, filled from the corpora's games, and the MLB corpus's own
sentences about one player's line. Each is kept only if the reader finds that it says its brief.
"""

import dataclasses
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click
import numpy as np
from recap_text import baseball, basketball
from recap_text.frames import Wording
from recap_text.variations import varied

from d2t_jax import cores
from d2t_jax.data.games.game import Game
from d2t_jax.facts.game_facts import PLAY
from d2t_jax.inputs.splits import SPLITS, fingerprints, read_split
from d2t_jax.macro.brief_pairs import as_copied
from d2t_jax.macro.brief_tokens import SLOTS, STYLES, renumbered, renumbering, story_tokens
from d2t_jax.macro.lstm_writer import filled
from d2t_jax.macro.recap import story_of
from d2t_jax.sports import facts_of, sport_of
from d2t_jax.sports.baseball.ordinals import by_rule
from d2t_jax.writing.games import slots
from d2t_jax.writing.games.brief import GameBrief
from d2t_jax.writing.games.excerpts import excerpts
from d2t_jax.writing.games.pronouns import is_gendered
from d2t_jax.writing.guard import faults

Pair = tuple[str, str]
FRAMES = {"rotowire": basketball.FRAMES, "mlb": baseball.FRAMES}
GAMES = {"rotowire": {"train": 2000, "valid": 60}, "mlb": {"train": 1344, "valid": 60}}
_AT_ONCE, _WITH_HUMAN_TEXT = 50, 0.15
# How many pairs each shape of brief gives, so that rare ones are learned as well as common ones.
_FEWEST, _MOST = 4, 40


def briefs_of(game: Game, chance: random.Random) -> Iterator[GameBrief]:
    """Yields the briefs of a game's recap, more styles of its lead, and some of an odd plan."""
    story = story_of(game)
    plan = story.planned()
    odd = tuple(
        tuple(chance.sample(chance.choice(plan), 1) + chance.sample(game.labels, 1))
        for _ in range(3)
    )
    own = [x for paragraph in story_of(game, plan).briefs() for x in paragraph]
    others = [x for paragraph in story_of(game, odd).briefs() for x in paragraph] * (
        chance.random() < 0.2
    )
    is_rare = len(own[0].facts) > 6
    for brief in (*own, *[own[0]] * (3 if is_rare else 1), story.headline(), *others):
        continues = brief.continues and chance.random() < 0.7
        yield dataclasses.replace(brief, variant=chance.randrange(STYLES), continues=continues)


def framed(brief: GameBrief) -> list[str]:
    words = FRAMES[brief.source.game.corpus][brief.topic](Wording(brief))
    return [*(words[:1].upper() + words[1:]).split(), "."]


def _pair(brief: GameBrief, target: Sequence[str]) -> Iterator[Pair]:
    source = story_tokens(brief)
    names = renumbering(source)
    if all(x in names for x in target if slots.NUMBERED.fullmatch(x)) and {*names.values()} <= {
        *SLOTS
    }:
        yield " ".join(renumbered(source, names)), " ".join(renumbered(target, names))


def _human_pairs(game: Game, chance: random.Random) -> Iterator[Pair]:
    """Yields the summary's sentences about one player's line, in a quarter of the styles."""
    (paragraphs,) = sport_of(game).paragraphs([game], [game.summary or ""], by_rule)
    for paragraph in paragraphs:
        for text, brief in excerpts(facts_of(game), paragraph, supported_only=True):
            is_line = len(brief.groups) == 1 and not any(
                x.measure in (PLAY, "result") or x.scope for x in brief.facts
            )
            if (
                is_line
                and text.startswith("<PLAYER")
                and text.count(" . ") == 0
                and not is_gendered(text)
            ):
                own = dataclasses.replace(brief, topic="line", variant=4 * chance.randrange(3))
                yield from _pair(own, as_copied(text.split(), story_tokens(own)))


def pairs_of(games: Sequence[Game], seed: int) -> tuple[list[Pair], Counter[str]]:
    """Returns the sound pairs of some games, and how many there were of each kind."""
    chance, pairs, counts = random.Random(seed), list[Pair](), Counter[str]()
    for game in games:
        for brief in briefs_of(varied(game, chance), chance):
            target = framed(brief)
            is_sound = not any(faults(filled(brief, target), brief))
            pairs += _pair(brief, target) if is_sound else ()
            counts["model-written" if is_sound else "refused"] += 1
        if game.corpus == "mlb" and chance.random() < _WITH_HUMAN_TEXT:
            pairs += (human := list(_human_pairs(game, chance)))
            counts["from the corpus"] += len(human)
    return pairs, counts


def balanced(pairs: Sequence[Pair]) -> list[Pair]:
    """Returns the pairs with common shapes thinned. Rare ones are repeated with other numbers."""
    shapes, chance = defaultdict[str, list[Pair]](list), random.Random(0)
    for pair in dict.fromkeys(pairs):
        shapes[re.sub(r"(?<!\S)\d+(?!\S)", "0", pair[0])].append(pair)
    kept = []
    for own in shapes.values():
        kept += own[:_MOST] + [
            _with_other_numbers(chance.choice(own), chance) for _ in range(_FEWEST - len(own))
        ]
    return kept


def _with_other_numbers(pair: Pair, chance: random.Random) -> Pair:
    """Shifts the numbers from 5 up, which keeps their order. Lower ones may choose words."""
    shift = chance.randint(0, 25)
    source, target = (
        re.sub(r"(?<!\S)\d+(?!\S)", lambda x: str(int(x[0]) + shift * (4 < int(x[0]) < 170)), side)
        for side in pair
    )
    return source, target


def prepared(folders: dict[str, Path], split: str) -> tuple[list[Pair], Counter[str]]:
    jobs = []
    for corpus, folder in folders.items():
        games = read_split(folder, split)
        # Overtime is rare, so those games are all used.
        games.sort(
            key=lambda game: not facts_of(game).value("overtime") if corpus == "rotowire" else 0
        )
        games = games[: GAMES[corpus][split]]
        jobs += [(games[at : at + _AT_ONCE], at) for at in range(0, len(games), _AT_ONCE)]
    results = list(cores.starmap(pairs_of, jobs, spread=True))
    pairs = [pair for own, _ in results for pair in own]
    return balanced(pairs) if split == "train" else pairs, sum(
        (x for _, x in results), Counter[str]()
    )


@click.command(help=__doc__)
@click.argument("rotowire", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("mlb", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.option("--steps", default=6000, show_default=True)
def main(rotowire: Path, mlb: Path, out: Path, steps: int) -> None:
    from d2t_jax.cli.running import keep_memory
    from d2t_jax.cli.training_progress import TrainingProgress
    from d2t_jax.files import write_whole
    from d2t_jax.macro.folder import save_recap
    from d2t_jax.macro.generating import Writing
    from d2t_jax.macro.plain import network_of
    from d2t_jax.nn.devices import Devices
    from d2t_jax.nn.lstm.generator import GeneratorConfig
    from d2t_jax.nn.search.beam import Search
    from d2t_jax.nn.training.fitting import Prepared, fit, vocabulary_in
    from d2t_jax.nn.training.settings import Training
    from d2t_jax.nn.vocabulary import END

    folders = {"rotowire": rotowire, "mlb": mlb}
    if not (kept := out / "pairs.json").exists():
        write_whole(
            kept, json.dumps({split: prepared(folders, split) for split in SPLITS}).encode()
        )
    (train, counts), (valid, _) = json.loads(kept.read_text()).values()
    click.echo(f"Sentences: {counts}", err=True)
    symbols = (*SLOTS, slots.WORDS, *basketball.SYMBOLS)
    words = vocabulary_in(
        out / "generator", lambda: [x for pair in train for x in pair], 500, symbols
    )
    examples: list[Any] = [
        [
            {"inputs": np.array(words.encode(x)), "targets": np.array([*words.encode(y), END])}
            for x, y in pairs
        ]
        for pairs in (train, valid)
    ]
    config = GeneratorConfig(
        embedding=96, hidden=192, dropout=0.1, input_feeding=False, number_sizes=True
    )
    training = Training(
        steps=steps,
        batch_size=32,
        shape_groups=3,
        validate_every=500,
        patience=6,
        optimizer="adamw",
        learning_rate=0.003,
        weight_decay=0.1,
        clip_norm=1.0,
        init_range=0.0,
        per_token=True,
    )
    module = network_of(config, len(words))
    keep_memory()
    with TrainingProgress() as progress:
        params, loss = fit(
            module, training, Prepared(out / "generator", words, *examples), progress, Devices()
        )
    search = Search(beam_size=4, min_length=3, max_length=72, length_penalty=0.0)
    provenance = {
        "data_sha256": {corpus: fingerprints(folder) for corpus, folder in folders.items()},
        "sentences": counts,
        "pairs": len(train),
        "generator": dataclasses.asdict(training),
        "valid_loss": loss,
    }
    save_recap(
        out / "model",
        Writing(module=module, params=params, vocabulary=words, search=search),
        provenance,
    )


if __name__ == "__main__":
    main()
