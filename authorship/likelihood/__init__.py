"""The likelihood ratio of one writer against two, for attribution and verification alike.

`ratios.py` has the steps in order, and is the place to start reading.
"""
