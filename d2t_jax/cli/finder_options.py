"""The options with which `d2t check` and `d2t report` say how a text is read."""

import click

# What the commands say of the way in which they took a file of texts about a CSV file.
READINGS = {
    "rows": "Read as a text for each row. If it is one text, give --texts whole.",
    "whole": "Read as one text about the whole table. For a text a row, give --texts rows.",
}

llm_option = click.option(
    "--llm",
    metavar="NAME",
    help="Have this language model find the claims, on the server at OPENAI_BASE_URL. It is sent "
    "the text and the data's names, and no figure of the data.",
)
texts_option = click.option(
    "--texts",
    "reading",
    type=click.Choice(["rows", "whole"]),
    help="CSV: TEXTS has a text for each row, or one about the whole table. "
    "[default: rows if it has exactly one plain line a row]",
)
