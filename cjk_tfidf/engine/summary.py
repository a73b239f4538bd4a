"""What a run went through, for the progress bar and the closing line."""

from dataclasses import dataclass, field

from cjk_tfidf.languages.recipe import clean_word
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms.filters import class_list_of
from cjk_tfidf.text import fold
from cjk_tfidf.tfidf import Counts
from cjk_tfidf.tokenizers.registry import Versions, combined
from cjk_tfidf.wording import counted, some

_NAMED = 10


@dataclass
class Summary:
    documents: int = 0
    without_terms: int = 0
    tokens: int = 0
    versions: Versions = field(default_factory=dict)
    matched: frozenset[str] | None = None  # the user words and synonyms that occurred, if the run looked for them

    def note(self, counts: Counts, matched: frozenset[str] | None) -> None:
        self.without_terms = int((counts.offsets[1:] == counts.offsets[:-1]).sum())
        self.matched = matched

    def add(self, other: "Summary") -> None:
        self.documents += other.documents
        self.without_terms += other.without_terms
        self.tokens += other.tokens
        self.versions = combined(self.versions, other.versions)
        if other.matched is not None:
            self.matched = other.matched.union(self.matched or ())

    def __str__(self) -> str:
        documents = counted(self.documents, "document")
        empty = f" ({self.without_terms:,} without terms)" if self.without_terms else ""
        tokenizers = f" by {', '.join(self.versions)}" if self.versions else ""
        return f"{documents}{empty}, {self.tokens:,} tokens{tokenizers}"


def never_matched(settings: Settings, matched: frozenset[str]) -> list[str]:
    """A note for each of the user's lists that has entries which no document held."""
    notes = []
    for listed in (*settings.user_words, *settings.synonyms):
        missing = [
            f"{word} (line {line})"
            for word, line in listed.words()
            if word not in matched and fold(clean_word(word)) not in matched
        ]
        if missing:
            notes.append(f"{listed.name}: never matched: {some(missing, _NAMED)}")
    if (classes := class_list_of(settings)) and (missing := [tag for tag in classes.tags if tag not in matched]):
        notes.append(f"--classes: never matched: {some(missing, _NAMED)}. `tokenize` shows the tags.")
    return notes
