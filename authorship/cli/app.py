"""The command that starts the app."""

import os
import runpy
import socket
import sys

from authorship.cli.arguments import Chosen, Commands, command
from authorship.errors import SettingError
from authorship.places import APP_FOLDER


def register(commands: Commands) -> None:
    parser = command(commands, app, table=False)
    parser.add_argument("--port", type=int, metavar="N", help="by default the first free one from 8501")
    parser.add_argument("--workspace", metavar="DIR", help="the folder for saved corpora and models")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser window")


def app(chosen: Chosen) -> None:
    """Start the app, for this computer only."""
    from authorship.workspace.folder import FOLDER_VARIABLE, prepared

    # Streamlit reads the `.streamlit` folder beside the script. These two are repeated as flags because an
    # environment variable would override that folder.
    flags = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
    if chosen.port is not None:
        _check_free(chosen.port)
        flags.append(f"--server.port={chosen.port}")
    if chosen.no_browser:
        flags.append("--server.headless=true")
    os.environ[FOLDER_VARIABLE] = str(prepared(chosen.workspace))
    sys.argv = ["streamlit", "run", str(APP_FOLDER / "app.py"), *flags]
    runpy.run_module("streamlit", run_name="__main__")


def _check_free(port: int) -> None:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except (OSError, OverflowError) as error:
        raise SettingError(f"Port {port} is in use or not allowed. Choose another with --port.") from error
