"""Where an encoder comes from: a folder, or the model hub once the analyst has agreed."""

import errno
import os
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from authorship.errors import MissingToolError, SettingError, cause_of
from authorship.places import install_command
from authorship.progress import Countdown, Progress, silent
from authorship.text.language import main_language_codes

ENGLISH, MULTILINGUAL = "distilbert/distilroberta-base", "FacebookAI/xlm-roberta-base"
INSTALL = install_command(".[deep]")

_SIZES = {ENGLISH: "330 MB", MULTILINGUAL: "1.1 GB"}
_VOCABULARIES = ["tokenizer.json", "vocab.*", "*.model"]
"""Any one of these makes a tokenizer. The last is SentencePiece's."""
_SMALL_FILES = ["config.json", "tokenizer*", "*_tokens*.json", "merges.txt", *_VOCABULARIES]
WEIGHTS = "model.safetensors"


def installed() -> bool:
    return all(map(find_spec, ("torch", "transformers")))


def check_installed() -> None:
    if not installed():
        raise MissingToolError(f"The method deep needs PyTorch. In the workbench's folder, run: {INSTALL}")


def encoder_for(texts: Sequence[str]) -> str:
    return ENGLISH if main_language_codes(texts) == ["en"] else MULTILINGUAL


def on_this_computer(name: str) -> Path | None:
    """The folder of that name, or the hub's encoder if it was downloaded before. Nothing is sent."""
    from huggingface_hub import try_to_load_from_cache
    from huggingface_hub.errors import HFValidationError

    if os.path.isdir(folder := os.path.expanduser(name)):  # noqa: PTH111, PTH112  These never raise.
        return Path(folder)
    try:
        weights = try_to_load_from_cache(name, WEIGHTS)
    except HFValidationError:
        raise SettingError(
            f"There is no folder {name}. Name the folder of an encoder, or one on the hub such as {ENGLISH}."
        ) from None
    cached = Path(weights).parent if isinstance(weights, str) else None
    return cached if cached and has_vocabulary(cached) else None


def has_vocabulary(folder: Path) -> bool:
    return any(any(folder.glob(pattern)) for pattern in _VOCABULARIES)


def download_terms(name: str) -> str:
    """What the analyst agrees to."""
    size = f" ({_SIZES[name]})" if name in _SIZES else ""
    return (
        f"The encoder {name} is not on this computer. It can be downloaded once from the Hugging Face "
        f"hub{size}. None of your texts is sent."
    )


def folder_of(name: str, *, download: bool, progress: Progress = silent) -> Path:
    if folder := on_this_computer(name):
        return folder
    if not download:
        raise SettingError(
            f"{download_terms(name)} Agree to the download (--download); in Python, with download=True. "
            "Or name a folder that holds an encoder (--encoder)."
        )
    from huggingface_hub.errors import HTTPError, XetDownloadError

    try:
        return _download(name, progress)
    except (OSError, HTTPError, XetDownloadError) as error:
        raise SettingError(f"The encoder {name} could not be downloaded. {_cause(error)}") from error


def _cause(error: BaseException) -> str:
    from huggingface_hub.errors import LocalEntryNotFoundError, RemoteEntryNotFoundError

    if isinstance(error, LocalEntryNotFoundError) and error.__cause__:  # It stands in for the hub's answer.
        error = error.__cause__
    if isinstance(error, RemoteEntryNotFoundError):
        return f"It has no file {WEIGHTS}, and other kinds of weights can hold code. Choose another encoder."
    if getattr(getattr(error, "response", None), "status_code", None) in (401, 403, 404):
        return "The hub has none of that name, or does not let you have it. Check the name."
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES):
        return f"It cannot be saved in the hub's cache, which HF_HOME names: {cause_of(error)}"
    return "The hub cannot be reached. Check the connection, or name a folder that holds an encoder."


def _download(name: str, progress: Progress) -> Path:
    from huggingface_hub import hf_hub_download, snapshot_download
    from huggingface_hub.utils import tqdm

    countdown, furthest = Countdown(), 0.0

    class Unseen(tqdm):  # type: ignore[misc]
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options | {"disable": True})

    class Reporting(Unseen):
        """The library may keep several bars for one file, and starts one again after a fault."""

        def update(self, n: float = 1) -> None:
            nonlocal furthest
            self.n += n
            furthest = max(furthest, min(self.n / self.total, 1.0) if self.total else 0.0)
            progress(furthest, countdown.added_to("Downloading the encoder", furthest))

    progress(0.0, "Downloading the encoder")
    # The weights come last, so that a download which was cancelled never passes for a whole one.
    snapshot_download(name, allow_patterns=_SMALL_FILES, tqdm_class=Unseen)
    return Path(hf_hub_download(name, WEIGHTS, tqdm_class=Reporting)).parent
