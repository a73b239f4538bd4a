"""Prepare text for any tokenizer: clean it, find what must stay whole, and cut it into safe pieces."""
