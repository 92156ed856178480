from authorship.corpus.readers.common.limits import MAX_TEXT_LENGTH, Budget, LimitError, TooMuchError

__all__ = ["MAX_TEXT_LENGTH", "Budget", "LimitError", "TooMuchError"]
