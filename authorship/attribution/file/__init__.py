"""The model file: its schema, the upgrade of earlier formats, and the zip that holds it."""
