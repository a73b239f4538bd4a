"""Run several tokenizers on the same text, and measure where they differ."""
