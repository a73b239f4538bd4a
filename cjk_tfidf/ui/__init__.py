"""Parse, call an analysis, and show its result."""
