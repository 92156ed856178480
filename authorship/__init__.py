"""Authorship attribution for short texts."""
