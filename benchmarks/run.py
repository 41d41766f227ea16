"""Gives the figures in docs/results. Without a command, it runs `speed`."""

import importlib

import click

# Each command is the `main` of a module in this folder.
COMMANDS = {
    "check-accuracy": "check.accuracy",
    "check-corpora": "check.corpora",
    "check-llm": "check.llm",
    "check-recaps": "check.recaps",
    "check-sentences": "check.sentences",
    "check-tables": "check.tables",
    "exported-run": "papers.exported_run",
    "extractor": "papers.extractor",
    "innings": "papers.innings",
    "learning-curves": "papers.learning_curves",
    "paper-tables": "papers.pages",
    "proedit-outputs": "papers.proedit_outputs",
    "proedit-rounds": "papers.proedit_rounds",
    "large-table": "speed.large_table",
    "precision": "speed.precision",
    "speed": "speed.ratios",
    "t5-memory": "speed.t5_memory",
    "table-waits": "speed.table_waits",
    "waits": "speed.waits",
    "recaps": "texts.recaps",
    "recaps-to-read": "texts.reading",
    "reports": "texts.reports",
    "rows": "texts.rows",
    "write-llm": "texts.llm",
    "summaries": "texts.summaries",
}


class _Benchmarks(click.Group):
    """Imports a benchmark only when it is asked for, since some need PyTorch."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return _command(name) if name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands, each with its own --help"):
            formatter.write_text(", ".join(COMMANDS))


def _command(name: str) -> click.Command:
    return importlib.import_module(COMMANDS[name]).main


@click.group(cls=_Benchmarks, invoke_without_command=True, help=__doc__)
@click.option("--json", "as_json", is_flag=True, help="Run `speed`, and print only its ratios.")
@click.pass_context
def main(ctx: click.Context, as_json: bool) -> None:
    if ctx.invoked_subcommand is None:
        ctx.invoke(_command("speed"), names=(), as_json=as_json)
    elif as_json:
        raise click.UsageError("Give --json after the command's name.")


if __name__ == "__main__":
    main()
