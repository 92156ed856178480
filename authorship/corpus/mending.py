from authorship.text.mending import mend

__all__ = ["mend"]
