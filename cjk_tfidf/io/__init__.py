"""Files in and out. It knows no language."""
