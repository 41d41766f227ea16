"""The finder that asks a language model, once for each part of a text and once more for faults."""

import functools
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from d2t_jax.checking.basis import FinderMaker, built_in
from d2t_jax.checking.findings import Finding
from d2t_jax.checking.llm import prompt
from d2t_jax.checking.llm.answers import FaultError, entries_in, parsed
from d2t_jax.checking.llm.client import Client
from d2t_jax.checking.llm.schema import schema_of
from d2t_jax.checking.llm.sentences import Sentence, sentences_of
from d2t_jax.checking.llm.sheet import Sheet
from d2t_jax.checking.outline import Outline
from d2t_jax.checking.passages import Passage
from d2t_jax.checking.patterns.games.cast import Cast

PART_SENTENCES, PART_CHARACTERS = 25, 3000
_MOST_LINES = 60  # For one sentence. A model that loops writes more.


def model_finders(llm: str | Callable[[str], str]) -> FinderMaker:
    """Returns what makes finders that share one client, and so one bound on the calls in flight.

    Args:
        llm: A model's name on the server that `OPENAI_BASE_URL` gives, a function from prompt to
            answer, or a `Client`, which a caller can then ask for its `usage`.

    Raises:
        InputError: if a model is named and no server is.
    """
    return functools.partial(ModelFinder, llm if isinstance(llm, Client) else Client(llm))


class ModelFinder:
    """Finds the statements of texts about one game or table. It keeps no state between texts.

    If it `is_strict`, even a short phrase that no statement's quote holds is unread.
    """

    def __init__(
        self, client: Client, names: Cast | Outline, row: int | None, *, is_strict: bool = False
    ) -> None:
        self._is_strict = is_strict
        self._client, self._schema, self._row = client, schema_of(names), row
        self.names = built_in(names, row).names

    def __call__(self, passages: Sequence[Passage], /) -> list[Finding]:
        return self.read_from(passages, 0)

    def read_from(self, passages: Sequence[Passage], start: int) -> list[Finding]:
        """Returns the findings from one passage on. Those before it are only its context."""
        parts = list(_parts([x for x in sentences_of(passages, self._schema) if x.at >= start]))
        if len(parts) < 2:
            return [finding for part in parts for finding in self._read(part)]
        pool = ThreadPoolExecutor(self._client.calls_at_once)
        try:
            return [finding for found in pool.map(self._read, parts) for finding in found]
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _read(self, part: Sequence[Sentence]) -> list[Finding]:
        question = prompt.first(part, self._schema, self._row)
        sheets, lines = self._sheets(part, self._client(question))
        faults = {number: own for number, x in sheets.items() if (own := x.faults())}
        if faults:
            second, _ = self._sheets(part, self._client(prompt.again(question, faults, lines)))
            for number, own in faults.items():
                is_better = sheets[number].is_empty or len(second[number].faults()) <= len(own)
                if is_better and not second[number].is_empty:
                    sheets[number] = second[number]
        return [finding for sheet in sheets.values() for finding in sheet.findings()]

    def _sheets(
        self, part: Sequence[Sentence], answer: str
    ) -> tuple[dict[int, Sheet], dict[int, list[dict[str, Any]]]]:
        """Returns a sheet for each sentence and the answer's lines on it, by its number from 1."""
        sheets = {
            n: Sheet(x, self._schema, self._row, is_strict=self._is_strict)
            for n, x in enumerate(part, 1)
        }
        lines: dict[int, list[dict[str, Any]]] = {number: [] for number in sheets}
        for entry in entries_in(answer):
            quote = entry["quote"] if isinstance(entry.get("quote"), str) else ""
            number = _number_of(entry.pop("sentence", None), quote, sheets)
            if number is None or len(lines[number]) > _MOST_LINES:
                continue
            lines[number].append(entry)
            try:
                if len(lines[number]) > _MOST_LINES:
                    raise FaultError("the sentence has too many lines")
                if not entry:
                    raise FaultError("a line is not valid JSON")
                sheets[number].add(parsed(entry))
            except FaultError as fault:
                sheets[number].refuse(str(fault), quote)
        return sheets, lines


def _number_of(given: object, quote: str, sheets: dict[int, Sheet]) -> int | None:
    """Returns the sentence that a line names, or else the only one that holds its quote."""
    if named := next((number for number in sheets if given in (number, str(number))), None):
        return named
    holders = [n for n, sheet in sheets.items() if any(sheet.sentence.places_of(quote))]
    return holders[0] if len(holders) == 1 else None


def _parts(sentences: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    part: list[Sentence] = []
    for sentence in sentences:
        length = sum(len(x.text) for x in (*part, sentence))
        if len(part) == PART_SENTENCES or length > PART_CHARACTERS:
            yield part
            part = []
        part.append(sentence)
    if part:
        yield part
