"""These tests need the extra `deep`, and run only when named: `pytest tests/deep`."""

import pytest
import torch
import transformers
from tokenizers import ByteLevelBPETokenizer, processors

import authorship
from tests.pages.conftest import open_page, workspace  # noqa: F401


@pytest.fixture(autouse=True)
def no_hub(monkeypatch, tmp_path):
    """An empty cache, and a hub that gives nothing."""

    def refuse(*arguments, **options):
        raise ConnectionError("no hub")

    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr("huggingface_hub.snapshot_download", refuse)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", refuse)


@pytest.fixture(scope="session")
def known(sample_corpus):
    messages = sample_corpus.messages
    return messages[messages["author"].isin(sample_corpus.authors[:8])].groupby("author").head(40)


@pytest.fixture(scope="session")
def build_encoder(known, tmp_path_factory):
    """Makes the folder of a tiny encoder with random weights, as `transformers` saves one."""
    pieces = ByteLevelBPETokenizer()
    special = {"bos_token": "<s>", "pad_token": "<pad>", "eos_token": "</s>"}
    pieces.train_from_iterator(known["text"], 600, show_progress=False, special_tokens=[*special.values()])
    pieces.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))

    def build(kind="roberta", **sizes):
        folder = tmp_path_factory.mktemp("an encoder")
        pieces.save(str(folder / "tokenizer.json"))
        tokenizer = transformers.PreTrainedTokenizerFast(
            tokenizer_file=str(folder / "tokenizer.json"), **special
        )
        tokenizer.save_pretrained(folder)
        sizes |= {
            "hidden_size": 32,
            "num_hidden_layers": 2,
            "num_attention_heads": 2,
            "intermediate_size": 32,
        }
        config = transformers.AutoConfig.for_model(kind, vocab_size=600, pad_token_id=1, **sizes)
        torch.manual_seed(0)
        transformers.AutoModel.from_config(config).save_pretrained(folder)
        return folder

    return build


@pytest.fixture(scope="session")
def encoder(build_encoder):
    return build_encoder()


@pytest.fixture(scope="session")
def method(encoder):
    return authorship.Deep(str(encoder), layers=1, epochs=3)


@pytest.fixture(scope="session")
def model(known, method):
    return authorship.train(known, method)
