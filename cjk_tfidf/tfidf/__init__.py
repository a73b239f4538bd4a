"""The engine: counts, corpus statistics and weights. It knows no language."""
