"""Where an encoder comes from: a folder, or the model hub once the analyst has agreed."""

import os
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from authorship.errors import MissingToolError, SettingError
from authorship.progress import Countdown, Progress, silent
from authorship.text.language import main_language_codes

ENGLISH, MULTILINGUAL = "distilbert/distilroberta-base", "FacebookAI/xlm-roberta-base"
INSTALL = 'pip install ".[deep]"'

_SIZES = {ENGLISH: "330 MB", MULTILINGUAL: "1.1 GB"}
_SMALL_FILES = ["config.json", "tokenizer*", "special_tokens_map.json", "vocab.*", "merges.txt"]
_WEIGHTS = "model.safetensors"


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
        weights = try_to_load_from_cache(name, _WEIGHTS)
    except HFValidationError:
        raise SettingError(
            f"There is no folder {name}. Name the folder of an encoder, or one on the hub such as {ENGLISH}."
        ) from None
    return Path(weights).parent if isinstance(weights, str) else None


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
            f"{download_terms(name)} To agree, add --download (in Python, download=True). "
            "Or name a folder that holds an encoder with --encoder."
        )
    from huggingface_hub.errors import HTTPError

    try:
        return _download(name, progress)
    except (OSError, HTTPError) as error:
        raise SettingError(
            f"The encoder {name} could not be downloaded. Check the connection, the free disk space, and "
            f"that the hub has it with a file {_WEIGHTS}. Or name a folder that holds an encoder."
        ) from error


def _download(name: str, progress: Progress) -> Path:
    from huggingface_hub import hf_hub_download, snapshot_download
    from huggingface_hub.utils import tqdm

    countdown = Countdown()

    class Reporting(tqdm):  # type: ignore[misc]
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options | {"disable": True})
            self._of_bytes = options.get("unit") == "B"

        def update(self, n: float = 1) -> None:
            self.n += n
            share = min(self.n / self.total, 1.0) if self.total and self._of_bytes else 0.0
            progress(share, f"Downloading the encoder{countdown.left(share)}")

    progress(0.0, "Downloading the encoder")
    # The weights come last, so that a download which was cancelled never passes for a whole one.
    snapshot_download(name, allow_patterns=_SMALL_FILES, tqdm_class=Reporting)
    return Path(hf_hub_download(name, _WEIGHTS, tqdm_class=Reporting)).parent
