import errno
import json
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import sentencepiece
import torch
from huggingface_hub import errors as hub_errors

import authorship
from authorship.attribution import evidence, wording
from authorship.cli.main import main
from authorship.errors import MissingToolError, SettingError
from authorship.methods.deep import network, source, tuning
from authorship.methods.deep.encoder import WINDOW


@pytest.fixture(scope="module")
def texts(sample_questions):
    return sample_questions["text"].tolist()[:12]


def fitted(method, known, **options):
    prepared = method.prepare(known["text"].tolist())
    return method.fit(prepared, np.arange(len(known)), pd.factorize(known["author"])[0], **options), prepared


def test_the_encoder_learns_the_authors_in_its_layers(known, method, monkeypatch):
    monkeypatch.setattr(tuning, "LAYER_RATE", 1.5e-3)  # It starts from random weights.
    scorer, prepared = fitted(replace(method, epochs=30), known)
    scores = scorer.score(known["text"].tolist())
    assert (scores[:, :, -1].argmax(axis=1) == pd.factorize(known["author"])[0]).mean() > 3 / 8
    assert not all(map(np.array_equal, scorer.encoder.weights, prepared.pretrained.weights))
    assert not any("layer.1" in name for name in scorer.encoder.names)
    np.testing.assert_allclose(scorer.score_rows(prepared, np.array([7, 3])), scores[[7, 3]], atol=1e-4)


def test_the_other_members_are_the_ensemble_s(known, model, texts):
    assert model.card.members[-1] == "encoder"
    plain = authorship.train(known)
    np.testing.assert_allclose(model.scorer.score(texts)[:, :, :-1], plain.scorer.score(texts), atol=1e-5)
    assert model.population.measures_strangers
    assert model.card.accuracy.value > plain.card.accuracy.value - 0.1


def test_training_twice_gives_the_same_weights(known, method):
    assert np.array_equal(fitted(method, known)[0].head, fitted(method, known)[0].head)


def test_a_saved_model_needs_no_encoder_and_holds_no_pickle(known, method, encoder, texts, tmp_path):
    folder = shutil.copytree(encoder, tmp_path / "gone")
    model = authorship.train(known, replace(method, encoder=str(folder), epochs=1))
    model.save(tmp_path / "model.zip")
    shutil.rmtree(folder)
    assert authorship.load(tmp_path / "model.zip").attribute(texts).equals(model.attribute(texts))
    with zipfile.ZipFile(tmp_path / "model.zip") as archive:
        for name in archive.namelist():
            with archive.open(name) as entry:
                json.load(entry) if name.endswith(".json") else np.load(entry, allow_pickle=False)


def test_a_model_file_cannot_name_code_to_fetch(model, texts):
    scorer = model.scorer
    named = {"_attn_implementation_internal": "some/kernel", "attn_implementation": "some/kernel"}
    architecture = json.dumps(json.loads(scorer.encoder.architecture) | named)
    changed = replace(scorer, encoder=replace(scorer.encoder, architecture=architecture))
    np.testing.assert_array_equal(changed.score(texts), scorer.score(texts))


def test_weights_that_the_installed_library_names_otherwise_give_no_answer(model):
    encoder = model.scorer.encoder
    renamed = replace(encoder, names=("another.name", *encoder.names[1:]))
    for changed in (renamed, replace(encoder, architecture='{"model_type": "yet-to-come"}')):
        with pytest.raises(MissingToolError, match="does not fit the installed transformers"):
            replace(model.scorer, encoder=changed).score(["hello"])


def test_any_text_is_scored_alike_alone_and_among_others(model, texts):
    odd = ["", " ", "🙂", "</s> <pad>", "\ud83d \ufdd0", "@ada http://example.org", "word " * 900, *texts[:2]]
    together = model.scorer.score(odd)
    assert np.isfinite(together).all()
    np.testing.assert_allclose(np.vstack([model.scorer.score([text]) for text in odd]), together, atol=1e-4)


def test_a_long_text_is_read_to_its_end_and_names_addressed_are_not(model, texts):
    long = " ".join(texts)
    assert model.scorer.encoder.windows([long]).lengths.max() <= WINDOW + 2
    scores = model.scorer.score([long + " yes", long + " no!", "@ada hello", "@bob hello"])[:, :, -1]
    assert not np.allclose(scores[0], scores[1])
    np.testing.assert_allclose(scores[2], scores[3], atol=1e-5)


def test_the_shading_says_what_it_leaves_unexplained(model, texts):
    found = evidence.contrast(model.case(texts[0]))
    assert f"{found.members['encoder']:+z.1f} from the encoder, which the shading does not" in wording.margin(
        found
    )
    assert np.abs(found.characters[0]).sum() > 0


@pytest.mark.parametrize("kind", ["bert", "distilbert", "electra", "xlm-roberta"])
def test_other_kinds_of_encoder_work(build_encoder, known, kind):
    scorer, _ = fitted(authorship.Deep(str(build_encoder(kind)), epochs=1), known)
    assert scorer.score(["so it goes"])[0, :, -1].std() > 0


def test_training_stops_at_the_step_at_which_it_is_cancelled(known, method):
    shares = []

    def cancel(share, step):
        shares.append(share)
        if share > 0.3:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        authorship.train(known, method, progress=cancel)
    assert len(set(shares)) > 10
    assert max(shares) < 0.35


@pytest.mark.parametrize("native", [False, True])
def test_bfloat16_is_used_only_where_the_processor_has_it(known, method, monkeypatch, native):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": native})
    monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda **_: None)
    kinds, forward = set(), network.Network.forward
    monkeypatch.setattr(network.Network, "forward", lambda *a: (out := forward(*a), kinds.add(out.dtype))[0])
    fitted(replace(method, epochs=1), known)
    assert (torch.bfloat16 in kinds) == native


def test_nothing_is_downloaded_without_agreement(known, monkeypatch):
    monkeypatch.setattr(source, "_download", lambda *_: pytest.fail("downloaded"))
    with pytest.raises(SettingError, match=r"distilroberta-base is not on this computer.*--download"):
        authorship.train(known, "deep")


def test_an_agreed_download_sends_the_name_alone_and_only_moves_on(known, encoder, monkeypatch):
    asked, steps = [], []

    def download(*arguments, tqdm_class, **_):
        asked.append(arguments)
        for done in (4, 2) if "model.safetensors" in arguments else (8,):
            with tqdm_class(total=8, unit="B") as bar:
                bar.update(done)
        return encoder / "model.safetensors"

    monkeypatch.setattr("huggingface_hub.snapshot_download", download)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    assert (
        source.folder_of("some/encoder", download=True, progress=lambda *step: steps.append(step)) == encoder
    )
    assert asked == [("some/encoder",), ("some/encoder", "model.safetensors")]
    assert steps == [(share, "Downloading the encoder") for share in (0, 0.5, 0.5)]


def answer(kind, status):
    return kind("No.", response=SimpleNamespace(status_code=status, headers={}, request=None))


def instead_of(cause):
    error = hub_errors.LocalEntryNotFoundError("Not here either.")
    error.__cause__ = cause
    return error


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (instead_of(ConnectionError()), "cannot be reached"),
        (answer(hub_errors.RepositoryNotFoundError, 401), "none of that name"),
        (instead_of(answer(hub_errors.HfHubHTTPError, 403)), "none of that name"),
        (answer(hub_errors.RemoteEntryNotFoundError, 404), "has no file model.safetensors"),
        (OSError(errno.ENOSPC, "No space left"), "Free some space"),
    ],
)
def test_a_failed_download_names_its_cause(known, monkeypatch, error, words):
    def fail(*arguments, **options):
        raise error

    monkeypatch.setattr("huggingface_hub.snapshot_download", fail)
    with pytest.raises(SettingError, match=f"could not be downloaded.*{words}"):
        authorship.train(known, authorship.Deep(download=True))


def test_a_mistyped_folder_says_so(known, tmp_path):
    with pytest.raises(SettingError, match="There is no folder"):
        authorship.train(known, authorship.Deep(str(tmp_path / "missing"), download=True))


def test_an_encoder_with_only_a_sentencepiece_file_is_downloaded_whole(
    build_encoder, known, tmp_path, monkeypatch
):
    hub, here = build_encoder("xlm-roberta"), tmp_path / "downloaded"
    for path in hub.glob("tokenizer*"):
        path.unlink()
    with (hub / "sentencepiece.bpe.model").open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(known["text"]), model_writer=file, vocab_size=400, minloglevel=2
        )

    def small_files(name, allow_patterns, **_):
        here.mkdir()
        for path in {path for pattern in allow_patterns for path in hub.glob(pattern)}:
            shutil.copy(path, here)

    monkeypatch.setattr("huggingface_hub.snapshot_download", small_files)
    monkeypatch.setattr(
        "huggingface_hub.hf_hub_download", lambda _, name, **__: shutil.copy(hub / name, here)
    )
    windows = authorship.Deep("some/encoder", download=True).prepare(["the cat", "a dog"]).windows
    assert not np.array_equal(*windows.tokens)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("config.json", "Its config"),
        ("model.safetensors", "Its weights"),
        ("tokenizer.json", "Its tokenizer"),
    ],
)
@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: path.write_text("{")])
def test_an_incomplete_folder_is_refused(encoder, tmp_path, name, cause, harm):
    folder = shutil.copytree(encoder, tmp_path / "copy")
    harm(folder / name)
    with pytest.raises(SettingError, match=f"holds no encoder that can be used. {cause}"):
        authorship.Deep(str(folder)).prepare(["some text"])


def test_weights_of_another_encoder_are_refused(build_encoder, encoder, tmp_path):
    folder = shutil.copytree(encoder, tmp_path / "copy")
    shutil.copy(build_encoder("distilbert") / "model.safetensors", folder)
    with pytest.raises(SettingError, match="Its weights"):
        authorship.Deep(str(folder)).prepare(["some text"])


def test_a_model_that_is_no_encoder_is_refused(build_encoder):
    with pytest.raises(SettingError, match="not a text encoder"):
        authorship.Deep(str(build_encoder("t5"))).prepare(["some text"])


def test_answering_prints_no_warning_of_the_library(model, texts, tmp_path):
    model.save(tmp_path / "model.zip")
    command = [sys.executable, "-m", "authorship", "attribute", tmp_path / "model.zip", texts[0]]
    assert "token_id" not in subprocess.run(command, capture_output=True, text=True, check=True).stderr


def test_the_commands_train_answer_and_report(known, encoder, texts, tmp_path, capsys):
    corpus, model, report = (str(tmp_path / name) for name in ("known.csv", "model.zip", "report.html"))
    known[["author", "text"]].groupby("author").head(15).to_csv(corpus, index=False)
    assert main(["train", corpus, "--output", model, "--method", "deep", "--encoder", str(encoder)]) == 0
    capsys.readouterr()
    assert main(["attribute", model, texts[0], "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)[0]["candidate"] in set(known["author"])
    assert main(["report", model, texts[0], "--threshold", "0", "--output", report]) == 0
    assert f"Encoder: {encoder}" in (tmp_path / "report.html").read_text()


def test_the_page_estimates_the_time_and_waits_for_agreement(
    open_page, workspace, known, encoder, monkeypatch
):
    started = []
    monkeypatch.setattr("pages.shared.training.start", lambda *_, settings, **__: started.append(settings))
    corpus = workspace.add_corpus(authorship.Corpus.from_frame(known), "known")
    app = open_page("train", corpus=corpus).selectbox("method").set_value("deep").run()
    said = " ".join(one.proto.body for one in app.get("html"))
    assert "Training will take" in said
    assert "untested" in said
    assert app.button(f"train-{corpus}").disabled
    app.checkbox(f"download-{source.ENGLISH}").check().run().button(f"train-{corpus}").click().run()
    app.text_input("setting-deep-encoder").set_value("another/encoder").run()
    assert app.button(f"train-{corpus}").disabled
    app.text_input("setting-deep-encoder").set_value(str(encoder)).run().button(
        f"train-{corpus}"
    ).click().run()
    assert started == [{"encoder": source.ENGLISH, "download": True}, {"encoder": str(encoder)}]
