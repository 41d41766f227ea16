"""`d2t convert`."""

import click

from d2t_jax.cli.faults import hush_orbax
from d2t_jax.cli.running import emit
from d2t_jax.errors import InputError
from d2t_jax.files import local_path


@click.command()
@click.argument("source")
@click.option(
    "--to",
    type=click.Choice(["d2t", "hf", "t5x", "peft"]),
    required=True,
    help="d2t: a model folder. hf: for Transformers. t5x: a checkpoint with its vocabulary. "
    "peft: a model's LoRA adapter alone.",
)
@click.option("--out", metavar="DIR", required=True, help="The folder to make.")
@click.option(
    "--like",
    metavar="MODEL",
    help="For a T5X checkpoint with no d2t.json beside it: the model that it was tuned from.",
)
def convert(source: str, to: str, out: str, like: str | None) -> None:
    """Convert a T5 or GPT-2 between this project, Hugging Face, PEFT and T5X.

    SOURCE is a model folder, a name or folder of Hugging Face's, a PEFT folder, a T5X checkpoint,
    or a T5X folder, whose latest checkpoint is taken. NAME@REVISION pins a name on the Hub. With
    --to hf or t5x, an adapter is merged into its base model. T5X and PEFT need not be installed.
    """
    from d2t_jax.nn.hugging_face.exporting import write_pretrained
    from d2t_jax.proedit import model as table_model
    from d2t_jax.proedit import peft_folder, t5x_folder
    from d2t_jax.proedit.sources import open_model

    hush_orbax()
    folder = local_path(out).resolve()
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise InputError(f"{out}: already exists. Choose another --out.")
    model = open_model(source, like)
    try:
        if to == "hf":
            write_pretrained(folder, model.network, model.decoding.search)
        else:
            writer = {"d2t": table_model, "t5x": t5x_folder, "peft": peft_folder}[to]
            writer.save_model(folder, model)
    except OSError as error:
        raise InputError(f"{out}: cannot be written ({error}). Choose another --out.") from error
    emit(out)
