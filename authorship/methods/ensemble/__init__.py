"""The default method: a list of members, each of which scores every author from views of the text."""

from authorship.methods.ensemble.members import MEMBERS
from authorship.methods.ensemble.method import Ensemble

__all__ = ["MEMBERS", "Ensemble"]
