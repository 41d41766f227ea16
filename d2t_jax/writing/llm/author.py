"""The loop with a language model: write a paragraph, read it back, then keep it or try again."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import NamedTuple

from d2t_jax.checking.basis import Basis
from d2t_jax.checking.llm.client import Client, PromptTooLongError
from d2t_jax.errors import InputError
from d2t_jax.writing.llm import review
from d2t_jax.writing.llm.assignment import Assignment, Commission
from d2t_jax.writing.llm.prompt import prompt_for
from d2t_jax.writing.llm.screening import paragraph_in
from d2t_jax.writing.writer import Refusal

TRIES = 3  # For one paragraph.
LONGEST_STYLE = 4000  # In characters.


class Written(NamedTuple):
    """A finished paragraph. If it `is_plain`, it is the templates' and not the model's."""

    text: str
    is_plain: bool
    refusals: tuple[Refusal, ...] = ()


class Author:
    """A language model that writes planned texts, and reads its own paragraphs back.

    Args:
        llm: A model's name, a function from prompt to answer, or a `Client`.
        style: House style, such as a tone or a home team's angle.

    Raises:
        InputError: if a model is named and no server is, or the style is too long.
    """

    def __init__(self, llm: str | Callable[[str], str], style: str | None = None) -> None:
        self.style = (style or "").strip()
        if len(self.style) > LONGEST_STYLE:
            raise InputError(
                f"style: has {len(self.style):,} characters. Give at most {LONGEST_STYLE:,}."
            )
        self.client = llm if isinstance(llm, Client) else Client(llm)

    def write(self, commissions: Sequence[Commission]) -> list[list[Written]]:
        """Returns the paragraphs of each text. Texts go side by side, and paragraphs in turn."""
        is_stopped = threading.Event()

        def ask(prompt: str) -> str:
            if is_stopped.is_set():
                raise CancelledError
            return self.client(prompt)

        def paragraphs(commission: Commission) -> list[Written]:
            written: list[Written] = []
            for assignment in commission.assignments:
                earlier = [paragraph.text for paragraph in written]
                written.append(self._paragraph(assignment, earlier, commission.basis, ask))
            return written

        pool = ThreadPoolExecutor(self.client.calls_at_once)
        try:
            return list(pool.map(paragraphs, commissions))
        finally:
            is_stopped.set()  # After a failure or Ctrl-C, the other texts make no further call.
            pool.shutdown(wait=False, cancel_futures=True)

    def _paragraph(
        self,
        assignment: Assignment,
        earlier: Sequence[str],
        basis: Basis,
        ask: Callable[[str], str],
    ) -> Written:
        refusals: list[Refusal] = []
        while assignment.facts and len(refusals) < TRIES:
            text = ""
            try:
                text = paragraph_in(ask(prompt_for(assignment, earlier, self.style, refusals)))
                reasons = review.faults(text, assignment, earlier, basis, Client(ask))
            except PromptTooLongError:
                refusals.append(Refusal(text, ("a prompt is too long for the model's context",)))
                break
            if not reasons:
                return Written(text, is_plain=False, refusals=tuple(refusals))
            refusals.append(Refusal(text, tuple(reasons)))
        return Written(assignment.template, is_plain=True, refusals=tuple(refusals))
