"""Reading a pretrained encoder from a folder."""

import json
from pathlib import Path

import numpy as np
import torch
import transformers
from safetensors import SafetensorError

from authorship.errors import SettingError
from authorship.methods.deep.encoder import Encoder
from authorship.methods.deep.network import Network, trainable

transformers.logging.set_verbosity_error()  # It would list every layer that is left out on purpose.
transformers.logging.disable_progress_bar()


def read_encoder(folder: Path, layers: int) -> Encoder:
    """Its first `layers` layers. No pickle is opened, and no code from the folder is run."""
    try:
        encoder = _read(folder, layers)
        Network(encoder, np.zeros((1, encoder.width + 1), np.float32)).logits(encoder.windows(["A trial."]))
    except (
        OSError,
        ValueError,
        TypeError,
        AttributeError,
        LookupError,
        RuntimeError,
        SafetensorError,
    ) as error:
        raise SettingError(
            f"{folder} holds no encoder that can be used. It needs config.json, model.safetensors and "
            f"tokenizer.json, of a text encoder such as BERT or RoBERTa. ({str(error).strip()[:200]})"
        ) from error
    return encoder


def _read(folder: Path, layers: int) -> Encoder:
    safely = {"local_files_only": True, "trust_remote_code": False}
    config = transformers.AutoConfig.from_pretrained(folder, **safely)
    config.num_hidden_layers = min(layers, config.num_hidden_layers)
    if getattr(config, "layer_types", None):
        config.layer_types = config.layer_types[:layers]
    model, loading = transformers.AutoModel.from_pretrained(
        folder,
        config=config,
        use_safetensors=True,
        output_loading_info=True,
        attn_implementation="eager",
        dtype=torch.float16,
        **safely,
    )
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **safely)
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise ValueError("Its tokenizer has no vocabulary.")
    table = model.get_input_embeddings().weight
    if len(tokenizer) > len(table):
        raise ValueError("Its tokenizer is another encoder's.")
    named = {name: weights.detach().numpy() for name, weights in trainable(model).items()}
    if lacking := named.keys() & set(loading["missing_keys"]):
        raise ValueError(f"Its weights lack {min(lacking)}.")
    # The embeddings are looked up outside the network, whose own table need only reach the padding.
    settings = config.to_dict() | {"vocab_size": (config.pad_token_id or 0) + 1}
    return Encoder(
        json.dumps({key: value for key, value in settings.items() if not key.startswith("_")}),
        tokenizer.backend_tokenizer.to_str(),
        table.detach().numpy(),
        config.hidden_size,
        tuple(named),
        tuple(named.values()),
    )
