"""The papers' experiments, on any corpus."""
