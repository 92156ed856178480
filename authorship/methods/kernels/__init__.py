"""The solver and the vector code that the methods share."""
