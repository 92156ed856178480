"""The texts of accounts, for verification."""

from authorship.corpus.questioned import QuestionedTexts
from authorship.corpus.questioned import Questions as Questions
from authorship.text.addresses import with_whole_mentions


def listed(questions: Questions) -> tuple[list[str], list[str]]:
    """The texts, and the reason, if any, for which each is known beforehand to be unusable."""
    asked = QuestionedTexts.of(questions)
    return with_whole_mentions(asked.rows["text"], asked.rows["author"].unique()).tolist(), asked.reasons
