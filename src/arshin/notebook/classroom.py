"""Run a notebook once per variant, in parallel, and summarise the runs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from joblib import cpu_count
from nbformat import NotebookNode
from tqdm import tqdm

from arshin.checks import ArshinError
from arshin.notebook.execute import PROGRESS, execute_in_thread
from arshin.notebook.files import Drafts, check_output, drafting, set_aside
from arshin.notebook.fingerprint import fingerprinted, holds_work
from arshin.notebook.kernel import in_threads
from arshin.notebook.lessons import name_cell, title_of
from arshin.notebook.names import on_disk
from arshin.notebook.outputs import key_results
from arshin.notebook.parameters import parameters_of, parse_values
from arshin.notebook.rerun import Render, contents_for
from arshin.notebook.summary import Outcome, earlier_rows, summary_workbook
from arshin.notebook.variants import Variant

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
    render: Render
    html: bool = False
    force: bool = False

    def check(self, inputs: Sequence[Path] = ()) -> None:
        """Refuse whatever would spoil the run at its end."""
        for variant in self.variants:
            if name := min(variant.typed.keys() & self.shared.keys(), default=None):
                raise ArshinError(f"«{name}» həm cədvəldə, həm də -p ilə verilib; birini silin.")
            for path in self._paths(variant):
                is_replaced = path in self._written(variant)  # the others are only set aside
                check_output(path, inputs, force=self.force or not is_replaced)
        check_output(self.folder / SUMMARY, inputs, force=True)

    def run(
        self, jobs: int | None = None, others: Sequence[Outcome] = ()
    ) -> tuple[list[Outcome], Path | None]:
        """Run every variant. Nothing in the folder changes until all of them have ended.

        `others` are the table's rows that were run in another way, for the summary.
        Also returns the new name of a summary that someone had worked in.
        """
        bar: dict[str, Any] = {"desc": "Variantlar", "total": len(self.variants), **PROGRESS}
        summary = self.folder / SUMMARY
        with drafting() as drafts, tqdm(**bar) as progress:
            runs = [partial(self._run_one, variant, drafts) for variant in self.variants]
            outcomes = in_threads(runs, jobs or min(cpu_count(), MOST_JOBS), progress.update)
            outcomes += others
            sheet = summary_workbook(outcomes, earlier_rows(summary))
            drafts.write(summary, fingerprinted(summary, sheet))
            self.check()
            kept = set_aside(summary) if holds_work(summary) else None
            drafts.publish()
        for path in (path for variant in self.variants for path in self._paths(variant)):
            if path not in drafts.hidden and path.exists():
                set_aside(path)
        return outcomes, kept

    def _paths(self, variant: Variant) -> list[Path]:
        return [self.folder / on_disk(variant.stem + suffix) for suffix in (".ipynb", ".html")]

    def _written(self, variant: Variant) -> list[Path]:
        return self._paths(variant)[: 2 if self.html else 1]

    def _run_one(self, variant: Variant, drafts: Drafts) -> Outcome:
        parameters = parameters_of(self.notebook)
        defaults = {name: parameter.default for name, parameter in parameters.items()}
        try:
            values = {**self.shared, **parse_values(variant.typed.items(), parameters)}
            done = execute_in_thread(self.notebook, values, ONE_THREAD)
        except ArshinError as error:
            return Outcome(
                variant.name, defaults | {**self.shared, **variant.typed}, error=str(error)
            )
        owner = name_cell(variant.name)
        done.cells = [owner, *(cell for cell in done.cells if cell.id != owner.id)]
        title = f"{variant.name} · {title_of(done)}"
        contents = contents_for(done, self._written(variant), self.render, title)
        for path, content in contents.items():
            drafts.write(path, fingerprinted(path, content))
        return Outcome(variant.name, defaults | values, key_results(done), f"{variant.stem}.ipynb")
