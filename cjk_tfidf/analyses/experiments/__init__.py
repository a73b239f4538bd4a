"""Run one corpus under several settings, compare the results, and record all that decided them."""
