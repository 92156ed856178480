from authorship.corpus.readers.common.unpacking import files_at, is_clutter, unpack

__all__ = ["files_at", "is_clutter", "unpack"]
