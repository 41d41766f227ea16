"""Table 3 of the macro-planning paper: each system's plans against the gold plans."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from d2t_jax.cli.running import inning_judge
from d2t_jax.data.games.game import references
from d2t_jax.data.games.gold import Plan
from d2t_jax.files import read_lines
from d2t_jax.inputs.splits import read_split
from d2t_jax.macro.fixed_plan import baseline_plan
from d2t_jax.metrics.content import plan_tally
from d2t_jax.sports import plans_of
from d2t_jax.writing.games.plan_file import read_plans
from papers import CONTENT, as_markdown, stored, with_margins

_HEADINGS = ("System", "From", "CS P", "CS R", "CS F", "CO")


def tables(folder: Path, systems: Mapping[str, Any]) -> Iterator[str]:
    """Yields the table of a corpus's test games.

    The authors published texts and no plans, so theirs are rebuilt from the texts.
    """
    games, judge = read_split(folder, "test"), inning_judge(None)
    gold, rows = plans_of(games, references(games), judge), []

    def cells(plans: Sequence[Plan]) -> list[str]:
        return with_margins(plan_tally(gold, plans), CONTENT)

    for name, system in systems.items():
        if system.get("fixed"):
            rows.append([name, "`d2t plan --fixed`", *cells(list(map(baseline_plan, games)))])
            continue
        if "paper" in system:
            rows.append([name, "The paper", *(f"{x:.1f}" for x in system["paper"])])
            texts = read_lines(folder / f"test.{system['published']}.txt.gz")
            rows.append([name, "Its outputs", *cells(plans_of(games, texts, judge))])
        if "run" in system:
            ours = read_plans(stored(system["ours"]), games)
            rows.append([name, f"Ours: {system['run']}", *cells(ours)])
        else:
            rows.append([name, "Ours: not run"])
    yield as_markdown(_HEADINGS, rows)
