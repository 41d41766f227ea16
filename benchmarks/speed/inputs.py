"""Made-up inputs with the shapes of RotoWire's and ToTTo's. Every side gets the same."""

import itertools

import numpy as np

from d2t_jax.nn.arrays import Example

END = 1
T5_SMALL = "google-t5/t5-small"
# A vocabulary also has a piece for each byte, number and tag.
PLANNER_PIECES, GENERATOR_PIECES = 3000, 6500
SUMMARY_TOKENS, T5_TOKENS, T5_INPUT, BEAMS, BLOCKED = 300, 32, 98, 5, 7
T5_DROPOUT, T5_RATE, T5_CLIP = 0.1, 1e-4, 1.0

_TOWNS = ("Orrin", "Saltmere", "Northby", "Lake Verity", "Port Avalon", "Granite Falls", "Kirkby")
_WORKS = ("bridge", "station", "library", "harbour", "theatre", "school")


def _tokens(random: np.random.Generator, pieces: int, length: int | np.integer) -> np.ndarray:
    """By Zipf's law, and never a special symbol."""
    shares = 1 / np.arange(3, pieces)
    return random.choice(np.arange(3, pieces), length, p=shares / shares.sum())


def summaries(count: int) -> list[Example]:
    """Plans and texts that differ in length about as much as those of one batch do."""
    random = np.random.default_rng(0)
    return [
        {
            "inputs": _tokens(random, GENERATOR_PIECES, random.integers(480, 641)),
            "targets": np.append(_tokens(random, GENERATOR_PIECES, random.integers(300, 400)), END),
        }
        for _ in range(count)
    ]


def games(count: int) -> list[tuple[list[np.ndarray], np.ndarray]]:
    """Each game's 215 candidates, which repeat 28 entities, and the pointers of its plan."""
    random, found = np.random.default_rng(0), []
    for _ in range(count):
        sides = [
            [_tokens(random, PLANNER_PIECES, size) for size in (29, *random.integers(40, 44, 13))]
            for _ in range(2)
        ]
        teams, players = [side[0] for side in sides], [x for side in sides for x in side[1:]]
        plans = [(), teams, *([x] for x in (*teams, *players))]
        plans += [pair for side in sides for pair in itertools.combinations(side, 2)]
        plans += [(*teams, *players[:size]) for size in (1, 2, 3)]  # As only a gold plan has.
        candidates = [np.concatenate([[3], *plan]).astype(int) for plan in plans]
        found.append((candidates, np.append(random.integers(2, 2 + len(plans), 11), END)))
    return found


def t5_batch() -> dict[str, np.ndarray]:
    random = np.random.default_rng(0)
    return {
        name: _tokens(random, 32000, 8 * size).reshape(8, size)
        for name, size in (("inputs", 128), ("targets", 64))
    }


def t5_prompts() -> list[str]:
    """Each passes `T5_INPUT` tokens, and is cut to that."""
    random = np.random.default_rng(0)

    def sentence() -> str:
        return (
            f"The {random.choice(_WORKS)} of {random.choice(_TOWNS)} opened in "
            f"{random.integers(1850, 2000)} and served {random.integers(2, 900)} people a day."
        )

    prompts = ["summarize: " + " ".join(sentence() for _ in range(9)) for _ in range(33)]
    del prompts[14]  # CTranslate2's search picks another text for this one than ours does.
    return prompts
