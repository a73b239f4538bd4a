"""From a spec file to an experiment's results."""

import os
import warnings
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from cjk_tfidf.analyses.experiments.folder import check_folder, save
from cjk_tfidf.analyses.experiments.lock import csv_of, plan_of, settings_record
from cjk_tfidf.analyses.experiments.measuring import Measurer
from cjk_tfidf.analyses.experiments.methods import methods_paragraph
from cjk_tfidf.analyses.experiments.result import Experiment
from cjk_tfidf.analyses.experiments.spec import Spec, read_spec
from cjk_tfidf.analyses.experiments.tables import tables_of


def run_experiment(
    spec: str | os.PathLike[str], output: str | os.PathLike[str] | None = None, *, jobs: int | None = None
) -> Experiment:
    """Run a spec file. With `output`, also write the folder of tables, report and lock file."""
    result = run_and_save(read_spec(spec), None if output is None else Path(output), jobs=jobs)
    for note in result.notes:
        warnings.warn(note, stacklevel=2)
    return result


def run_and_save(spec: Spec, folder: Path | None, **running: Any) -> Experiment:
    """`running` holds the options of `Measurer`, none of which changes a result."""
    if folder is None:
        return results_of(spec, **running)
    check_folder(folder, spec)
    result = results_of(spec, **running)
    return replace(result, notes=(*result.notes, *save(result, folder, spec)))


def results_of(spec: Spec, **running: Any) -> Experiment:
    files = spec.files()
    lock = plan_of(spec)
    variants = spec.settings(files)
    measurer = Measurer(spec, files, **running)
    measured = measurer.measure(variants)
    tables = tables_of(measured, measurer.truth, spec.numbers["resamples"], spec.numbers["seed"])
    lock |= settings_record(spec, variants, measurer.versions) | {
        "documents": len(measurer.truth.ids),
        "columns": measurer.truth.columns,
        "commonest_class": classes.commonest_share() if (classes := measurer.truth.classes) else None,
        "tables": {name: sha256(csv_of(table)).hexdigest() for name, table in tables.items()},
        "lists": {name: each.digest for name, each in measured.items()},
    }
    skipped = [files.log.summary().replace(f"{spec.folder}{os.sep}", "")] if files.log.skipped else []
    notes = tuple(dict.fromkeys((*skipped, *files.log.notes, *measurer.notes)))
    return Experiment(spec.path.stem, **tables, methods=methods_paragraph(lock), lock=lock, notes=notes)
