"""The sections of the Attribute page."""
