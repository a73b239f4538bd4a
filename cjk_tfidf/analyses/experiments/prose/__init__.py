"""What an experiment says in words: its findings, and a methods paragraph with references."""
