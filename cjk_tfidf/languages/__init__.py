"""All grammar: named rules, with their word data in files."""
