"""`d2t beam`."""

import importlib.util
import logging
from typing import Any

import click

from d2t_jax.cli.csv_options import choice, csv_options
from d2t_jax.cli.finder_options import llm_option
from d2t_jax.cli.running import (
    batch_option,
    devices_option,
    int8_option,
    model_option,
    pronouns_option,
)
from d2t_jax.errors import InputError

_VERDICTS = ("supported", "contradicted", "unsupported")


@click.command(context_settings={"ignore_unknown_options": True})
@click.option(
    "--input", "pattern", metavar="PATTERN", required=True, help="The files of games or tables."
)
@click.option(
    "--output", metavar="PREFIX", required=True, help="The start of the output files' paths."
)
@click.option(
    "--shards",
    type=click.IntRange(1),
    metavar="N",
    help="How many files the results fill. [default: the runner decides]",
)
@click.option("--check", is_flag=True, help="Also check each text that is written.")
@click.option(
    "--texts",
    metavar="PATTERN",
    help="Check these texts, and write none: JSON Lines with file, number and text.",
)
@click.option("--fix", is_flag=True, help="Correct each text that is checked.")
@llm_option
@model_option
@click.option(
    "--unguarded", is_flag=True, help="Decode as the papers do: the likeliest text, unchecked."
)
@devices_option("1")
@batch_option
@int8_option
@pronouns_option
@click.option("--encoding", metavar="NAME", help="That of the input, if it is not UTF-8.")
@click.option("--sheet", metavar="NAME", help="The sheet of each .xlsx file, if not the first.")
@click.option(
    "--schema", metavar="FILE", help="What the columns mean. Each worker reads this file."
)
@csv_options
@click.argument("flags", metavar="[BEAM_OPTIONS]...", nargs=-1, type=click.UNPROCESSED)
def beam(
    pattern: str,
    output: str,
    shards: int | None,
    check: bool,
    texts: str | None,
    fix: bool,
    llm: str | None,
    model: str | None,
    unguarded: bool,
    devices: str,
    batch_size: int | None,
    int8: bool,
    pronouns: str | None,
    encoding: str | None,
    sheet: str | None,
    schema: str | None,
    flags: tuple[str, ...],
    **table_options: Any,
) -> None:
    """Write or check texts for many files, as an Apache Beam pipeline.

    Results go to PREFIX-*.jsonl, and refused records to PREFIX.bad-*.jsonl. Any other option is
    Beam's own, such as --runner or --direct_num_workers. Without --runner the pipeline runs on
    this machine. A check exits 1 if a claim is contradicted, or if none is supported.
    """
    is_checked = check or texts is not None
    if (fix or llm is not None) and not is_checked:
        raise click.UsageError("--fix and --llm are for the check. Add --check or --texts.")
    if texts is not None and (model is not None or unguarded):
        raise click.UsageError("--texts writes nothing, so it takes no --model or --unguarded.")
    if not importlib.util.find_spec("apache_beam"):
        raise click.ClickException('Apache Beam is not installed. Run `pip install ".[beam]"`.')
    from d2t_jax.beam import Check, Generate, Read, pipeline

    options = pipeline.pipeline_options(flags)
    if pipeline.is_local(options):
        _require_usable(model, llm)
    else:
        logging.disable(logging.NOTSET)  # A cluster's runner tells of its job in the log.
    read = Read(
        pattern,
        texts=texts,
        encoding=encoding,
        pronouns=pronouns,
        sheet=sheet,
        schema=schema,
        **choice(**table_options),
    )
    steps: list[Generate | Check] = []
    if texts is None:
        steps.append(
            Generate(model, unguarded=unguarded, devices=devices, batch_size=batch_size, int8=int8)
        )
    if is_checked:
        steps.append(Check(llm=llm, fix=fix))
    counts = pipeline.run(read, steps, output, options, shards or 0)

    results, refusals = pipeline.output_patterns(output)
    if not counts["good"]:
        raise InputError(f"{pattern}: every record was refused. {refusals} gives the reasons.")
    click.echo(f"Results: {counts['good']}, in {results}", err=True)
    click.echo(f"Refused: {counts['bad']}, in {refusals}", err=True)
    if is_checked:
        click.echo("Claims: " + ", ".join(f"{counts[x]} {x}" for x in _VERDICTS), err=True)
        if counts["contradicted"] or not counts["supported"]:
            raise SystemExit(1)


def _require_usable(model: str | None, llm: str | None) -> None:
    """Refuses a missing model or server now, since a worker could report it only as a crash."""
    from d2t_jax.api.checking import finder_maker
    from d2t_jax.api.loading import WITHOUT_NETWORK
    from d2t_jax.nn.folder import find

    if model is not None and model not in WITHOUT_NETWORK:
        find(model)
    finder_maker(llm)
