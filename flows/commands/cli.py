"""The `oncomart` command. Each module of `flows/commands` lists its own in `COMMANDS`."""

import importlib
import pkgutil
import sys

import duckdb
import typer

from oncomart.flows import commands
from oncomart.flows.runtime.process import take_over_process
from oncomart.warehouse.errors import OncomartError


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="A cancer-genomics warehouse: gene confidence, cancer genes and tumour subtypes.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for found in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
        for name, command in getattr(importlib.import_module(found.name), "COMMANDS", {}).items():
            if isinstance(command, typer.Typer):
                app.add_typer(command, name=name)
            else:
                app.command(name)(command)
    return app


def main() -> None:
    take_over_process()
    try:
        build_app()(prog_name="oncomart")
    except Exception as error:
        if "--debug" in sys.argv:
            raise
        print(f"error: {explain(error)}", file=sys.stderr)
        sys.exit(1)


def explain(error: Exception) -> str:
    if "No space left on device" in str(error):
        return f"the disk is full ({error}). Free some space and run the command again"
    if isinstance(error, duckdb.IOException | duckdb.SerializationException):
        return f"{error}. `oncomart verify` tells whether the home is damaged"
    if isinstance(error, OncomartError | OSError | duckdb.Error):
        return str(error)
    return f"{type(error).__name__}: {error}. Run again with --debug to see where"
