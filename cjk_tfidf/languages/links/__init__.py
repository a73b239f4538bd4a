"""What is said of what: cues, then predicates, then the rules that link each noun to one."""
