"""The main job, through an installed wheel. `.ci/newest` runs this in an empty folder."""

import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from streamlit.testing.v1 import AppTest

import authorship
from authorship.attribution.file.archive import read_card
from authorship.places import APP_FOLDER

RELEASED = Path(__file__).parents[1] / "tests" / "stored"
TWEET = "Oh dear... the bus again. Love Nanna x"


def command(*arguments: str | Path) -> str:
    program = Path(sys.executable).with_name("authorship")
    return subprocess.run([program, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def main() -> None:
    assert APP_FOLDER.is_relative_to(sys.prefix), "This is a checkout, not the wheel."
    command("train", APP_FOLDER / "sample_data" / "tweets.csv", "--output", "town.model")
    answers = pd.read_csv(io.StringIO(command("attribute", "town.model", TWEET, "--format", "csv")))
    assert answers["candidate"].tolist() == ["nanna_quibble"]
    command("report", "town.model", TWEET, "--output", "case.html")
    assert "nanna_quibble" in Path("case.html").read_text(encoding="utf-8")

    # An earlier model is trained again as it opens, and the wheel brings no tagger.
    stored = [authorship.load(one) for one in RELEASED.rglob("model.zip") if read_card(one).method != "pos"]
    assert stored and all(model.authors for model in stored)

    first_page = f"import runpy; runpy.run_path({str(APP_FOLDER / 'app.py')!r})['main']()"
    app = AppTest.from_string(first_page, default_timeout=120).run()
    assert not app.exception and "Try the sample" in [button.label for button in app.button]
    assert "torch" not in sys.modules
    print(f"The wheel works on Python {sys.version.split()[0]} with NumPy {np.__version__}.")


if __name__ == "__main__":
    main()
