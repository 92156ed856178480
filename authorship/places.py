"""Where the files that come with the package are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

APP_FOLDER = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
"""Holds `app.py`, the pages and the sample: inside the package in a wheel, beside it in a checkout."""
