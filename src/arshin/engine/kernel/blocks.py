"""Explaining rows a block at a time, here or in joblib's workers. Blocks change no result."""

from collections.abc import Callable

import numpy as np

from arshin.checks import ArshinError
from arshin.engine.arrays import Floats, Ints
from arshin.engine.progress import progress_bar

# It returns a block's values and standard errors, and may be given a function to report rows to.
Job = Callable[..., tuple[Floats, Floats]]


def in_blocks(
    job: Callable[[Ints], Job], n_rows: int, most_rows: int, n_jobs: int
) -> tuple[Floats, Floats]:
    """Run `job(rows)` for each block of rows, and join the results."""
    workers, step = count_workers(n_jobs), max(1, most_rows)
    if workers > 1:  # several blocks for each worker, so that the progress bar moves
        step = min(step, -(-n_rows // (4 * workers)))
    jobs = map(job, np.split(np.arange(n_rows), range(step, n_rows, step)))
    with progress_bar(n_rows, "Kernel SHAP") as advance:
        if workers == 1 or n_rows == 1:
            blocks = [run(advance) for run in jobs]
        else:
            from joblib import Parallel, delayed

            blocks = []
            for block in Parallel(n_jobs, return_as="generator")(delayed(run)() for run in jobs):
                blocks.append(block)
                advance(len(block[0]))
    values, stderr = map(np.concatenate, zip(*blocks, strict=True))
    return values, stderr


def count_workers(n_jobs: int) -> int:
    if not isinstance(n_jobs, int | np.integer) or n_jobs == 0:
        raise ArshinError(
            f"n_jobs müsbət tam ədəd və ya -1 (bütün nüvələr) olmalıdır, {n_jobs!r} verilib."
        )
    if n_jobs == 1:
        return 1
    from joblib import effective_n_jobs

    return effective_n_jobs(n_jobs)
