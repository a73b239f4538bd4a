"""From tokens to the terms that are counted: join, name, merge synonyms, then filter."""
