"""Saved corpora and models, and background jobs."""
