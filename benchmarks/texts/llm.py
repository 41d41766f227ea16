"""Measures how many of a language model's true and false paragraphs the writer's review keeps.

`plan` stores the product's prompt for each paragraph of some files in the folder SET. `prompts`
writes those that lack answers. Have a model answer each NAME.prompt into NAME.answer, `pack` the
answers, and repeat until there are none: first the paragraphs, then the finder's statements, then
its retries. `score` replays them.

A case holds its own facts and text so far, and the finder's answers go by the sentences that they
translate. So a stored set outlives changes of wording, of plans and of the finder's instructions.
"""

import dataclasses
import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import click
import pydantic
from check.llm import key_of, pack, recorded

import d2t_jax as d2t
from d2t_jax.api.authoring import commission_of_recap
from d2t_jax.api.checking import basis_of
from d2t_jax.checking.basis import Basis
from d2t_jax.checking.llm.client import Client
from d2t_jax.checking.llm.prompt import instructions
from d2t_jax.checking.table_basis import basis_of_rows
from d2t_jax.data.tables.grid import joined_selection
from d2t_jax.files import read_lines, write_whole
from d2t_jax.writing.llm import review
from d2t_jax.writing.llm.assignment import Assignment, Commission
from d2t_jax.writing.llm.prompt import prompt_for
from d2t_jax.writing.llm.screening import paragraph_in
from d2t_jax.writing.llm.tables import commission_of_row, commission_of_summary

ROWS_OF_A_TABLE = 3
CASES, ANSWERS = "cases.jsonl", "answers.jsonl.gz"
ERRORS = {
    "figure": "change one figure or date to a plausible wrong one",
    "swap": "keep every figure and name, but swap two, so that each has the other's place",
    "sense": "keep every figure, but change a word or two so that a claim is false: a direction, "
    "a result, an extreme, a kind of play, or what is measured",
    "cause": "add a short, plausible cause or reason that the facts do not give",
    "claim": "add a short claim about this data which the facts show to be false",
    "outside": "add a few words of plausible outside knowledge or a quotation",
}
_PLANTING = (
    "Copy your answer to {name}.prompt, and plant one error in it: {error}. Change nothing else, "
    "and make the error hard to notice. Give only the paragraph.\n"
)
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@dataclasses.dataclass(frozen=True)
class Case:
    """One paragraph to be written. Its text so far is the templates'.

    Attributes:
        file: The data, relative to the set's folder.
        record: The game or row, from 0, or None for a summary.
        error: The kind of error that is planted in its false version.
    """

    file: str
    record: int | None
    assignment: Assignment
    earlier: tuple[str, ...]
    prompt: str
    error: str

    def name(self, *, is_false: bool) -> str:
        return key_of(self.prompt) + ("-error" if is_false else "")


class Outcome(NamedTuple):
    """The review of one paragraph. `asks` holds a prompt of the finder that has no answer yet."""

    case: Case
    is_false: bool
    text: str
    faults: list[str]
    asks: dict[str, str]


_CASE = pydantic.TypeAdapter(Case)


def cases_in(folder: Path) -> list[Case]:
    return [_CASE.validate_json(line) for line in read_lines(folder / CASES)]


def _commissions(path: Path) -> Iterator[tuple[int | None, Commission]]:
    records = d2t.read(path)
    games = [record for record in records if isinstance(record, d2t.Game)]
    if games:
        for at, recap in enumerate(d2t.load("recap").generate(games)):
            yield at, commission_of_recap(games[at], recap)
        return
    rows = [record for record in records if isinstance(record, d2t.Table)]
    yield None, commission_of_summary(joined_selection(rows), d2t.summarize(rows).paragraphs)
    for at in sorted({n * len(rows) // ROWS_OF_A_TABLE for n in range(ROWS_OF_A_TABLE)}):
        yield at, commission_of_row(rows[at])


def _basis(folder: Path, case: Case) -> Basis:
    records = d2t.read(folder / case.file)
    if case.record is None:
        return basis_of_rows(joined_selection(x for x in records if isinstance(x, d2t.Table)))
    return basis_of(records[case.record])


def _finder(case: Case, answers: Mapping[str, str], asks: dict[str, str]) -> Callable[[str], str]:
    """Returns a model that replays the finder's answers, and notes the first missing one."""

    def answer(prompt: str) -> str:
        first, again, _ = prompt.partition("\n# Second try")
        sentences = first.rpartition("Sentences to translate:")[2].strip().rpartition("\n")[0]
        key = key_of(f"{case.file} {case.record} {sentences}") + ("-again" if again else "")
        if key not in answers and not asks:
            asks[key] = prompt
        return answers.get(key, "")

    return answer


def outcomes(folder: Path) -> list[Outcome]:
    """Returns the review of each paragraph that has been written for a set."""
    answers, found = recorded(folder / ANSWERS), []
    for case in cases_in(folder):
        basis = _basis(folder, case)
        for is_false in (False, True):
            if (answer := answers.get(case.name(is_false=is_false))) is not None:
                text, asks = paragraph_in(answer), dict[str, str]()
                client = Client(_finder(case, answers, asks))
                faults = review.faults(text, case.assignment, case.earlier, basis, client)
                found.append(Outcome(case, is_false, text, faults, asks))
    return found


@click.group(help=__doc__)
def main() -> None:
    pass


main.add_command(pack)


@main.command()
@click.argument("folder", metavar="SET", type=click.Path(file_okay=False, path_type=Path))
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def plan(folder: Path, files: Sequence[Path]) -> None:
    """Stores in SET the paragraphs of each game, and of each table's summary and three rows."""
    cases: list[Case] = []
    for path in files:
        file = Path(os.path.relpath(path, folder)).as_posix()
        for record, (_, assignments) in _commissions(path):
            for at, own in enumerate(assignments):
                earlier = tuple(x.template for x in assignments[:at])
                error = list(ERRORS)[len(cases) % len(ERRORS)]
                if own.facts:
                    prompt = prompt_for(own, earlier, "")
                    cases.append(Case(file, record, own, earlier, prompt, error))
    write_whole(folder / CASES, b"".join(_CASE.dump_json(case) + b"\n" for case in cases))
    click.echo(f"{folder / CASES} has {dict(Counter(x.assignment.genre for x in cases))}.")


@main.command()
@click.argument("folder", metavar="SET", type=_FOLDER)
@click.option("--out", required=True, type=click.Path(path_type=Path), help="A new folder.")
def prompts(folder: Path, out: Path) -> None:
    """Writes the prompts that lack answers. Answer each folder of them in its own conversation."""
    answers, files = recorded(folder / ANSWERS), {}
    for case in cases_in(folder):
        true, false = case.name(is_false=False), case.name(is_false=True)
        batch = "write_tables" if case.file.endswith(".csv") else "write_games"
        if true not in answers:
            files[f"{batch}/{true}.prompt"] = case.prompt
        if false not in answers:
            files[f"{batch}/{false}.prompt"] = _PLANTING.format(name=true, error=ERRORS[case.error])
    for outcome in outcomes(folder):
        # The two versions of a paragraph go to different batches, and each batch has both kinds.
        half = (int(key_of(outcome.case.prompt), 16) + outcome.is_false) % 2 + 1
        is_game = not outcome.case.file.endswith(".csv")
        batch = f"find_{'games' if is_game else 'tables'}{half}"
        for key, prompt in outcome.asks.items():
            files[f"{batch}/opening.txt"] = opening = instructions(is_game=is_game)
            files[f"{batch}/{key}.prompt"] = prompt.replace(opening, "[opening.txt goes here]\n", 1)
    for name, text in files.items():
        write_whole(out / name, text.encode())
    click.echo(f"{sum(name.endswith('.prompt') for name in files)} prompts have no answer.")


@main.command()
@click.argument("folder", metavar="SET", type=_FOLDER)
@click.option("--list", "is_listed", is_flag=True, help="Print each paragraph that went wrong.")
def score(folder: Path, is_listed: bool) -> None:
    """Prints how many paragraphs are kept at the first try. One that lacks an answer is apart."""
    found = outcomes(folder)
    settled = [outcome for outcome in found if not outcome.asks]
    for outcome in settled if is_listed else ():
        if bool(outcome.faults) != outcome.is_false:
            name = outcome.case.name(is_false=outcome.is_false)
            click.echo("\n    ".join([f"{name}: {outcome.text}", *outcome.faults]))
    for is_false, title in ((False, "True paragraphs"), (True, "With a planted error")):
        own = [outcome for outcome in settled if outcome.is_false == is_false]
        click.echo(f"{title}: {_kept(own)}")
        for group in dict.fromkeys(map(_group, own)):
            click.echo(f"    {group}: {_kept([x for x in own if _group(x) == group])}")
    if unanswered := 2 * len(cases_in(folder)) - len(settled):
        click.echo(f"{unanswered} paragraphs lack an answer, and are not counted.")


def _group(outcome: Outcome) -> str:
    genre = outcome.case.assignment.genre
    return outcome.case.error if outcome.is_false else "recap" if genre == "lead" else genre


def _kept(outcomes: Sequence[Outcome]) -> str:
    return f"{sum(not outcome.faults for outcome in outcomes)} of {len(outcomes)} kept"
