"""An explanation as data, and as text that can be checked on a calculator."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from html import escape
from typing import Any

from cjk_tfidf.analyses.explain.in_groups import described
from cjk_tfidf.analyses.explain.sightings import Cause
from cjk_tfidf.analyses.explain.standing import Standing
from cjk_tfidf.analyses.frequencies import Frequency
from cjk_tfidf.ranking import ranker_of
from cjk_tfidf.results import Table, free_name, shown
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf import IDF, NORM, TF
from cjk_tfidf.wording import counted, some

_NO_GROUP = "No group counts it: it is boilerplate, or a word that only leans on others. Leave out --by or --overall."


@dataclass
class Explanation:
    """`standings` holds the documents in which the word scores best. `causes` says why it is no keyword."""

    word: str
    settings: Settings = field(repr=False)
    term: str | None = None
    documents: int = 0
    df: int = 0
    average_length: float = 0.0
    standings: list[Standing] = field(default_factory=list)
    causes: list[Cause] = field(default_factory=list)
    spellings: dict[str, int] = field(default_factory=dict)
    contexts: list[tuple[str, str]] = field(default_factory=list)  # the document's id, and a line
    rules: list[str] = field(default_factory=list)  # the language rules that act where it first occurs
    count: int = 0  # in the corpus, as the ranking counts it
    figures: Frequency | None = None  # as `counts` has them
    by: str | None = None
    groups: list[dict[str, Any]] | None = None  # with `by` or `overall`: its rows of those lists, best first

    def __str__(self) -> str:
        sections = [self._verdict(), self._arithmetic(), self._spellings(), self._contexts(), self._elsewhere()]
        if self.groups is not None and self.standings:
            ranker, top = ranker_of(self.settings), self.settings.top
            method = ranker.contrast_method if self.by else ranker.overall_method
            found = [described(group, method, top) for group in self.groups]
            sections = [*(found or [iter([_NO_GROUP])]), self._spellings(), self._contexts()]
        return "\n\n".join(filter(None, map("\n".join, sections)))

    def _repr_html_(self) -> str:
        return f"<pre>{escape(str(self))}</pre>"

    @property
    def table(self) -> Table:
        """One record."""
        best = asdict(self.standings[0]) if self.standings else {}
        record: dict[str, Any] = {"word": self.word, "term": self.term, "documents": self.documents, "df": self.df}
        record |= {name: value for name, value in best.items() if name not in ("row", "columns")}
        record |= {free_name(name, record): cell for name, cell in best.get("columns", {}).items()}
        record |= {"causes": [asdict(cause) for cause in self.causes], "spellings": self.spellings}
        record["contexts"] = [{"id": id, "line": line} for id, line in self.contexts]
        if figures := self.figures:
            record |= {"occurrences": figures.occurrences, "alone": figures.alone, "ranked_count": self.count}
        record |= {"rules": self.rules} | ({} if self.groups is None else {"groups": self.groups})
        return Table({name: [value] for name, value in record.items()})

    def _verdict(self) -> Iterator[str]:
        name = self.word if self.term in (None, self.word) else f"{self.word} (counted as {self.term})"
        if self.standings and (best := self.standings[0]).rank:
            yield f"{name} is keyword {best.rank} of document {best.id}, with a score of {best.score:.6g}."
            return
        yield f"{name} is not a keyword{f' of document {self.standings[0].id}' if self.standings else ''}:"
        yield from (f"  {cause.reason}. {cause.remedy}" for cause in self.causes)

    def _arithmetic(self) -> Iterator[str]:
        if not self.standings:
            return
        best = self.standings[0]
        yield from (f"  {line}" for line in best.arithmetic or self._product(best))
        yield f"  score = {best.score:.6g}, in place {best.place} of the document's {best.terms} terms"
        yield from (f"  {name}: {shown(cell)}" for name, cell in best.columns.items())

    def _product(self, best: Standing) -> Iterator[str]:
        settings = self.settings
        tf, idf = TF[settings.tf], IDF[settings.idf]
        tf_numbers = tf.filled(count=best.count, length=best.length, average=self.average_length)
        yield f"tf    = {tf} = {tf_numbers} = {best.tf:.6g}"
        yield f"idf   = {idf} = {idf.filled(N=self.documents, df=self.df)} = {best.idf:.6g}"
        yield f"tfidf = tf × idf = {best.tf:.6g} × {best.idf:.6g} = {best.tfidf:.6g}"
        if settings.norm != "none":
            yield f"      ÷ {best.norm:<9.6g} the document's {settings.norm} norm, {NORM[settings.norm]}"
        for name, factor in sorted(best.factors.items(), key=lambda named: (named[0] != "baseline", -named[1])):
            yield f"      × {factor:<9.5g} {name}"

    def _spellings(self) -> Iterator[str]:
        if self.spellings:
            yield "Spellings: " + ", ".join(f"{spelling} ({count})" for spelling, count in self.spellings.items())
        if (figures := self.figures) and figures.occurrences:
            inside = sorted(figures.inside.items(), key=lambda each: (-each[1], each[0]))
            within = f", and otherwise in {some([f'{term} ({n})' for term, n in inside], 6)}" if inside else ""
            yield f"The text has it {counted(figures.occurrences, 'time')}: {figures.alone:,} alone{within}."
            if self.count != figures.occurrences and self.term:
                phrases = ranker_of(self.settings).phrases
                which = "none inside a negation or a stop word" if phrases else "its whole terms"
                yield f"`counts` gives that number. --rank {self.settings.rank} counts {self.count:,}: {which}."
        if self.rules:
            yield f"Rules: {', '.join(self.rules)}"

    def _contexts(self) -> Iterator[str]:
        if self.contexts:
            yield "In the text:"
            yield from (f"  {id}: {line}" for id, line in self.contexts)

    def _elsewhere(self) -> Iterator[str]:
        if others := self.standings[1:]:
            listed = ", ".join(f"{other.id} ({other.score:.4g})" for other in others)
            more = ", …" if self.df > len(self.standings) else ""
            yield f"Also in {listed}{more}. Choose one with --doc ID."
