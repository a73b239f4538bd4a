"""Settings and document frequencies, to score new documents against."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.archive import MODEL, open_archive, pack_arrays, require, write_archive
from cjk_tfidf.settings import COUNTING, Settings, agreed
from cjk_tfidf.tfidf import Statistics, Vocabulary, merge
from cjk_tfidf.tokenizers.registry import Versions, combined


@dataclass(frozen=True, eq=False)
class Model:
    """What `fit` learns. `a + b` is the model of both corpora."""

    settings: Settings
    versions: Versions
    vocabularies: dict[str, Vocabulary] = field(repr=False)  # by rank: keyphrases are counted apart from plain terms
    rules: tuple[int, ...]  # the versions of the language rules that its counts were made under
    ranker: dict[str, str]  # the versions of what it was fitted for
    _statistics: dict[str, Statistics] = field(default_factory=dict, repr=False)

    def __repr__(self) -> str:
        return f"<Model of {self.documents:,} documents and {len(self.statistics('tfidf')):,} terms>"

    @property
    def documents(self) -> int:
        return self.vocabularies["tfidf"].documents

    @property
    def fixed(self) -> dict[str, Any]:
        """The settings that decided the counts."""
        return {name: getattr(self.settings, name) for name in COUNTING}

    def statistics(self, rank: str) -> Statistics:
        if rank not in self.vocabularies:
            raise InputError(
                f"The model was fitted with --rank {self.settings.rank}, so it holds no counts for --rank {rank}. "
                "Fit it again with that."
            )
        if rank not in self._statistics:
            self._statistics[rank] = self.vocabularies[rank].statistics()
        return self._statistics[rank]

    def __add__(self, other: "Model") -> "Model":
        agreed(self.fixed | {"rank": self.settings.rank}, other.fixed | {"rank": other.settings.rank}, "other model")
        vocabularies = {rank: merge([own, other.vocabularies[rank]]) for rank, own in self.vocabularies.items()}
        versions, rules = combined(self.versions, other.versions), tuple(sorted({*self.rules, *other.rules}))
        return Model(self.settings, versions, vocabularies, rules, self.ranker | other.ranker)

    def save(self, path: str | PathLike[str]) -> None:
        vocabularies = self.vocabularies.values()
        parts = (pack_arrays({"key": each.key, "label": each.label, **each.evened().tallies}) for each in vocabularies)
        manifest = {
            "settings": self.settings.to_json(),
            "versions": self.versions,
            "rules": self.rules,
            "ranker": self.ranker,
            "documents": self.documents,
            "vocabularies": [{"rank": rank, "tallies": list(each.tallies)} for rank, each in self.vocabularies.items()],
        }
        write_archive(Path(path), MODEL, parts, lambda: manifest)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        with open_archive(Path(path), MODEL) as archive:
            manifest, vocabularies = archive.manifest(), {}
            for number, part in enumerate(manifest["vocabularies"]):
                key, label = archive.array(f"{number}/key", np.uint64), archive.strings(f"{number}/label")
                tallies = {name: archive.array(f"{number}/{name}", np.int64) for name in part["tallies"]}
                require("df" in tallies and {len(label), *map(len, tallies.values())} == {len(key)})
                vocabularies[part["rank"]] = Vocabulary.of(key, label, tallies, int(manifest["documents"]))
            require("tfidf" in vocabularies)
            settings, versions = Settings(**Settings.decode(manifest["settings"])), dict(manifest["versions"])
            return cls(settings, versions, vocabularies, tuple(manifest.get("rules", [1])), manifest.get("ranker", {}))
