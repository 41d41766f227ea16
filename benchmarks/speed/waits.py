"""Times the commands that users wait for, as whole processes: see docs/results/speed.md."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import click
import psutil

from d2t_jax.data.json_records import records
from d2t_jax.files import stream_text
from d2t_jax.inputs.split_files import split_files
from d2t_jax.inputs.splits import read_split, read_tables

_D2T = Path(sys.executable).with_name("d2t")
_EXAMPLE = Path(__file__).parents[2] / "examples" / "nba_game.json"
_TABLES = 7700
_NAMES = ("help", "one", "generate", "check", "score", "tables", "prepare")
_Folder = click.Path(exists=True, file_okay=False, path_type=Path)


def timed(title: str, *arguments: object, out: Path, until: str | None = None) -> None:
    """Memory is the sum over its processes. With `until`, it is stopped when it says that."""
    log, start, peak = out.with_suffix(".log"), time.perf_counter(), 0
    with out.open("w") as stdout, log.open("w") as stderr:
        process = subprocess.Popen([_D2T, *map(str, arguments)], stdout=stdout, stderr=stderr)
        own = psutil.Process(process.pid)
        while process.poll() is None and not (until and until in log.read_text()):
            with contextlib.suppress(psutil.NoSuchProcess, subprocess.TimeoutExpired):
                peak = max(peak, sum(x.memory_info().rss for x in (own, *own.children())))
                process.wait(0.25)
    seconds = time.perf_counter() - start
    if process.poll() is None:
        process.terminate()
        process.wait()
    elif process.returncode and "Error" in log.read_text():
        raise click.ClickException(log.read_text())
    click.echo(f"{title:<34}{seconds:7.1f} s{peak / 1e9:6.1f} GB")


def _repeated(source: Path, count: int, path: Path) -> Path:
    rows = (json.dumps(record.value) for record in records(stream_text(source), source))
    path.write_text("\n".join(islice(cycle(rows), count)))
    return path


@click.command(help=__doc__)
@click.argument("rotowire", type=_Folder)
@click.argument("totto", type=_Folder)
@click.argument("names", nargs=-1, type=click.Choice(_NAMES))
@click.option("--times", default=1, help="Repeat the games and tables this many times.")
@click.option("--texts", type=Path, help="Keep the reports here, or take them from here.")
def main(rotowire: Path, totto: Path, names: tuple[str, ...], times: int, texts: Path) -> None:
    names, count = names or _NAMES, times * len(read_split(rotowire, "valid"))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["XDG_CACHE_HOME"] = scratch
        out, texts = folder / "out", texts or folder / "reports"
        games = _repeated(split_files(rotowire, "valid")[0], count, folder / "games.jsonl")
        if "help" in names:
            timed("--help", "--help", out=out)
        if "one" in names:
            timed("generate, one game, first time", "generate", _EXAMPLE, out=out)
            timed("generate, one game", "generate", _EXAMPLE, out=out)
        if "generate" in names:
            timed(f"generate, {count} games", "generate", games, "--format=jsonl", out=texts)
        for verb in (name for name in names if name in ("check", "score")):
            if not texts.exists():
                raise click.UsageError(f"{verb} needs generate, or --texts.")
            reports = _repeated(texts, count, folder / "reports.jsonl")
            timed(f"{verb}, {count} reports", verb, games, reports, out=out)
        if "tables" in names:
            size = times * _TABLES
            tables = _repeated(split_files(totto, "train")[0], size, folder / "tables.jsonl")
            lines = (" ".join(x.references[-1].split()[1:]) for x in read_tables(totto, "train"))
            (folder / "lines").write_text("\n".join(islice(cycle(lines), size)))
            timed(f"score, {size} tables", "score", tables, folder / "lines", out=out)
        if "prepare" in names:
            train = ("train", "--gin_file=rotowire_cpu.gin", "--data", rotowire)
            timed(
                "train, to its first stage",
                *train,
                "--out",
                folder / "run",
                out=out,
                until="Training",
            )
