"""The encoder in torch: its layers, mean-pooled into a linear head with one output for each author."""

import json
import threading
from collections.abc import Sequence

import numpy as np
import torch
import transformers

from authorship.arrays import Floats, Ints
from authorship.errors import MissingToolError
from authorship.methods.deep.encoder import Encoder, Windows

_TOKENS_A_BATCH = 2048
_BUILDING = threading.Lock()
"""`transformers` imports modules and changes settings of torch while it builds."""


def device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def has_bfloat16() -> bool:
    """Where the hardware lacks it, torch emulates it, which is many times slower than float32."""
    if device().type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    found = torch.cpu.get_capabilities()
    return device().type == "cpu" and any(found.get(name) for name in ("avx512_bf16", "amx_bf16"))


class Network(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, encoder: Encoder, head: Floats) -> None:
        """`head` is authors × dimensions, with each author's bias as one more."""
        super().__init__()
        self._embeddings = encoder.embeddings
        self.layers = _layers(encoder)
        self.head = torch.nn.Parameter(torch.tensor(head, dtype=torch.float32))
        self.to(device()).eval()

    def forward(self, windows: Sequence[Ints]) -> torch.Tensor:
        lengths = np.array([len(one) for one in windows])
        present = np.arange(lengths.max()) < lengths[:, None]
        tokens = np.zeros(present.shape, np.int64)
        tokens[present] = np.concatenate(windows)
        vectors, mask = (
            torch.from_numpy(one).to(self.head.device) for one in (self._embeddings[tokens], present)
        )
        states = self.layers(inputs_embeds=vectors.float(), attention_mask=mask.long()).last_hidden_state
        pooled = (states * mask[:, :, None]).sum(dim=1) / mask.sum(dim=1, keepdim=True)
        return torch.nn.functional.linear(pooled, self.head[:, :-1], self.head[:, -1])

    def logits(self, windows: Windows) -> Floats:
        """Texts × authors, centred. In float32, so that a text's batch does not show in its answer."""
        lengths = windows.lengths
        found = np.zeros((len(lengths), len(self.head)), np.float32)
        order = np.argsort(lengths, kind="stable")
        batches = np.cumsum(lengths[order]) // _TOKENS_A_BATCH
        with torch.inference_mode():
            for batch in np.unique(batches):
                rows = order[batches == batch]
                found[rows] = self([windows.tokens[row] for row in rows]).cpu().numpy()
        counts = np.diff(windows.starts).astype(np.float32)
        means: Floats = np.add.reduceat(found, windows.starts[:-1]) / counts[:, None]
        return np.asarray(means - means.mean(axis=1, keepdims=True))


def _layers(encoder: Encoder) -> torch.nn.Module:
    # A configuration can name code to fetch and run. One from a model file must not.
    settings = {
        key: one for key, one in json.loads(encoder.architecture).items() if "implementation" not in key
    }
    # The network's own table of tokens ends at the padding, and `transformers` warns of any past its end.
    settings |= {key: None for key in settings if key.endswith("_token_id") and key != "pad_token_id"}
    with _BUILDING:
        if settings["model_type"] not in transformers.CONFIG_MAPPING:
            raise _other_release()
        layers = transformers.AutoModel.from_config(
            transformers.AutoConfig.for_model(**settings),
            trust_remote_code=False,
            attn_implementation="eager",
            dtype=torch.float32,
        )
    if set(trainable(layers)) != set(encoder.names):  # Any others would stay random.
        raise _other_release()
    layers.load_state_dict(
        dict(zip(encoder.names, map(torch.tensor, encoder.weights), strict=True)), strict=False
    )
    return layers


def trainable(layers: torch.nn.Module) -> dict[str, torch.Tensor]:
    """All weights by name, but for the frozen embeddings and the pooler, which is not used."""
    table = layers.get_input_embeddings().weight
    named = layers.named_parameters()
    return {name: one for name, one in named if one is not table and not name.startswith("pooler.")}


def _other_release() -> MissingToolError:
    return MissingToolError(
        f"This model's encoder does not fit the installed transformers {transformers.__version__}. "
        "Install the release that it was trained with, or train the model anew."
    )
