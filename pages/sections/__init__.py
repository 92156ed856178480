"""The sections of each page, one folder a page."""
