"""The `authorship` command. Commands import the core only when they run, so that help comes at once."""

import argparse
import atexit
import gc
import io
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from authorship.cli import (
    account_commands,
    app,
    corpus_commands,
    experiment_command,
    model_commands,
    profile_commands,
    report,
    tagger,
)
from authorship.cli.output import discard, note
from authorship.errors import AuthorshipError, limits_explained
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
        tagger,
        account_commands,
    ):
        module.register(commands)
    chosen = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    # Importing pandas and numba makes many lasting objects, which the collector would walk again and
    # again, and once more on the way out.
    gc.set_threshold(2_000_000)
    atexit.register(gc.freeze)
    try:
        with limits_explained(), _tidy_ending():
            chosen.run(chosen)
    except AuthorshipError as error:
        note(f"authorship: {error}")
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


@contextmanager
def _tidy_ending() -> Iterator[None]:
    """A request to stop unwinds like Ctrl+C, so that no half-written file stays."""
    asked = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    stops = [number for number in asked if signal.getsignal(number) == signal.SIG_DFL]  # Not under nohup.
    for number in stops:
        signal.signal(number, lambda number, frame: sys.exit(128 + number))
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:  # A reader such as `head` has seen enough. Files are saved before any result.
        pass
    finally:
        for number in stops:
            signal.signal(number, signal.SIG_DFL)
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except OSError:
                discard(stream)
