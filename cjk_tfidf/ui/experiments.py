"""Run an experiment, and write its folder with the report."""

import os
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

from cjk_tfidf.analyses.experiments.folder import check_folder, save
from cjk_tfidf.analyses.experiments.result import Experiment
from cjk_tfidf.analyses.experiments.running import results_of
from cjk_tfidf.analyses.experiments.spec import Spec, read_spec
from cjk_tfidf.ui.pages.experiment import experiment_page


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
    return replace(result, notes=(*result.notes, *save(result, experiment_page(result), folder, spec)))
