"""Write the models and answers that `tests/stored/` keeps of the current format.

    python -m scripts.store_models [--overwrite]

Overwrite them only while that format has not been released.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import pandas as pd

import authorship
from authorship.attribution.file.schema import FORMAT
from authorship.workspace.sample import SAMPLE_FOLDER

SUSPECTS = ["major_grumbold", "nanna_quibble"]
STRANGER = "dazza_of_wimble"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--overwrite", action="store_true")
    overwrite = parser.parse_args().overwrite
    corpus = authorship.read(SAMPLE_FOLDER / "tweets.csv")
    people = corpus.messages[~corpus.messages["author"].str.endswith("_bot")]
    is_suspect = people["author"].isin(SUSPECTS)
    known = authorship.clean(people[is_suspect]).messages.groupby("author").head(25)
    reference = replace(corpus, messages=people[~is_suspect].groupby("author").head(12))
    stated = authorship.train(known, "naive-bayes", reference=reference, same_circle=True)
    rule = authorship.Rule(0.3).with_threshold_for(1, 0.7)
    models = {
        "no-reference": authorship.train(known),
        "stated-reference": stated.with_rule(rule).with_remark("A remark"),
    }
    writers = [*reversed(SUSPECTS), STRANGER]
    texts = [text for name in writers for text in people.loc[people["author"] == name, "text"].tail(4)]
    folder = Path(__file__).parents[1] / "tests" / "stored" / f"format-{FORMAT}"
    folder.mkdir(exist_ok=True)
    answers = []
    for name, model in models.items():
        model.save(folder / f"{name}.model", overwrite=overwrite)
        for together, asked in ((False, texts), (True, texts[:4])):
            answers.append(model.attribute(asked, together=together).assign(model=name, together=together))
    columns = ["model", "together", "text", "answer", "candidate", "probability"]
    pd.concat(answers)[columns].to_csv(folder / "answers.csv", index=False, lineterminator="\n")


if __name__ == "__main__":
    main()
