"""Install spaCy's English tagger for the Python that runs this, unless it is there.

Everything but the part-of-speech features works without it, so a failure is a note and not an error.
"""

import importlib
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import suppress
from importlib import metadata
from pathlib import Path

TAGGER = "en_core_web_sm"
# `spacy download` sets no time limit on its first request, and some firewalls never answer.
PROBE = (
    "import requests, spacy.about; requests.head(spacy.about.__compatibility__, timeout=5).raise_for_status()"
)


def installed() -> bool:
    importlib.invalidate_caches()
    return bool(metadata.entry_points(group="spacy_models", name=TAGGER))


def succeeds(command: list[str], seconds: int) -> bool:
    try:
        return subprocess.run(command, capture_output=True, timeout=seconds).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False


def from_spacy() -> bool:
    download = [sys.executable, "-m", "spacy", "download", TAGGER]
    return succeeds([sys.executable, "-c", PROBE], 60) and succeeds(download, 600)


def from_conda_forge() -> bool:
    if not (micromamba := shutil.which("micromamba")):
        return False
    # A pipeline fits the spaCy release whose first two numbers it shares.
    release = ".".join(metadata.version("spacy").split(".")[:2])
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch) / "prefix"
        create = [
            micromamba,
            "create",
            "--yes",
            "--no-deps",
            "--override-channels",
            "--channel",
            "conda-forge",
        ]
        if not succeeds([*create, "--prefix", str(prefix), f"spacy-model-{TAGGER}={release}"], 600):
            return False
        # Without a Python in the prefix, where the package lands depends on micromamba's version.
        for record in prefix.rglob(f"{TAGGER}-*.dist-info"):
            for folder in (record.with_name(TAGGER), record):
                shutil.copytree(folder, Path(sysconfig.get_path("purelib")) / folder.name, dirs_exist_ok=True)
    return True


def main() -> None:
    if installed():
        return
    print(f"Getting the part-of-speech tagger {TAGGER}...", flush=True)
    for source in (from_spacy, from_conda_forge):
        with suppress(OSError, metadata.PackageNotFoundError):
            if source() and installed():
                return
    print(
        "Could not get the tagger. Everything works without it but the part-of-speech patterns.\n"
        f"To try again: {sys.executable} -m spacy download {TAGGER}"
    )


if __name__ == "__main__":
    main()
