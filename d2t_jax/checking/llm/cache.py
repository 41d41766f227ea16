"""Keeps a model's answers on disk, so that a second run makes no call and gives the same result."""

import hashlib
import json
import uuid
from pathlib import Path

import platformdirs

from d2t_jax.errors import warn


class AnswerCache:
    """The answers of one model on one server, each in a file that is named by a hash."""

    def __init__(self, server: str, model: str) -> None:
        self.folder = platformdirs.user_cache_path("d2t-jax") / "answers"
        self._server, self._model = server, model

    def get(self, prompt: str) -> str | None:
        """Returns the answer to a prompt, or None if it is not kept or its file is damaged."""
        try:
            answer = json.loads(self._path(prompt).read_bytes())
        except (OSError, ValueError):
            return None
        return answer if isinstance(answer, str) else None

    def put(self, prompt: str, answer: str) -> None:
        """Keeps an answer. Each writer has its own partial file, so several may run at once."""
        path = self._path(prompt)
        partial = path.with_suffix(f".{uuid.uuid4().hex}.partial")
        try:
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            try:
                partial.write_text(json.dumps(answer), "ascii")
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)
        except OSError as error:
            warn(f"{self.folder}: cannot be written ({error.strerror}), so no answer is cached.")

    def _path(self, prompt: str) -> Path:
        key = json.dumps([self._server, self._model, prompt])
        return self.folder / f"{hashlib.sha256(key.encode()).hexdigest()}.json"
