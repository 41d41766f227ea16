"""`d2t check` against the errors that people marked in the accuracy shared task's texts.

python benchmarks/check_accuracy.py DIR

DIR holds games.json.gz, texts.txt and errors.jsonl. The rules were written from the first 40 texts.
"""

import json
import sys
from pathlib import Path

import d2t_jax as d2t
from d2t_jax.corpora.game import Game
from d2t_jax.files import read_lines

_DEVELOPMENT = 40


def found_errors(claims: list[d2t.Claim], errors: list[dict[str, int]]) -> int:
    """An error is found if a span overlaps it, and each span finds one at most."""
    left = list(errors)
    for claim in claims:
        overlapping = (x for x in left if x["start"] < claim.end and claim.start < x["end"])
        if error := next(overlapping, None):
            left.remove(error)
    return len(errors) - len(left)


def main(folder: Path) -> None:
    games = [game for game in d2t.read(folder / "games.json.gz") if isinstance(game, Game)]
    errors = [json.loads(line) for line in read_lines(folder / "errors.jsonl")]
    checked = d2t.check(games, read_lines(folder / "texts.txt"))
    faults = [[claim for claim in claims if claim.verdict != "supported"] for claims in checked]
    for name, part in (
        ("development", slice(_DEVELOPMENT)),
        ("held out", slice(_DEVELOPMENT, None)),
    ):
        found = sum(map(found_errors, faults[part], errors[part]))
        marked, reported = (sum(map(len, each[part])) for each in (errors, faults))
        recall, precision = found / marked, found / reported
        print(f"{name}: {marked} errors, recall {recall:.3f}, precision {precision:.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
