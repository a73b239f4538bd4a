"""The one Kiwi of this process, and its threads."""

import ctypes
import os
import warnings
from collections.abc import Iterator
from functools import cache
from typing import Any

from cjk_tfidf.cores import granted_cores

MODEL_TYPE = "cong"
BEAM = 3  # narrower than Kiwi's default of 8: as accurate, and a quarter faster
Readings = list[tuple[list[Any], float]]  # token sequences, each with its log probability, likeliest first


class Engine:
    def __init__(self, cores: int) -> None:
        import kiwipiepy

        self._threads, self._process = cores if cores > 1 else 0, os.getpid()
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)
            # The multi-word dictionary adds spaces that the text lacks.
            kiwi = kiwipiepy.Kiwi(num_workers=self._threads, model_type=MODEL_TYPE, load_multi_dict=False)
        # A forked child has none of the threads, and would wait forever for them if it ever freed Kiwi.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(kiwi))
        self._config = kiwi.global_config
        self._config.cutoff_threshold = BEAM
        self._analyze = super(kiwipiepy.Kiwi, kiwi).analyze  # type: ignore[misc]
        self._match = int(kiwipiepy.Match.Z_CODA | kiwipiepy.Match.OOV_CHR_MODEL)

    def readings(self, text: Any, most: int = 1, unfinished: bool = False) -> Any:
        """The `Readings` of a text, or those of each of several."""
        # On single words, Kiwi.analyze spends a tenth of its time on its options. These are its defaults, less the
        # patterns for URLs and hashtags. The arguments may change with kiwipiepy's minor version, which is pinned.
        return self._analyze(text, most, self._match, False, None, unfinished, 0, 3.0, None, 2.5, None, self._config)

    def readings_of_each(self, texts: list[str]) -> Iterator[Readings]:
        threaded = 0 < self._threads <= granted_cores() and self._process == os.getpid() and len(texts) > 1
        return self.readings(texts) if threaded else map(self.readings, texts)


@cache
def engine() -> Engine:
    return Engine(granted_cores())
