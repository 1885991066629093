"""Kernels that run on this very interpreter and do not outlive their work."""

import os
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from queue import Empty
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from jupyter_client.channels import AsyncZMQSocketChannel
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import ensure_event_loop, run_sync

LONGEST_SOCKET_PATH = 90

Result = TypeVar("Result")
_running: set[AsyncKernelManager] = set()


class OwnKernelOnly(KernelSpecManager):
    """With no folders to search, Jupyter can only offer ipykernel on this interpreter."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


class LearnersKernel(OwnKernelOnly):
    """A kernel in which a cell of a lesson that has not been started says so."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        spec.argv = [*spec.argv, "--ext=arshin.course.session"]
        return spec


class _Replies(AsyncZMQSocketChannel):
    """Looks for a reply again and again. An `Output` widget makes nbclient send while it waits,
    which can swallow the signal that the reply has come, and one long wait would never end.
    """

    async def get_msg(self, timeout: float | None = None) -> dict[str, Any]:  # type: ignore[override]
        while timeout is None:
            with suppress(Empty):
                return await super().get_msg(0.1)
        return await super().get_msg(timeout)


class _Manager(AsyncKernelManager):
    """Remembers its client, whose sockets nbclient leaves open on a kernel it did not start."""

    last_client: Any = None

    def client(self, **options: Any) -> Any:
        self.last_client = super().client(shell_channel_class=_Replies, **options)
        return self.last_client


@contextmanager
def own_kernel(environment: Mapping[str, str]) -> Iterator[AsyncKernelManager]:
    """A started kernel. `environment` holds defaults for its variables."""
    with TemporaryDirectory(prefix="arshin-") as folder:
        connection = str(Path(folder, "k.json"))
        # Unix sockets are private to the user, and parallel kernels cannot race for their ports.
        has_sockets = os.name == "posix" and len(os.fsencode(connection)) < LONGEST_SOCKET_PATH
        manager = _Manager(
            kernel_name="python3",
            kernel_spec_manager=OwnKernelOnly(),
            connection_file=connection,
            transport="ipc" if has_sockets else "tcp",
        )
        _running.add(manager)
        finished = False
        try:
            run_sync(manager.start_kernel)(
                extra_arguments=["--HistoryManager.enabled=False"],
                env={**environment, **os.environ},
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            yield manager
            finished = True
        finally:
            _running.discard(manager)
            if manager.last_client:
                manager.last_client.stop_channels()
            if manager.has_kernel:
                run_sync(manager.shutdown_kernel)(now=not finished)


def in_threads(
    jobs: Sequence[Callable[[], Result]],
    workers: int = 1,
    advance: Callable[[int], object] = lambda count: None,
) -> list[Result]:
    """The results of jobs that wait on kernels. `advance` hears how many have just ended.

    Ctrl-C lands in this thread, which only waits, and never inside Jupyter's event loop. It ends
    every kernel, as does an exception from a job.
    """
    runs: list[Future[Result]] = []
    with ThreadPoolExecutor(workers) as pool:
        try:
            runs.extend(pool.submit(_with_own_loop, job) for job in jobs)
            pending = set(runs)
            while pending:
                ended, pending = wait(pending, timeout=0.2)
                advance(len([run.result() for run in ended]))
        finally:
            started = [run for run in reversed(runs) if not run.cancel()]
            while wait(started, timeout=0.1).not_done:
                _kill_kernels()
    return [run.result() for run in runs]


def _with_own_loop(job: Callable[[], Result]) -> Result:
    with closing(ensure_event_loop(prefer_selector_loop=True)):
        return job()


def _kill_kernels() -> None:
    for manager in list(_running):
        if process := getattr(manager.provisioner, "process", None):
            process.kill()
