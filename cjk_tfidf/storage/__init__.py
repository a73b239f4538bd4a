"""Saved analyses and models: versioned zip files of JSON and NumPy arrays, with no pickle."""
