"""Run the stages over shards of a corpus, and merge what they find."""
