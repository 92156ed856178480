"""What is typical of an author: k-signatures, top patterns and concordances."""
