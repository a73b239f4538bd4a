"""The questions that users ask, each built on the engine."""

# An analysis listed here is a function of the package, a method of `Corpus` and a command. See docs/architecture.md.
REGISTERED = {
    "tokenize": ("tokens", "Show tokens with their base form, tag, word class and span."),
}
