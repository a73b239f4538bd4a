"""What was read, what was skipped, and what was decided on the user's behalf."""

from dataclasses import dataclass, field
from pathlib import Path

from cjk_tfidf.wording import counted, some

NAMED_IN_SUMMARY = 10
MOST_NOTES = 20


@dataclass
class ReadLog:
    files: list[Path] = field(default_factory=list)
    skipped: dict[Path, str] = field(default_factory=dict)  # with the reason
    notes: list[str] = field(default_factory=list)
    standard_input: bool = False
    formats: set[str] = field(default_factory=set)

    def note(self, message: str) -> None:
        """Add a note, once. A folder of a thousand like files must not bury the result in them."""
        message = message if len(self.notes) < MOST_NOTES else "further notes on reading are left out"
        if message not in self.notes:
            self.notes.append(message)

    def summary(self) -> str:
        """One line, without the notes.

        >>> ReadLog([Path("a.txt")], {Path("b.png"): "not a supported format"}).summary()
        'read 1 file; skipped 1 file: b.png (not a supported format)'
        """
        read = ["standard input"] if self.standard_input else []
        if self.files or not read:
            read.append(counted(len(self.files), "file"))
        summary = f"read {' and '.join(read)}"
        if not self.skipped:
            return summary
        by_reason: dict[str, list[str]] = {}
        for path, reason in self.skipped.items():
            by_reason.setdefault(reason.rstrip("."), []).append(str(path))
        groups = "; ".join(f"{some(paths, NAMED_IN_SUMMARY)} ({reason})" for reason, paths in by_reason.items())
        return f"{summary}; skipped {counted(len(self.skipped), 'file')}: {groups}"
