"""Are two sets of messages by one person? Neither writer needs to be in the corpus."""
