"""The one way to go over a corpus: sources, shards, workers, and what is saved of them."""
