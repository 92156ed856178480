"""Following a writer across accounts and time: verification, search, likely pairs and handovers."""
