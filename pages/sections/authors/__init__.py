"""The sections of the Authors page."""
