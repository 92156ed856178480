"""The sections of the Bin page."""
