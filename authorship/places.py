"""Where the files that come with the package are, and how to add to them."""

import sys
from pathlib import Path

_PACKAGE = Path(__file__).parent

APP_FOLDER = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
"""Holds `app.py`, the pages and the sample: inside the package in a wheel, beside it in a checkout."""


def install_command(requirement: str) -> str:
    """It names this Python, since a bare `pip` in a terminal is usually another's."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f'{python} -m pip install "{requirement}"'
