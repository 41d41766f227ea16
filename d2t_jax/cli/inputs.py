"""A command's INPUT, with the options that say how to read it and its files of texts."""

import contextlib
import dataclasses
import functools
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import click

from d2t_jax.api.json_rows import json_line
from d2t_jax.errors import InputError

if TYPE_CHECKING:
    from d2t_jax.data.tables.grid import Selection
    from d2t_jax.data.text_file import Reading, Written
    from d2t_jax.files import PathLike, TextFile


@dataclasses.dataclass
class Source:
    """The games or tables of INPUT. Those that `--skip-bad` leaves out keep their numbers.

    Attributes:
        paths: The files, folders or patterns that the command was given.
        files: The file of each number in turn. It is empty if INPUT is a single file.
    """

    paths: Sequence[str]
    skip_bad: bool
    encoding: str | None
    text_encoding: str | None
    sheet: str | None = None
    schema: str | None = None
    records: Any = ()
    refusals: dict[int, str] = dataclasses.field(default_factory=dict)
    files: Sequence[str] = ()

    @property
    def path(self) -> str:
        """INPUT, as a message names it."""
        from d2t_jax.inputs.several import name_of

        return name_of(self.paths)

    def read(self, pronouns: str | None = None, **options: Any) -> Any:
        """Reads the records and returns them. `options` choose a part of a CSV file."""
        from d2t_jax.inputs.reading import read_all, with_pronouns_set

        given: Any = {"sheet": self.sheet, "schema": self.schema} | options
        found = read_all(self.paths, given, self.encoding, skip_bad=self.skip_bad)
        self.records = with_pronouns_set(found.records, pronouns)
        self.refusals, self.files = found.refusals, found.files
        return self.records

    def selection(self, **options: Any) -> "Selection":
        """Reads INPUT as one table, and returns the part of it that `options` choose."""
        from d2t_jax.inputs.reading import read_selection

        return read_selection(
            self.paths,
            encoding=self.encoding,
            skip_bad=self.skip_bad,
            sheet=self.sheet,
            schema=self.schema,
            **options,
        )

    @functools.cached_property
    def numbers(self) -> Sequence[int]:
        """Each record's number in the file, from 1."""
        every = range(1, len(self.records) + len(self.refusals) + 1)
        return [x for x in every if x not in self.refusals] if self.refusals else every

    def text_file(self, path: "PathLike") -> "TextFile":
        from d2t_jax.files import TextFile

        return path if isinstance(path, TextFile) else TextFile(str(path), self.text_encoding)

    def held_file(self, path: "PathLike") -> "TextFile":
        """Returns a file of texts with its contents, so that a pipe too can be parsed twice."""
        from d2t_jax.files import read_verbatim

        file = self.text_file(path)
        return file if file.contents is not None else file._replace(contents=read_verbatim(file))

    def texts(self, path: "PathLike", noun: str) -> list["Written"]:
        """Returns a text for each record. The file may have texts for the skipped ones too."""
        from d2t_jax.data.text_file import read_for, read_written

        file = self.held_file(path)
        if self.refusals:
            with contextlib.suppress(InputError):
                every = read_written(file, len(self.records) + len(self.refusals), noun, self.path)
                return [every[number - 1] for number in self.numbers]
        return read_for(file, self.records, noun, self.path)

    def table_texts(
        self, path: "PathLike", reading: "Reading | None"
    ) -> tuple[list["Written"], "Reading | None"]:
        """Returns the texts about a CSV file's rows, and whether there is one for each or for all.

        For a single row those are the same, and the second result is None.
        """
        from d2t_jax.data.text_file import read_table_texts
        from d2t_jax.files import read_lines

        if self.files:
            if reading == "whole":
                raise InputError(
                    f"{self.path}: is several files, not one table. Give a text a row."
                )
            return self.texts(path, "row"), None
        file, count = self.text_file(path), len(self.records)
        if count == 1 and not self.refusals:
            return read_table_texts(file, 1, self.path, "whole"), None
        if self.refusals and reading != "whole":
            # The file may have a line for each skipped row too. `d2t generate` leaves those empty.
            lines = read_lines(file)
            empty = {number for number, line in enumerate(lines, 1) if not line.strip()}
            if len(lines) == count + len(self.refusals) and empty <= self.refusals.keys():
                return self.texts(file, "row"), "rows"
        found = read_table_texts(file, count, self.path, reading)
        return found, "rows" if len(found) == count else "whole"

    def lines(self, step: slice, lines: Iterable[str], form: str) -> str:
        """Joins the lines of some records, with one in the place of each skipped record.

        That line is an object with `error` if `form` is "jsonl", and otherwise empty. If INPUT is
        several files, each other row of "jsonl" gains the field `file`.
        """
        return "\n".join(self._lines(range(len(self.records))[step], lines, form))

    def _lines(self, indices: range, lines: Iterable[str], form: str) -> Iterator[str]:
        own = dict(zip((self.numbers[at] for at in indices), lines, strict=True))
        first = self.numbers[indices[0] - 1] + 1 if indices[0] else 1
        is_last = indices.stop == len(self.records)
        for number in range(
            first, 1 + (len(self.records) + len(self.refusals) if is_last else max(own))
        ):
            if number in own and self.files and form == "jsonl":
                yield json_line({"file": self.files[number - 1]} | json.loads(own[number]))
            elif number in own:
                yield own[number]
            else:
                error = json_line({"error": self.refusals[number]})
                yield error if form == "jsonl" else ""


def input_options(*, has_texts: bool = True) -> Callable[[Callable[..., None]], Any]:
    """Adds the options for reading INPUT. The command is given them and INPUT as `source`."""
    options = [
        click.option(
            "--skip-bad", is_flag=True, help="Name each refused game or table, and go on."
        ),
        click.option("--encoding", metavar="NAME", help="INPUT's, if it is not UTF-8."),
        click.option("--sheet", metavar="NAME", help="A workbook's sheet, if not the first."),
        click.option(
            "--schema", metavar="FILE", help="What a table's columns mean: see `d2t describe`."
        ),
    ]
    if has_texts:
        options.append(
            click.option("--text-encoding", metavar="NAME", help="That of the texts or plans.")
        )

    def decorate(command: Callable[..., None]) -> Any:
        @functools.wraps(command)
        def run(
            input_path: str | tuple[str, ...],
            skip_bad: bool,
            encoding: str | None,
            sheet: str | None,
            schema: str | None,
            text_encoding: str | None = None,
            **others: Any,
        ) -> None:
            paths = [input_path] if isinstance(input_path, str) else input_path
            source = Source(paths, skip_bad, encoding, text_encoding, sheet, schema)
            command(source=source, **others)

        return functools.reduce(lambda made, option: option(made), reversed(options), run)

    return decorate
