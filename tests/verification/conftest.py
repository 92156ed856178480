import pandas as pd
import pytest

import authorship
from authorship.workspace.sample import SAMPLE_FOLDER


@pytest.fixture(scope="session")
def messages(sample_corpus):
    return sample_corpus.messages


@pytest.fixture(scope="session")
def of(messages):
    return lambda author: messages.loc[messages["author"] == author, "text"].tolist()


@pytest.fixture(scope="session")
def table():
    def rows(**sets):
        return pd.DataFrame(
            [(name, text) for name in sets for text in sets[name]], columns=["author", "text"]
        )

    return rows


@pytest.fixture(scope="session")
def background(messages):
    """The sample without two of its people, who are the outsiders of these tests."""
    return authorship.Background.of(messages[~messages["author"].isin(["dazza_of_wimble", "nanna_quibble"])])


@pytest.fixture(scope="session")
def second_account():
    """Dazza's, a year later."""
    return authorship.read(SAMPLE_FOLDER / "second_account.csv").messages


@pytest.fixture(scope="session")
def german():
    return [
        "Ich habe heute leider keine Zeit für dich, vielleicht morgen wieder",
        "Das Wetter ist wirklich schön und wir gehen gleich in den Garten",
        "Meine Schwester hat gestern einen wunderbaren Kuchen gebacken",
        "Wir warten schon seit einer Stunde auf den verspäteten Zug",
        "Kannst du mir bitte sagen, wann die Bibliothek geschlossen wird",
        "Nächste Woche fahren wir mit den Kindern endlich an die Ostsee",
    ]
