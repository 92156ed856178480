"""Reading a pretrained encoder from a folder."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from safetensors import SafetensorError

from authorship.arrays import Floats
from authorship.errors import SettingError
from authorship.methods.deep import source
from authorship.methods.deep.encoder import Encoder
from authorship.methods.deep.network import Network, trainable

transformers.logging.set_verbosity_error()  # It would list every layer that is left out on purpose.
transformers.logging.disable_progress_bar()


_SAFELY = {"local_files_only": True, "trust_remote_code": False}
_REFUSALS = (OSError, ValueError, TypeError, AttributeError, LookupError, RuntimeError, SafetensorError)
"""What `transformers` raises for files that are not what it expects."""


def read_encoder(folder: Path, layers: int) -> Encoder:
    """Its first `layers` layers. No pickle is opened, and no code from the folder is run."""
    with _blaming(folder, "Its config.json is missing or damaged, or names an unknown kind of model."):
        config = transformers.AutoConfig.from_pretrained(folder, **_SAFELY)
        config.num_hidden_layers = min(layers, config.num_hidden_layers)
        if getattr(config, "layer_types", None):
            config.layer_types = config.layer_types[:layers]
    with _blaming(folder, f"Its weights, {source.WEIGHTS}, are missing, damaged or another model's."):
        table, named = _weights(folder, config)
    with _blaming(folder, "Its tokenizer is missing, damaged or another model's."):
        tokenizer = _tokenizer(folder, len(table))
    with _blaming(folder, "It is not a text encoder such as BERT or RoBERTa."):
        encoder = Encoder(
            _architecture(config), tokenizer, table, config.hidden_size, tuple(named), tuple(named.values())
        )
        Network(encoder, np.zeros((1, encoder.width + 1), np.float32)).logits(encoder.windows(["A trial."]))
    return encoder


@contextmanager
def _blaming(folder: Path, cause: str) -> Iterator[None]:
    try:
        yield
    except _REFUSALS as error:
        raise SettingError(
            f"{folder} holds no encoder that can be used. {cause} ({str(error).strip()[:200]})"
        ) from error


def _weights(folder: Path, config: Any) -> tuple[Floats, dict[str, Floats]]:
    """The embeddings, and the layers' weights by name."""
    model, loading = transformers.AutoModel.from_pretrained(
        folder,
        config=config,
        use_safetensors=True,
        output_loading_info=True,
        attn_implementation="eager",
        dtype=torch.float16,
        **_SAFELY,
    )
    named = {name: weights.detach().numpy() for name, weights in trainable(model).items()}
    if lacking := named.keys() & set(loading["missing_keys"]):
        raise ValueError(f"They lack {min(lacking)}.")
    return model.get_input_embeddings().weight.detach().numpy(), named


def _tokenizer(folder: Path, embeddings: int) -> str:
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **_SAFELY)
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise ValueError("It has no vocabulary.")
    if len(tokenizer) > embeddings:
        raise ValueError("It has more tokens than the weights have.")
    return str(tokenizer.backend_tokenizer.to_str())


def _architecture(config: Any) -> str:
    # The embeddings are looked up outside the network, whose own table need only reach the padding.
    settings = config.to_dict() | {"vocab_size": (config.pad_token_id or 0) + 1}
    return json.dumps({key: value for key, value in settings.items() if not key.startswith("_")})
