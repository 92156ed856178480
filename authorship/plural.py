"""A number with its noun."""


def counted(number: int, noun: str) -> str:
    """For nouns whose plural takes an s.

    >>> counted(1, "message"), counted(1200, "message")
    ('1 message', '1,200 messages')
    """
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
