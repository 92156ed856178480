"""The trained model, its evidence and its file; verification."""
