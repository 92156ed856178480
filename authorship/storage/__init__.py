"""Atomic files, and the one way to write typed data."""
