"""From a spec to its tables, its record, and what they say in words."""

import os
from dataclasses import replace
from hashlib import sha256
from typing import Any

from cjk_tfidf.analyses.experiments.lock import csv_of, plan_of, settings_record
from cjk_tfidf.analyses.experiments.measuring import Measurer
from cjk_tfidf.analyses.experiments.prose.findings import findings_of
from cjk_tfidf.analyses.experiments.prose.methods import methods_of
from cjk_tfidf.analyses.experiments.result import Experiment
from cjk_tfidf.analyses.experiments.spec import Spec
from cjk_tfidf.analyses.experiments.tables import tables_of


def results_of(spec: Spec, **running: Any) -> Experiment:
    files = spec.files()
    lock = plan_of(spec)
    variants = spec.settings(files)
    measurer = Measurer(spec, files, **running)
    measured = measurer.measure(variants)
    truth, classes = measurer.truth, measurer.truth.classes
    skipped = [files.log.summary().replace(f"{spec.folder}{os.sep}", "")] if files.log.skipped else []
    notes = tuple(dict.fromkeys((*skipped, *files.log.notes, *measurer.notes)))
    tables: dict[str, Any] = tables_of(spec, variants, measured, truth)
    result = Experiment(spec.path.stem, **tables, lock=lock, notes=notes)
    lock |= settings_record(spec, variants, measurer.versions) | {
        "documents": len(truth.ids),
        "columns": truth.columns,
        "commonest_class": classes and classes.commonest_share(),
        "repeats": classes and len(classes.fold),
        "tables": {name: sha256(csv_of(table)).hexdigest() for name, table in result.tables.items()},
        "lists": {name: each.digest for name, each in measured.items()},
    }
    methods, references = methods_of(lock)
    return replace(result, findings=findings_of(result), methods=methods, references=references)
