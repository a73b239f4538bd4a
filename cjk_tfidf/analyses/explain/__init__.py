"""Why a word has its score, or why it has none."""
