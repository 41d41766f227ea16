"""The pipeline of `d2t beam`: from a file pattern to sharded JSON Lines."""

from collections import Counter
from collections.abc import Mapping, Sequence

import apache_beam as beam
from apache_beam.io.filesystems import FileSystems
from apache_beam.metrics import Metrics, MetricsFilter
from apache_beam.options.pipeline_options import PipelineOptions, StandardOptions
from apache_beam.portability.api import beam_provision_api_pb2
from apache_beam.runners.portability.fn_api_runner.fn_runner import (
    ExtendedProvisionInfo,
    FnApiRunner,
)
from apache_beam.runners.portability.portable_runner import JobServiceHandle

from d2t_jax.api.json_rows import json_line
from d2t_jax.beam.reading import Read
from d2t_jax.beam.transforms import METRICS, Check, Generate
from d2t_jax.errors import InputError

# Beam's own default downloads the program Prism. This runner is part of its Python package.
LOCAL_RUNNER = "FnApiRunner"
_BAD_SUFFIX = ".bad"


def pipeline_options(flags: Sequence[str]) -> PipelineOptions:
    """Returns Beam's options for some command-line flags, with the local runner by default.

    Raises:
        InputError: if the local runner is given a flag that Beam would discard. A cluster's runner
            may have flags of its own, so those are passed on.
    """
    if flags and not flags[0].startswith("-"):
        raise InputError(f"{flags[0]}: is no option. Put a file pattern in quotes.")
    options = PipelineOptions(list(flags))
    standard = options.view_as(StandardOptions)
    standard.runner = standard.runner or LOCAL_RUNNER
    if is_local(options):
        known = PipelineOptions([]).get_all_options()
        if unknown := sorted(options.get_all_options(retain_unknown_options=True).keys() - known):
            raise InputError(f"--{unknown[0]}: is an option of neither d2t nor Beam. Correct it.")
    return options


def is_local(options: PipelineOptions) -> bool:
    """Returns whether the options name the runner that works on this machine."""
    return options.view_as(StandardOptions).runner == LOCAL_RUNNER


def output_patterns(prefix: str) -> tuple[str, str]:
    """Returns the patterns that match a run's results and its refusals."""
    return f"{prefix}-*.jsonl", f"{prefix}{_BAD_SUFFIX}-*.jsonl"


def run(
    read: Read,
    steps: Sequence[Generate | Check],
    prefix: str,
    options: PipelineOptions,
    shards: int = 0,
) -> Counter[str]:
    """Runs the steps on what `read` gives, and returns the pipeline's counters by name.

    Results go to `PREFIX-00000-of-0000N.jsonl`, and refusals to `PREFIX.bad-00000-of-00001.jsonl`.
    The counters `good` and `bad` count their rows.

    Args:
        read: Gives the records.
        steps: The transforms to apply, in order.
        prefix: The start of the output files' paths.
        options: Beam's options.
        shards: How many files the results fill. With 0, the runner decides.

    Raises:
        InputError: if files with that prefix exist.
    """
    runner = _local_runner(options) if is_local(options) else None
    pipeline = beam.Pipeline(runner, options)  # This gives the file systems their options too.
    _require_unused(prefix)
    good, bad = pipeline | read
    refusals = [bad]
    for step in steps:
        good, bad = good | step
        refusals.append(bad)
    _write(good | "Fields" >> beam.Map(lambda item: item.fields), "good", prefix, shards)
    _write(refusals | "Refusals" >> beam.Flatten(), "bad", prefix + _BAD_SUFFIX, 1)
    result = pipeline.run()
    result.wait_until_finish()
    counts = Counter[str]()
    for counter in result.metrics().query(MetricsFilter().with_namespace(METRICS))["counters"]:
        counts[counter.key.metric.name] += counter.result
    return counts


def _local_runner(options: PipelineOptions) -> FnApiRunner:
    """Returns the local runner, set up to pass the options on to its worker processes.

    One that is chosen by name passes none, so its workers would not know a file system's address.
    """
    settings = options.get_all_options()
    settings["default_sdk_harness_log_level"] = settings["default_sdk_harness_log_level"] or "ERROR"
    encoded = JobServiceHandle.encode_pipeline_options(settings)
    provision = beam_provision_api_pb2.ProvisionInfo(pipeline_options=encoded)
    return FnApiRunner(provision_info=ExtendedProvisionInfo(provision))


def _require_unused(prefix: str) -> None:
    """Refuses to replace an earlier run's shards, or to mix new ones with them."""
    for found in FileSystems.match(list(output_patterns(prefix))):
        if found.metadata_list:
            first = min(file.path for file in found.metadata_list)
            raise InputError(f"{first}: already exists. Choose another --output.")


def _write(rows: beam.PCollection, name: str, prefix: str, shards: int) -> None:
    lines = rows | f"Encode {name}" >> beam.Map(_counted_line, name)
    lines | f"Write {name}" >> beam.io.WriteToText(prefix, ".jsonl", num_shards=shards)


def _counted_line(row: Mapping[str, object], counter: str) -> str:
    Metrics.counter(METRICS, counter).inc()
    return json_line(row)
