"""Sends prompts to a language model, a bounded number at a time, and counts what that costs."""

import os
import re
import threading
from collections.abc import Callable
from typing import Any, NamedTuple

from d2t_jax.checking.llm.cache import AnswerCache
from d2t_jax.errors import InputError

CALLS_AT_ONCE, RETRIES, TIMEOUT = 8, 3, 600.0  # The time-out is in seconds, for one request.
_TOO_LONG = re.compile("context[ _](?:size|length|window)")  # No status code says so.


class PromptTooLongError(InputError):
    """One prompt does not fit the model's context. The server may still be sent others."""


class Usage(NamedTuple):
    """What a client has used. The tokens are those that the server reports."""

    calls: int = 0
    cached: int = 0
    prompt_tokens: int = 0
    answer_tokens: int = 0

    def __str__(self) -> str:
        return (
            f"model calls: {self.calls:,}, cached answers: {self.cached:,}, "
            f"tokens sent: {self.prompt_tokens:,}, tokens received: {self.answer_tokens:,}"
        )


class Client:
    """A function from prompt to answer that any number of threads may call.

    Args:
        llm: A model's name on the server that `OPENAI_BASE_URL` gives, or a function that takes a
            whole prompt and returns the answer. Only a named model's answers are cached.
        calls_at_once: The most calls that are in flight, over all threads.
        retries: How often a request is repeated after a time-out, a rate limit or a server's error.
        timeout: The seconds that one request may take.

    Raises:
        InputError: if a model is named and no server is. A call raises it if the server fails.
    """

    def __init__(
        self,
        llm: str | Callable[[str], str],
        *,
        calls_at_once: int = CALLS_AT_ONCE,
        retries: int = RETRIES,
        timeout: float = TIMEOUT,
    ) -> None:
        self.calls_at_once, self.usage = calls_at_once, Usage()
        self._slots, self._lock = threading.BoundedSemaphore(calls_at_once), threading.Lock()
        self._cache: AnswerCache | None = None
        self._ask: Callable[[str], tuple[str, Usage]]
        if isinstance(llm, str):
            server = _Server(llm, retries, timeout)
            self._ask, self._cache = server.ask, AnswerCache(server.address, llm)
        elif callable(llm):
            self._ask = lambda prompt: (llm(prompt), Usage(calls=1))
        else:
            raise InputError("llm: is neither a model's name nor a function. Give one of those.")

    def __call__(self, prompt: str) -> str:
        if self._cache and (kept := self._cache.get(prompt)) is not None:
            self._count(Usage(cached=1))
            return kept
        with self._slots:
            answer, used = self._ask(prompt)
        self._count(used)
        if not isinstance(answer, str):
            kind = type(answer).__name__
            raise InputError(f"llm: returned {kind}. Return the model's answer as a string.")
        if self._cache:
            self._cache.put(prompt, answer)
        return answer

    def _count(self, used: Usage) -> None:
        with self._lock:
            self.usage = Usage(*(a + b for a, b in zip(self.usage, used, strict=True)))


class _Server:
    """One model on an OpenAI-compatible server. After a failure, it is sent nothing more."""

    def __init__(self, model: str, retries: int, timeout: float) -> None:
        url = os.environ.get("OPENAI_BASE_URL", "").strip()
        if not re.fullmatch(r"https?://[^\s/]+(?:/\S*)?", url):
            problem = "is no http or https address" if url else "is not set"
            raise InputError(
                f"OPENAI_BASE_URL: {problem}, so nothing was sent to the model {model!r}. Set it "
                "to an OpenAI-compatible server, such as http://localhost:8080/v1."
            )
        if not model.strip():
            raise InputError("llm: is empty. Give the name of a model on the server.")
        import openai

        self.address = re.sub(r"//[^/]*@", "//", url).rstrip("/")  # Without any password.
        self._model, self._tries, self._failure = model, retries + 1, ""
        self._key = os.environ.get("OPENAI_API_KEY", "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError("OPENAI_API_KEY: holds a character that no key has. Set it again.")
        try:
            # A local server needs no key, but the client does.
            self._client = openai.OpenAI(
                base_url=url, api_key=self._key or "none", max_retries=retries, timeout=timeout
            )
        except Exception as error:  # The class is that of whichever HTTP library is in use.
            raise InputError(f"OPENAI_BASE_URL: cannot be used ({error}). Correct it.") from error

    def ask(self, prompt: str) -> tuple[str, Usage]:
        import openai

        if self._failure:
            raise InputError(self._failure)
        try:
            return _contents(
                self._client.chat.completions.create(
                    model=self._model, messages=[{"role": "user", "content": prompt}]
                )
            )
        except (openai.APIError, ValueError) as error:
            message = f"{self.address}: {self._problem(error)}"
            if isinstance(error, openai.BadRequestError) and _TOO_LONG.search(str(error.body)):
                raise PromptTooLongError(message) from error
            self._failure = message
            raise InputError(message) from error

    def _problem(self, error: Exception) -> str:
        """Returns what went wrong and its remedy, in one line."""
        import openai

        tried = f"after {self._tries} tries" if self._tries > 1 else "after one try"
        again = "run the command again. The answers so far are cached."
        if isinstance(error, openai.APITimeoutError):
            return f"timed out {tried}. Check the server's load, and {again}"
        if isinstance(error, openai.APIConnectionError):
            return f"cannot be reached {tried}. Start the server, or correct OPENAI_BASE_URL."
        if not isinstance(error, openai.APIStatusError):
            return (
                "answered with no chat completion. Check OPENAI_BASE_URL, which often ends in /v1."
            )
        status = error.status_code
        if status in (401, 403):
            return f"refused the key (HTTP {status}). Check OPENAI_API_KEY."
        if status == 429:
            return f"still gives a rate limit {tried} (HTTP 429). Wait, and {again}"
        body = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        said = " ".join(str(body or "no message").split())
        said = said.replace(self._key, "...") if self._key else said
        said = "".join(filter(str.isprintable, said))[:200]
        if status >= 500:
            return f"failed {tried} (HTTP {status}: {said}). See the server's log, and {again}"
        return (
            f"refused the request for {self._model!r} (HTTP {status}: {said}). Check the model's "
            "name and context length, and OPENAI_BASE_URL."
        )


def _contents(completion: Any) -> tuple[str, Usage]:
    """Returns a completion's text and cost. The `openai` client does not validate a response."""
    try:
        text = completion.choices[0].message.content or ""
        used = completion.usage
        tokens = (used.prompt_tokens or 0, used.completion_tokens or 0) if used else (0, 0)
        usage = Usage(1, 0, int(tokens[0]), int(tokens[1]))
    except (AttributeError, LookupError, TypeError) as error:
        raise ValueError("no chat completion") from error
    if not isinstance(text, str):
        raise ValueError("no chat completion")
    return text, usage
