"""What a stop list does: beside random lists like it, entry by entry, and from one draft to the next."""
