"""The attribution methods, one a file, and the compiled loops that they run on."""
