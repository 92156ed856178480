"""Fine-tuning an encoder to tell the authors apart."""

import atexit
import threading
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import torch

from authorship.arrays import Floats, Ints
from authorship.methods.deep.encoder import Encoder, Windows
from authorship.methods.deep.network import Network, device, has_bfloat16, trainable
from authorship.progress import Progress

BATCH = 32
LAYER_RATE, HEAD_RATE = 2e-4, 3e-3
WARM_UP = 0.1
LABEL_SMOOTHING = 0.1

# Torch spreads one fit over all cores, so folds take turns.
_TURN = threading.Lock()
atexit.register(_TURN.acquire, timeout=10)  # Leaving in the middle of a step would abort the process.


def fine_tune(
    encoder: Encoder, windows: Windows, authors: Ints, epochs: int, progress: Progress
) -> tuple[Encoder, Floats]:
    """The encoder with its layers trained, and the head. `authors` has one number for each text.

    There is no dropout: drawing its masks is slow on a CPU, and without them nothing is left to chance.
    """
    labels = np.repeat(authors, np.diff(windows.starts))
    batches = list(_batches(windows.lengths, epochs))
    with _TURN:
        progress(0.0, "Fine-tuning the encoder")
        network = Network(encoder, np.zeros((labels.max() + 1, encoder.width + 1), np.float32))
        layers = trainable(network.layers)
        groups = [
            {"params": list(layers.values()), "lr": LAYER_RATE},
            {"params": [network.head], "lr": HEAD_RATE},
        ]
        optimiser = torch.optim.AdamW(groups, fused=True)
        schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: _rate(step, len(batches)))
        # With each author's share of the texts given, the network need not learn to favour the prolific.
        shares = torch.tensor(np.log(np.bincount(labels)), dtype=torch.float32, device=device())
        for step, rows in enumerate(batches):
            with torch.autocast(device().type, torch.bfloat16, enabled=has_bfloat16()):
                logits = network([windows.tokens[row] for row in rows])
            truth = torch.from_numpy(labels[rows]).to(device())
            torch.nn.functional.cross_entropy(
                logits.float() + shares, truth, label_smoothing=LABEL_SMOOTHING
            ).backward()
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            progress((step + 1) / len(batches), "Fine-tuning the encoder")
    weights = tuple(layers[name].detach().half().cpu().numpy() for name in encoder.names)
    return replace(encoder, weights=weights), network.head.detach().cpu().numpy()


def _rate(step: int, steps: int) -> float:
    """The share of the full learning rate: up in a line, then down."""
    return min((step + 1) / (WARM_UP * steps + 1), (steps - step) / ((1 - WARM_UP) * steps), 1.0)


def _batches(lengths: Ints, epochs: int) -> Iterator[Ints]:
    """Windows of about one length go together, so that little work is spent on padding."""
    random = np.random.default_rng(0)
    for _ in range(epochs):
        order = np.argsort(lengths + random.uniform(0, 2, len(lengths)))
        batches = np.array_split(order, -(-len(order) // BATCH))
        yield from (batches[at] for at in random.permutation(len(batches)))
