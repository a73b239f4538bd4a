"""Search, and the nearest neighbours of each document."""
