"""The `authorship` command. Commands import the core only when they run, so that help comes at once."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence

from authorship.cli import (
    app,
    corpus_commands,
    experiment_command,
    model_commands,
    profile_commands,
    report,
    verify,
)
from authorship.cli.output import note
from authorship.errors import AuthorshipError
from authorship.version import __version__


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="authorship", description="Who wrote this message? Start with: authorship app"
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (
        app,
        corpus_commands,
        model_commands,
        profile_commands,
        experiment_command,
        report,
        verify,
    ):
        module.register(commands)
    chosen = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    # Importing pandas and numba makes many lasting objects, which the collector would walk again and
    # again, and once more on the way out.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    try:
        chosen.run(chosen)
        sys.stdout.flush()
    except AuthorshipError as error:
        note(f"authorship: {error}")
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # A reader such as `head` has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
