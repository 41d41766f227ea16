"""`d2t convert`."""

from pathlib import Path

import click

from d2t_jax.cli.running import emit, open_table_model
from d2t_jax.errors import InputError


@click.command()
@click.argument("source")
@click.option("--to", type=click.Choice(["hf"]), required=True, help="hf: for Transformers.")
@click.option("--out", metavar="DIR", required=True, help="The folder to make.")
def convert(source: str, to: str, out: str) -> None:
    """Convert SOURCE, the model folder of a tuned T5 or GPT-2, for another library."""
    from d2t_jax.models.hugging_face.writing import write_pretrained

    folder = Path(out).resolve()
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise InputError(f"{out}: already exists. Choose another --out.")
    model = open_table_model(source)
    try:
        write_pretrained(folder, model.network, model.decoding.search)
    except OSError as error:
        raise InputError(f"{out}: cannot be written ({error}). Choose another --out.") from error
    emit(out)
