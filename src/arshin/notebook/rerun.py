"""One run of a notebook with new parameters, written to the files that were asked for."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from arshin.checks import ArshinError
from arshin.notebook.execute import execute
from arshin.notebook.files import check_output, trust, write_results
from arshin.notebook.fingerprint import Content, notebook_text
from arshin.notebook.lessons import read_notebook
from arshin.notebook.outputs import key_results

Render = Callable[[NotebookNode, str], str]  # a notebook and its title as a page


def contents_for(
    done: NotebookNode, paths: Sequence[Path], render: Render, title: str = ""
) -> dict[Path, Content]:
    """What each file gets: the page for an .html path, and otherwise the notebook."""
    contents: dict[Path, Content] = {}
    for path in paths:
        if path.suffix.lower() == ".html":
            contents[path] = render(done, title)
        else:
            contents[path] = notebook_text(done)
            trust(done)
    return contents


def rerun(
    source: Path,
    values: Mapping[str, Any],
    paths: Sequence[Path],
    render: Render,
    *,
    force: bool = False,
) -> dict[str, Any]:
    """Run the notebook at `source`, write it to `paths`, and return its key results."""
    for path in paths:
        if path.suffix.lower() not in (".ipynb", ".html"):
            raise ArshinError(f"Nəticə faylının adı .ipynb və ya .html ilə bitməlidir: «{path}».")
        check_output(path, [source], force=force)
    done = execute(read_notebook(source), values, progress=source.stem)
    write_results(contents_for(done, paths, render), force=force)
    return key_results(done)
