"""The model file: its schema, its migrations, and the zip that holds it."""
