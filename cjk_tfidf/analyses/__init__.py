"""The questions that users ask, each built on the engine."""

from typing import Literal

Period = Literal["day", "week", "month", "quarter", "year", "fiscal-year"]
DateOrder = Literal["ymd", "dmy", "mdy"]

# An analysis listed here is a function of the package, a method of `Corpus` and a command. See docs/architecture.md.
# A name such as suggest_words gives the command `words suggest`.
REGISTERED = {
    "tokenize": ("tokens", "Show tokens with their base form, tag, word class and span."),
    "counts": ("frequencies", "Count each term, or each run of terms."),
    "concordance": ("contexts", "Show every occurrence of a word or phrase in its context."),
    "pairs": ("pairing", "Find what is said about what: 部屋–狭い, 배송–느리다."),
    "cooccurrence": ("networks", "Find the terms that meet, as a list, a matrix or a network."),
    "themes": ("coding", "Code documents by rules, and compare the themes across groups."),
    "trends": ("timelines", "Follow terms over time, and find those that rise and fall."),
    "suggest_words": ("coinages", "Suggest new words and names for --user-words."),
}
