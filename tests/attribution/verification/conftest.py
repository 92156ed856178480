import pytest

from authorship.attribution.verification.background import Background


@pytest.fixture(scope="session")
def messages(sample_corpus):
    return sample_corpus.messages


@pytest.fixture(scope="session")
def of(messages):
    return lambda author: messages.loc[messages["author"] == author, "text"].tolist()


@pytest.fixture(scope="session")
def background(messages):
    """The sample without two of its people, who are the outsiders of these tests."""
    return Background.of(messages[~messages["author"].isin(["dazza_of_wimble", "nanna_quibble"])])
