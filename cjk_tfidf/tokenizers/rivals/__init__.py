"""Tokenizers that come as extras. They register as any plug-in does."""
