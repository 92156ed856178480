"""Compile the kernels of the main paths now, so that the first real run does not wait for them."""

from tempfile import TemporaryDirectory

import authorship
from authorship.attribution import evidence
from authorship.profiles.index import Profiles
from authorship.workspace.sample import SAMPLE_FOLDER


def main() -> None:
    corpus = authorship.clean(authorship.read(SAMPLE_FOLDER / "tweets.csv"))
    questioned = authorship.read_questioned(SAMPLE_FOLDER / "questioned.csv")
    with TemporaryDirectory() as folder:
        authorship.train(corpus).save(f"{folder}/model")
        case = authorship.load(f"{folder}/model").case(questioned.head(1))
    evidence.contrast(case)
    evidence.habits(case)
    profiles = Profiles(corpus.messages["text"], corpus.messages["author"])
    profiles.signatures()
    profiles.patterns()
    authorship.portraits(corpus)
    authorship.verify(corpus, corpus, questioned)


if __name__ == "__main__":
    main()
