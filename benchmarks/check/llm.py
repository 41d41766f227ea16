"""Measures the check with a language model's recorded answers to the product's exact prompts.

Write the prompts with `prompts`, have a model answer each into a file NAME.answer beside its
NAME.prompt, and `pack` the answers. Run `prompts` again for the retries, until it writes none.
`score` then replays the answers. FOLDER holds labelled sentences, or else the accuracy shared task.
"""

import gzip
import hashlib
import json
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import click

from check import accuracy, sentences
from d2t_jax.checking.llm import model_finders
from d2t_jax.errors import InputError
from d2t_jax.files import read_lines, write_whole

TOGETHER = 20  # The labelled sentences in one text.
_SENTENCE = re.compile(r'^\d+(?: \(\w+\))?: (".*")$', re.MULTILINE)
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_FILE = click.Path(dir_okay=False, path_type=Path)


def key_of(prompt: str) -> str:
    return hashlib.sha256(prompt.encode()).hexdigest()[:16]


def recorded(path: Path) -> dict[str, str]:
    """Returns the answers in a gzipped JSON Lines file by their prompts' keys, if it exists."""
    rows = map(json.loads, read_lines(path)) if path.exists() else ()
    return {row["prompt"]: row["answer"] for row in rows}


def replayed(path: Path) -> Callable[[str], str]:
    """Returns a model that gives the recorded answers. It refuses a prompt that has none."""
    answers = recorded(Path(path))

    def answer(prompt: str) -> str:
        if key_of(prompt) not in answers:
            raise InputError(f"{path}: has no answer to the prompt {key_of(prompt)}. Record one.")
        return answers[key_of(prompt)]

    return answer


def unanswered(
    run: Callable[[Callable[[str], str]], object], answers: Mapping[str, str]
) -> list[str]:
    """Returns the prompts that `run` asks of the model that it is given, and that lack answers."""
    missing: set[str] = set()

    def answer(prompt: str) -> str:
        if key_of(prompt) not in answers:
            missing.add(prompt)
        return answers.get(key_of(prompt), "")

    run(answer)
    # A retry opens with its first prompt, and is not yet known while that has no answer.
    known = (x for x in missing if not any(x != other and x.startswith(other) for other in missing))
    return sorted(known, key=key_of)


def write_prompts(prompts: Sequence[str], out: Path) -> None:
    """Writes each prompt under its key, in batches of which none has a sentence twice.

    A report is asked about both with and without its errors, and a reader of both would see them.
    """
    batches: list[set[str]] = []
    for prompt in prompts:
        sentences = set(_SENTENCE.findall(prompt.rpartition("# The text")[2]))
        # Two versions of a sentence begin or end alike.
        own = {piece for x in sentences if len(x) > 40 for piece in (x[:40], x[-40:])}
        at = next((at for at, held in enumerate(batches) if not held & own), len(batches))
        if at == len(batches):
            batches.append(set())
        batches[at] |= own
        write_whole(out / f"batch{at + 1}" / f"{key_of(prompt)}.prompt", prompt.encode())


def outcomes(folder: Path, model: Callable[[str], str]) -> list[sentences.Outcome]:
    return sentences.outcomes(folder, model_finders(model), TOGETHER)


def _is_shared_task(folder: Path) -> bool:
    return (folder / "errors.jsonl").exists()


def _measured(folder: Path, model: Callable[[str], str]) -> object:
    if _is_shared_task(folder):
        return accuracy.figures(folder, accuracy.HELD_OUT, model)
    return outcomes(folder, model)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("folder", type=_FOLDER)
@click.argument("answers", type=_FILE)
@click.option("--out", type=click.Path(path_type=Path), help="Write the prompts under this folder.")
def prompts(folder: Path, answers: Path, out: Path | None) -> None:
    """Lists the prompts for FOLDER that ANSWERS lacks, retries included. ANSWERS need not exist."""
    missing = unanswered(lambda model: _measured(folder, model), recorded(answers))
    if out:
        write_prompts(missing, out)
    for prompt in missing:
        click.echo(key_of(prompt))
    click.echo(f"{len(missing)} prompts have no answer.", err=True)


@main.command()
@click.argument("folder", type=_FOLDER)
@click.argument("answers", type=_FILE)
def pack(folder: Path, answers: Path) -> None:
    """Adds each file NAME.answer under FOLDER to ANSWERS, a gzipped JSON Lines file."""
    found = recorded(answers) | {x.stem: x.read_text("utf-8") for x in folder.rglob("*.answer")}
    rows = (json.dumps({"prompt": key, "answer": found[key]}) + "\n" for key in sorted(found))
    write_whole(answers, gzip.compress("".join(rows).encode(), mtime=0))
    click.echo(f"{answers} has {len(found)} answers.")


@main.command()
@click.argument("folder", type=_FOLDER)
@click.argument("answers", type=_FILE)
@click.option("--list", "is_listed", is_flag=True, help="Also print each outcome.")
def score(folder: Path, answers: Path, is_listed: bool) -> None:
    """Prints the check's results on FOLDER with the recorded ANSWERS."""
    try:
        if _is_shared_task(folder):
            click.echo(_measured(folder, replayed(answers)))
            return
        found = outcomes(folder, replayed(answers))
    except InputError as error:
        raise click.ClickException(str(error)) from error
    for outcome in found if is_listed else ():
        click.echo(f"{outcome.group}\t{','.join(sorted(outcome.results))}\t{outcome.text!r}")
    sentences.print_counts(found)
