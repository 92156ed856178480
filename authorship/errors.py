"""The errors that a user can cause. Each message says what is wrong, where, and what to do."""


class AuthorshipError(Exception):
    """A user's mistake. The pages and the command line show its message and nothing else."""


class InputError(AuthorshipError):
    """A file or folder cannot be read as messages."""


class CorpusError(AuthorshipError):
    """The messages were read, but do not suffice for what was asked."""


class SettingError(AuthorshipError, ValueError):
    """A setting is out of range or names something that does not exist."""


class StorageError(AuthorshipError):
    """A model, a workspace or an output file cannot be opened or written."""


class MissingToolError(AuthorshipError):
    """An optional part, such as the part-of-speech tagger, is not installed."""
