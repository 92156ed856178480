import authorship
from tests.stored.test_format_2 import FORMAT_2, check_answers


def test_a_model_of_format_2_gives_the_answers_that_it_gave():
    check_answers(authorship.load(FORMAT_2 / "deep.model"), "deep")
