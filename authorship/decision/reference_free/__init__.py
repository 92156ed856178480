"""Evidence that needs no reference population: how well two sets of messages can be told apart."""
