"""The error that users can mend themselves."""


class InputError(ValueError):
    """Bad input. The message names the file, the record and the field, and gives the remedy."""
