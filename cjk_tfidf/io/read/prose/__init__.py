"""Formats in which a file is one document. Each reader gives the prose alone, a line for each paragraph."""
