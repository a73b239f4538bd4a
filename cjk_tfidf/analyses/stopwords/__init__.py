"""Show the built-in stop lists, suggest a list for a corpus, and check one."""
