"""Keywords for Japanese and Korean text."""
