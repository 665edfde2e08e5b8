"""The `roshi` command. Each subcommand has a module, which imports its heavy parts only when it runs."""

import io
import signal
import sys
import warnings
from typing import Any

import click

from roshi_core.cli import annotate, app, classify, cnv, compare, inspect
from roshi_core.support.errors import InputError, InputWarning


class _Roshi(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):  # On Windows a pipe or file is in Windows-1252, which has no β.
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        return super().main(*args, **options)

    def invoke(self, ctx: click.Context) -> object:
        try:
            with warnings.catch_warnings(action="always", category=InputWarning):
                warnings.showwarning = lambda message, *_: click.echo(f"Warning: {message}", err=True)
                return super().invoke(ctx)
        except InputError as error:
            click.echo(f"Error: {error}", err=True)
        except OSError as error:
            if error.filename is None:  # Not about a path: click ends quietly on a closed pipe.
                raise
            click.echo(f"Error: “{error.filename}” cannot be used: {error.strerror}.", err=True)
        sys.exit(2)


@click.command(cls=_Roshi, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="roshi")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Annotate single-cell RNA-seq data. With no command, open the app on the demo."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(app.command)
    elif ctx.invoked_subcommand != "app":
        # A scheduler's time limit then ends the command as an error would, which removes drafts and unpacked files.
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))


for module in (app, inspect, annotate, classify, cnv, compare):
    main.add_command(module.command)
