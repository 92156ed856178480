"""Taggers that the workbench fetched. They go to the user's own folder, so no pip and no rights are needed.

Only a pipeline's data is taken from its package. Nothing in it is run.
"""

import json
import os
import re
import shutil
import ssl
import subprocess
import zipfile
import zlib
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

from authorship.errors import InputError, MissingToolError, SettingError
from authorship.storage.files import clear_abandoned, put_in_place, scratch_in

ENGLISH = "en_core_web_sm"
NAME = re.compile(r"[a-z]{2,3}(_[a-z0-9]+){3}")
FOLDER_VARIABLE = "AUTHORSHIP_TAGGERS"
RELEASES = "https://github.com/explosion/spacy-models/releases/download"


def folder_of(name: str) -> Path | None:
    """Where a fetched pipeline is, if there is one that fits the installed spaCy."""
    if not NAME.fullmatch(name):
        return None
    return _pipeline_in(_store(), name)


def fetch(name: str = ENGLISH, wheel: Path | None = None) -> Path:
    """Download a pipeline, or take it from a `wheel` that was downloaded elsewhere. Gives its folder."""
    if not NAME.fullmatch(name):
        raise SettingError(f"{name!r} is not the name of a spaCy pipeline, such as {ENGLISH}.")
    clear_abandoned(store := _store())
    (scratch := scratch_in(store)).mkdir(parents=True)
    try:
        found = _unpacked(wheel, name, scratch) if wheel else _downloaded(name, scratch)
        shutil.rmtree(store / found.name, ignore_errors=True)
        put_in_place(found, store / found.name)
        return store / found.name
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def terms_of(folder: Path) -> str:
    """What a fetched pipeline's makers say of its use."""
    meta = json.loads((folder / "meta.json").read_bytes())
    licence = meta.get("license") or "not stated"
    terms = f"Its licence is {licence}{', which forbids commercial use' if '-NC' in licence else ''}."
    if needed := meta.get("requirements"):
        terms += f" Its makers list further packages, which it may need: {', '.join(needed)}."
    return terms


def _downloaded(name: str, scratch: Path) -> Path:
    from http.client import HTTPException
    from urllib.request import urlopen

    import certifi

    trusted = ssl.create_default_context()
    trusted.load_verify_locations(certifi.where())  # Python for macOS comes with no certificates.
    release = f"{name}-{_spacy_release()}.0"
    address, wheel = f"{RELEASES}/{release}/{release}-py3-none-any.whl", scratch / "pipeline.whl"
    try:
        with urlopen(address, timeout=15, context=trusted) as response, wheel.open("wb") as file:
            shutil.copyfileobj(response, file)
        return _unpacked(wheel, name, scratch)
    except (OSError, HTTPException, InputError) as error:
        if found := _from_conda_forge(name, scratch):
            return found
        cause = getattr(error, "reason", error)
        if isinstance(error, InputError):
            cause = "what arrived is not the tagger"
        raise MissingToolError(
            f"Could not download the tagger ({cause}). Check the connection, and try again. Or save "
            f"{address} on another computer, and run `authorship tagger {name} --file FILE` on this one."
        ) from error


def _unpacked(wheel: Path, name: str, scratch: Path) -> Path:
    try:
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(scratch, [one for one in archive.namelist() if one.startswith(f"{name}/")])
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise InputError(f"{wheel} is damaged, or is not a .whl file. Download it again.") from error
    if found := _pipeline_in(scratch / name, name):
        return found
    raise InputError(f"{wheel} does not hold {name} for spaCy {_spacy_release()}. Download that one.")


def _from_conda_forge(name: str, scratch: Path) -> Path | None:
    """For networks that reach only package mirrors."""
    if not (micromamba := shutil.which("micromamba")):
        return None
    create = [micromamba, "create", "--yes", "--no-deps", "--override-channels", "--channel", "conda-forge"]
    with TemporaryDirectory() as temporary:
        prefix, package = Path(temporary) / "prefix", f"spacy-model-{name}={_spacy_release()}"
        try:
            subprocess.run(
                [*create, "--prefix", prefix, package], capture_output=True, timeout=600, check=True
            )
        except subprocess.SubprocessError:
            return None
        # Without a Python in the prefix, where the package lands depends on micromamba's version.
        found = next(filter(None, (_pipeline_in(folder, name) for folder in prefix.rglob(name))), None)
        return found and Path(shutil.copytree(found, scratch / found.name))


def _pipeline_in(folder: Path, name: str) -> Path | None:
    return max((one.parent for one in folder.glob(f"{name}-{_spacy_release()}.*/config.cfg")), default=None)


def _spacy_release() -> str:
    """A pipeline fits the spaCy release whose first two numbers it shares."""
    return ".".join(metadata.version("spacy").split(".")[:2])


def _store() -> Path:
    return Path(os.environ.get(FOLDER_VARIABLE) or platformdirs.user_data_path("authorship-taggers", False))
