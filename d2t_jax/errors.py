"""The error that users can mend themselves, and the warning about input that is still usable."""

import warnings
from collections.abc import Callable
from typing import Any, TypeVar

_Result = TypeVar("_Result")


class InputError(ValueError):
    """Bad input. The message names the file, the record and the field, and gives the remedy."""


class InputWarning(UserWarning):
    """The input was read, but has a gap or a part that is not used. The message says which."""


class SkippedWarning(InputWarning):
    """A record was refused, and left out because the user asked for that."""


class Terminated(KeyboardInterrupt):
    """SIGTERM has stopped a run. A network that was training has saved a checkpoint first."""


def warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=2)


def or_refusal(parse: Callable[..., _Result], *arguments: Any) -> _Result | InputError:
    """Returns what `parse` makes of one record, or its refusal, so that later ones can be read."""
    try:
        return parse(*arguments)
    except InputError as error:
        return InputError(str(error))  # Without the traceback, which holds the whole record.
