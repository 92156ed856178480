"""Masking, tokens, passages, n-gram hashing and tagging, with offsets into the original text."""
