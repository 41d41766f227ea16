"""Table 2 of the macro-planning paper: the scores of the reports."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from d2t_jax.api.scoring import tallies
from d2t_jax.data.games.game import Game
from d2t_jax.files import read_lines
from d2t_jax.inputs.splits import read_split
from papers import CONTENT, as_markdown, stored, with_margins

_HEADINGS = ("System", "From", "RG #", "RG P", "CS P", "CS R", "CS F", "CO", "BLEU")
_SCORES = ("rg_count", "rg_precision", *CONTENT, "bleu")


def tables(folder: Path, systems: Mapping[str, Any]) -> Iterator[str]:
    """Yields the table of the test games, and for RotoWire that of the games not in train."""
    games = read_split(folder, "test")
    files = [path for system in systems.values() for path in _outputs(folder, system).values()]
    counted = dict(zip(files, tallies(games, map(read_lines, files)), strict=True))
    new = _not_in_train(games, read_split(folder, "train"))
    rows, new_rows = [], []
    for name, system in systems.items():
        if "paper" in system:
            rows.append([name, "The paper", *(f"{x:.1f}" for x in system["paper"])])
        for source, path in _outputs(folder, system).items():
            rows.append([name, source, *with_margins(counted[path], _SCORES)])
            cells = with_margins(counted[path].only(new), _SCORES)
            new_rows.append([name, source.split(":")[0], *cells])
        if "ours" in system and "run" not in system:
            rows.append([name, "Ours: not run"])
    yield f"On all {len(games)} games:\n\n{as_markdown(_HEADINGS, rows)}"
    if games[0].corpus == "rotowire":
        title = f"On the {len(new)} games that are not in train"
        yield f"{title}:\n\n{as_markdown(_HEADINGS, new_rows)}"


def _outputs(folder: Path, system: Mapping[str, Any]) -> dict[str, Path]:
    """Returns the files of a system's test outputs, by the words that say whose they are."""
    files = {}
    if "published" in system:
        files["Its outputs"] = folder / f"test.{system['published']}.txt.gz"
    if "run" in system:
        files[f"Ours: {system['run']}"] = stored(system["ours"])
    return files


def _not_in_train(games: Sequence[Game], train: Sequence[Game]) -> list[int]:
    trained = {(x.date, x.home.name, x.visitors.name) for x in train}
    return [n for n, x in enumerate(games) if (x.date, x.home.name, x.visitors.name) not in trained]
