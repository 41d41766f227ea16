"""Measures the table check on sentences that were written without sight of it.

python benchmarks/run.py check-tables benchmarks/tables/test [--show]
"""

import json
from collections import Counter
from pathlib import Path

import click

import d2t_jax as d2t


@click.command(help=__doc__)
@click.argument("folder", type=Path)
@click.option("--show", is_flag=True, help="Print each sentence that is judged wrongly.")
def main(folder: Path, show: bool) -> None:
    seen, caught = Counter[tuple[bool, str]](), Counter[tuple[bool, str]]()
    for line in (folder / "sentences.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        tables = d2t.read(
            folder / case["table"], rows=[case["row"]] if case["row"] else None, title=""
        )
        (claims,) = d2t.check(tables, [case["text"]])
        is_contradicted = any(claim.verdict == "contradicted" for claim in claims)
        for kind in (case["kind"], "all"):
            seen[case["true"], kind] += 1
            caught[case["true"], kind] += is_contradicted
        if show and is_contradicted == case["true"]:
            click.echo(f"{case['true']}, {case['table']}, row {case['row']}: {case['text']}")
            click.echo(
                "".join(
                    f"    {x.verdict} [{x.text}] {x.about} {x.correct or ''}\n"
                    for x in claims
                    if x.verdict != "supported"
                ),
                nl=False,
            )
    click.echo(f"{'Contradicted':<12}{'false':>10}{'true':>10}")
    for kind in sorted({kind for _, kind in seen}, key=lambda kind: (kind == "all", kind)):
        shares = (f"{caught[x, kind]}/{seen[x, kind]}" for x in (False, True))
        click.echo(f"{kind:<12}" + "".join(f"{share:>10}" for share in shares))
