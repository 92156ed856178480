"""Saved corpora, models and cases, the bin, and background jobs."""
