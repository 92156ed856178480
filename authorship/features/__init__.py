"""Feature families: n-grams, flexible patterns and part-of-speech patterns."""
