"""What `deep` does without its extra. The rest is in `tests/deep`."""

import subprocess
import sys

import numpy as np
import pytest

import authorship
from authorship.cli.main import main
from authorship.corpus.folds import Passages, Splitter
from authorship.decision.out_of_fold import plan, repeats
from authorship.decision.population import Population
from authorship.errors import MissingToolError, SettingError
from authorship.methods.deep import source
from authorship.progress import Countdown, silent, stopping


def test_naming_the_method_imports_no_torch():
    program = "import sys, authorship.methods.deep.estimate; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_without_the_extra_it_says_how_to_get_it(sample_corpus, monkeypatch):
    monkeypatch.setattr(source, "installed", lambda: False)
    with pytest.raises(MissingToolError, match=r"pip install \"\.\[deep\]\""):
        authorship.train(sample_corpus, "deep")


def test_the_encoder_follows_the_language(sample_corpus):
    english = sample_corpus.messages["text"].tolist()
    spanish = ["El perro de mi hermana no quiere comer, pero ladra mucho por las noches"] * 100
    assert authorship.Deep().suited_to(english).encoder == source.ENGLISH
    assert authorship.Deep().suited_to(spanish).encoder == source.MULTILINGUAL
    assert authorship.Deep("mine").suited_to(spanish).encoder == "mine"


def test_settings_that_cannot_work_are_refused(tmp_path, capsys):
    with pytest.raises(SettingError, match="at least one layer"):
        authorship.Deep(layers=0)
    assert main(["train", "known.csv", "--output", str(tmp_path / "model.zip"), "--download"]) == 2
    assert "--method deep" in capsys.readouterr().err


@pytest.mark.parametrize("authors", [4, 10, 25])
def test_a_method_can_ask_for_fewer_folds(sample_corpus, authors):
    messages = sample_corpus.messages.assign(author=lambda rows: np.arange(len(rows)) % authors)
    passages = Passages.of(messages.assign(time=messages["time"].where(np.zeros(len(messages), bool))))
    population = Population(
        np.zeros(authors, int), 0, np.zeros(authors), np.ones(authors), *[np.zeros(0)] * 3
    )
    usual, fewer = (plan(passages, Splitter(passages), population, most) for most in (5, 2))
    assert len(usual) - len(fewer) == 3
    rows = len(passages.texts) + sum(len(fold.train) for fold, _ in fewer)
    assert rows / len(passages.texts) == pytest.approx(repeats(authors, 2), rel=0.05)


@pytest.mark.parametrize(
    ("passed", "share", "words"),
    [(3, 0.001, ""), (20, 0.9, ""), (20, 0, ""), (60, 0.1, ", about 9 minutes left")],
)
def test_only_long_work_tells_the_time_left(passed, share, words):
    assert Countdown(iter([0, passed]).__next__).left(share) == words


def test_a_fit_that_outlives_an_interruption_is_stopped_at_its_next_report():
    with pytest.raises(KeyboardInterrupt), stopping(silent) as report:
        report(0.1, "")
        raise KeyboardInterrupt
    with pytest.raises(InterruptedError):
        report(0.2, "")
