"""Run a notebook once per variant, in parallel, and summarise the class."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from joblib import cpu_count
from nbformat import NotebookNode
from tqdm import tqdm

from arshin.checks import ArshinError
from arshin.runner.execute import PROGRESS, execute_in_thread
from arshin.runner.files import check_output, drafting, set_aside
from arshin.runner.kernel import in_threads
from arshin.runner.outputs import key_results
from arshin.runner.parameters import parameters_of, parse_values
from arshin.runner.rerun import contents_for
from arshin.runner.summary import Outcome, is_untouched, summary_workbook
from arshin.runner.variants import Variant

SUMMARY = "xulase.xlsx"
MOST_JOBS = 8  # a lesson takes up to 600 MB
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}


@dataclass(frozen=True)
class Classroom:
    """A notebook, the values that all its variants share, and where the results go."""

    notebook: NotebookNode
    shared: Mapping[str, Any]
    variants: Sequence[Variant]
    folder: Path
    html: bool = False

    def check(self, inputs: Sequence[Path], *, force: bool = False) -> None:
        """Refuse at once whatever would otherwise spoil the run at its end."""
        for variant in self.variants:
            for name in variant.typed.keys() & self.shared.keys():
                raise ArshinError(f"«{name}» həm cədvəldə, həm də -p ilə verilib; birini silin.")
            for path in self._paths(variant):
                check_output(path, inputs, force=force)
        check_output(self.folder / SUMMARY, inputs)

    def run(self, jobs: int | None = None) -> list[Outcome]:
        """Run every variant. Nothing in the folder changes until all of them have ended."""
        bar: dict[str, Any] = {"desc": "Variantlar", "total": len(self.variants), **PROGRESS}
        with drafting() as write, tqdm(**bar) as progress:
            runs = [partial(self._run_one, variant, write) for variant in self.variants]
            outcomes = in_threads(runs, jobs or min(cpu_count(), MOST_JOBS), progress.update)
            write(self.folder / SUMMARY, summary_workbook(outcomes))
            self._set_stale_files_aside(outcomes)
        return outcomes

    def _paths(self, variant: Variant) -> list[Path]:
        return [self.folder / f"{variant.stem}{suffix}" for suffix in (".ipynb", ".html")]

    def _written(self, variant: Variant) -> list[Path]:
        return self._paths(variant)[: 2 if self.html else 1]

    def _run_one(self, variant: Variant, write: Callable[[Path, str], None]) -> Outcome:
        parameters = parameters_of(self.notebook)
        defaults = {name: parameter.default for name, parameter in parameters.items()}
        try:
            values = {**self.shared, **parse_values(variant.typed.items(), parameters)}
            done = execute_in_thread(self.notebook, values, ONE_THREAD)
            contents = contents_for(done, self._written(variant))
        except ValueError as error:
            return Outcome(
                variant.name, defaults | {**self.shared, **variant.typed}, error=str(error)
            )
        for path, content in contents.items():
            write(path, content)
        return Outcome(variant.name, defaults | values, key_results(done), f"{variant.stem}.ipynb")

    def _set_stale_files_aside(self, outcomes: Sequence[Outcome]) -> None:
        for variant, outcome in zip(self.variants, outcomes, strict=True):
            fresh = [] if outcome.error else self._written(variant)
            for path in self._paths(variant):
                if path not in fresh:
                    set_aside(path)
        if not is_untouched(self.folder / SUMMARY):
            set_aside(self.folder / SUMMARY)
