"""Settings and document frequencies, to score new documents against."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np

from cjk_tfidf.engine.counting import count_shard, merge_task
from cjk_tfidf.engine.run import Run
from cjk_tfidf.engine.shards import Loadable
from cjk_tfidf.engine.summary import Summary
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.archive import MODEL, Inputs, open_archive, pack_arrays, require, write_archive
from cjk_tfidf.settings import COUNTING, Settings, agreed
from cjk_tfidf.tfidf.vocabulary import Statistics, Vocabulary, merge
from cjk_tfidf.tokenizers.versions import Versions, combined


@dataclass(frozen=True, eq=False)
class Model:
    """What `fit` learns. `a + b` is the model of both corpora."""

    settings: Settings
    versions: Versions
    vocabularies: dict[str, Vocabulary] = field(repr=False)  # by rank: keyphrases are counted apart from plain terms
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
            raise InputError("The model was fitted with --rank tfidf, so it holds no keyphrases. Fit it without that.")
        if rank not in self._statistics:
            self._statistics[rank] = self.vocabularies[rank].statistics()
        return self._statistics[rank]

    def __add__(self, other: "Model") -> "Model":
        agreed(self.fixed | {"rank": self.settings.rank}, other.fixed | {"rank": other.settings.rank}, "other model")
        vocabularies = {rank: merge([own, other.vocabularies[rank]]) for rank, own in self.vocabularies.items()}
        return Model(self.settings, combined(self.versions, other.versions), vocabularies)

    def save(self, path: str | PathLike[str], inputs: Inputs = list) -> None:
        vocabularies = self.vocabularies.values()
        parts = (pack_arrays({"key": each.key, "label": each.label, **each.evened().tallies}) for each in vocabularies)
        manifest = {
            "settings": self.settings.to_json(),
            "versions": self.versions,
            "documents": self.documents,
            "vocabularies": [{"rank": rank, "tallies": list(each.tallies)} for rank, each in self.vocabularies.items()],
        }
        write_archive(Path(path), MODEL, parts, lambda: manifest, inputs)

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
            return cls(Settings(**Settings.decode(manifest["settings"])), dict(manifest["versions"]), vocabularies)


def fit_model(run: Run, shards: Iterable[Loadable], settings: Settings) -> Model:
    ranks = list(dict.fromkeys(["tfidf", settings.rank]))
    by_rank = zip(*run.each_shard(_vocabularies, shards, settings, ranks, keep=len(ranks)), strict=True)
    vocabularies = {
        rank: run.one(merge_task, *run.merged(list(parts))) for rank, parts in zip(ranks, by_rank, strict=True)
    }
    return Model(settings, run.summary.versions, vocabularies)


def _vocabularies(source: Loadable, settings: Settings, ranks: list[str]) -> tuple[Vocabulary | Summary, ...]:
    shard = source.load(settings)
    _, vocabularies, summaries = zip(*(count_shard(shard, replace(settings, rank=rank)) for rank in ranks), strict=True)
    return *vocabularies, summaries[0]
