"""Text that needs no dictionary."""
