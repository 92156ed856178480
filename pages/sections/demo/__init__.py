"""The parts of the Demo page."""
