"""A new edition of a lesson, with the work from a learner's copy of an earlier one put back in."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path
from pkgutil import resolve_name

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell

from arshin.course.cells import EARLIER, EXERCISE_ID, GOES_ON, PARAMETERS, has_tag
from arshin.course.output import VERDICT_KEY
from arshin.lab.handout import KEY, Handout, handed_out
from arshin.notebook import code
from arshin.notebook.fingerprint import digest
from arshin.notebook.outputs import drop_widgets

NOTES = {
    "exercise": "Bu tapşırıq dəyişib və ya bu dərsdən çıxarılıb. Cavabınız belə idi:",
    "parameters": "Bu xanadakıların hamısını yeni parametrlərə köçürmək olmadı. Sizdə belə idi:",
    "cell": "Dəyişdiyiniz xana yeniləndi və ya dərsdən çıxarıldı. Sizdə belə idi:",
}
BORROWED = "# Dərsin əvvəlki nüsxəsindən: aşağıdakı kodunuz bunları işlədir."
GONE = (
    "Dərs dəyişib: aşağıdakı kodunuzun işlətdiyi {names} artıq burada yoxdur."
    " Dərsin köhnə nüsxəsi: `{backup}`."
)


@dataclass
class Copy:
    """A learner's notebook, and what it was when they got it. `backup` is where it is kept."""

    notebook: NotebookNode
    handout: Handout
    backup: Path

    @cached_property
    def origins(self) -> dict[str, str]:
        """The ids with which its cells were handed out. A cell that was added has none."""
        return self.handout.origins(self.notebook)

    @cached_property
    def work(self) -> list[NotebookNode]:
        """The cells that the learner changed or added, empty ones apart."""
        held = {name: self.handout.cells[origin] for name, origin in self.origins.items()}
        cells = (cell for cell in self.notebook.cells if cell.source.strip())
        return [cell for cell in cells if digest(cell.source) != held.get(cell.id)]

    def task(self, cell: NotebookNode) -> str | None:
        """The exercise that the cell was handed out as."""
        return self.handout.exercises.get(self.origins.get(cell.id, ""))

    def code_before(self, cell: NotebookNode) -> list[str]:
        """The code that had run by the time this cell did."""
        above = self.notebook.cells[: self.notebook.cells.index(cell)]
        return [other.source for other in above if other.cell_type == "code"]


Answers = Mapping[str, tuple[Copy, NotebookNode]]


def rebuild(number: str, lesson: NotebookNode, copy: Copy | None, moved: Answers) -> NotebookNode:
    """The lesson around the copy's work, and around answers that `moved` in from other lessons."""
    draft = _Draft(number, lesson)
    for task in draft.stubs.keys() & moved.keys():
        draft.answer(draft.stubs[task], *moved[task])
    if copy:
        draft.take(copy)
    notebook = handed_out(lesson)
    notebook.cells = list(draft.cells())
    if copy:
        own = {key: value for key, value in copy.notebook.metadata.items() if key != KEY}
        notebook.metadata = from_dict(own | notebook.metadata)
    drop_widgets(notebook)
    return notebook


class _Draft:
    """The new lesson's cells, which of them the learner's replace, and what follows each."""

    def __init__(self, number: str, lesson: NotebookNode) -> None:
        self.number, self.shipped = number, deepcopy(lesson.cells)
        self.handout = Handout.of(lesson)
        self.places = {cell.id: place for place, cell in enumerate(self.shipped)}
        self.stubs = {task: self.places[name] for name, task in self.handout.exercises.items()}
        self.instead: dict[int, NotebookNode] = {}
        self.after: dict[int, list[NotebookNode]] = defaultdict(list)
        self.sources: dict[str, tuple[Copy, NotebookNode]] = {}  # where carried code was
        self.ids = set(self.places)

    def take(self, copy: Copy) -> None:
        """Give each piece of work its place: where its cell is now, or after its old neighbour."""
        worked, anchor = {cell.id for cell in copy.work}, -1
        self.ids |= worked
        for cell in copy.notebook.cells:
            place = self._successor(copy, cell)
            anchor = anchor if place is None else place
            if cell.id not in worked:
                continue
            if cell.id not in copy.origins:
                name = self._free_id() if cell.id in self.places else cell.id
                self.after[anchor].append(self._carried(copy, cell, name))
            elif note := self._put_back(place, copy, cell):
                self.after[anchor].append(_as_earlier_work(cell, NOTES[note], self._free_id()))

    def answer(self, place: int, copy: Copy, cell: NotebookNode) -> None:
        """Put an answer in place of its stub, with its verdict and today's call of the check."""
        stub = self.shipped[place]
        name = self.handout.exercises[stub.id].partition("(")[0]
        answer = self._replace(place, copy, cell)
        answer.source = code.with_check_of(stub.source, answer.source, name)
        for output in answer.get("outputs", []):
            with suppress(KeyError):
                output["metadata"][VERDICT_KEY]["lesson"] = self.number

    def cells(self) -> Iterator[NotebookNode]:
        """Every cell in order."""
        above: list[str] = []
        for place in range(-1, len(self.shipped)):
            own = [self.instead.get(place, self.shipped[place])] if place >= 0 else []
            for cell in own + self.after[place]:
                is_carried = cell.id in self.sources
                for shown in self._settled(cell, above, cell in own) if is_carried else [cell]:
                    if shown.cell_type == "code":
                        above.append(shown.source)
                    yield shown

    def _settled(self, cell: NotebookNode, above: list[str], must_run: bool) -> list[NotebookNode]:
        """Carried code, after the imports and functions that the lesson no longer gives it.

        If it needs more than those, a note says so. A cell that the learner added then becomes
        text, since Python's error would blame their spelling.
        """
        copy, original = self.sources[cell.id]
        earlier, known = copy.code_before(original), _bound_in(above)
        needs = code.lacking(cell.source, known, earlier)
        whole = "\n".join([*needs, cell.source])
        gone = (code.free(code.parse(whole)) - known) & _bound_in(earlier)
        gone |= _missing(code.package_names(whole, above))
        cells = []
        if gone:
            names = ", ".join(f"`{name}`" for name in sorted(gone))
            note = GONE.format(names=names, backup=copy.backup.as_posix())
            if not must_run:
                return [_as_earlier_work(cell, note, cell.id)]
            cells.append(new_markdown_cell(f"> {note}", metadata={"tags": [EARLIER]}))
        if needs:
            source = "\n".join([BORROWED, *needs])
            cells.append(new_code_cell(source, metadata={"tags": [GOES_ON]}))
        for added in cells:
            added.id = self._free_id()
        return [*cells, cell]

    def _successor(self, copy: Copy, cell: NotebookNode) -> int | None:
        """Where a cell that was handed out is now: by its task, its id, or else by its words."""
        origin = copy.origins.get(cell.id)
        if origin is None:
            return None
        if task := copy.task(cell):
            return self.stubs.get(task, self.places.get(EXERCISE_ID + task.partition("(")[0]))
        if has_tag(cell, PARAMETERS) and PARAMETERS in self.places:
            return self.places[PARAMETERS]
        if origin in self.places:
            return self.places[origin]
        held, words = copy.handout.cells[origin], _words(cell)
        likeness = [
            1 if self.handout.cells[new.id] == held else _overlap(words, _words(new))
            for new in self.shipped
        ]
        return likeness.index(max(likeness)) if max(likeness) > 0.5 else None

    def _put_back(self, place: int | None, copy: Copy, cell: NotebookNode) -> str | None:
        """Put an edited cell in its place. If that cannot be done in full, say which note fits."""
        if task := copy.task(cell):
            if task not in self.stubs:
                return "exercise"
            self.answer(self.stubs[task], copy, cell)
            return None
        if place is None or place in self.instead:
            return "cell"
        new, held = self.shipped[place], copy.handout.cells[copy.origins[cell.id]]
        if has_tag(new, PARAMETERS):
            return self._set_parameters(new, cell, copy.handout.parameters, held)
        if self.handout.cells[new.id] != held:
            return "cell"
        self._replace(place, copy, cell)
        return None

    def _set_parameters(
        self, new: NotebookNode, old: NotebookNode, defaults: Mapping[str, str], held: str
    ) -> str | None:
        """Carry the values that the learner chose, for parameters that keep their name and kind."""
        values, today = code.assigned(old.source), self.handout.parameters
        chosen = {name: text for name, text in values.items() if text != defaults.get(name)}
        fitting = {
            name: text
            for name, text in chosen.items()
            if name in today and code.kind(today[name]) == code.kind(defaults.get(name, text))
        }
        is_same_cell = digest(new.source) == held and bool(values)
        new.source = old.source if is_same_cell else code.reassigned(new.source, fitting)
        if fitting:  # the stored results are those of the defaults
            for cell in (cell for cell in self.shipped if cell.cell_type == "code"):
                cell.outputs, cell.execution_count = [], None
        only_values = digest(code.reassigned(old.source, defaults)) == held
        return None if is_same_cell or (only_values and fitting == chosen) else "parameters"

    def _replace(self, place: int, copy: Copy, cell: NotebookNode) -> NotebookNode:
        new = self.shipped[place]
        self.instead[place] = self._carried(copy, cell, new.id, *new.metadata.get("tags", []))
        return self.instead[place]

    def _free_id(self) -> str:
        name = next(name for n in count(1) if (name := f"evvelki-{n}") not in self.ids)
        self.ids.add(name)
        return name

    def _carried(self, copy: Copy, cell: NotebookNode, name: str, *tags: str) -> NotebookNode:
        """The learner's cell. The lesson round it has changed, so its error must stop nothing."""
        carried = deepcopy(cell)
        carried.id = name
        if cell.cell_type == "code":
            tags += (GOES_ON,)
            self.sources[name] = copy, cell
        if tags:
            carried.metadata.tags = list(dict.fromkeys([*cell.metadata.get("tags", []), *tags]))
        return carried


def _bound_in(sources: list[str]) -> set[str]:
    return {name for source in sources for name in code.bound(code.parse(source))}


def _missing(names: set[str]) -> set[str]:
    """Those of the package's names that it does not have, as a lesson would write them."""
    missing = set()
    for name in names:
        try:
            resolve_name(name)
        except (ImportError, AttributeError):
            missing.add(re.sub(r".*\.lessons\.lesson\w+", "lesson", name))
    return {name for name in missing if name.rpartition(".")[0] not in missing}


def _words(cell: NotebookNode) -> set[str]:
    return set(re.findall(r"\w+", cell.source))


def _overlap(first: set[str], second: set[str]) -> float:
    return len(first & second) / (len(first | second) or 1)


def _as_earlier_work(cell: NotebookNode, note: str, name: str) -> NotebookNode:
    """The cell as text, which can neither fail nor redefine a name that the lesson uses."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", cell.source))])
    is_prose = cell.cell_type == "markdown"
    text = cell.source if is_prose else f"{fence}python\n{cell.source}\n{fence}"
    kept = new_markdown_cell(f"> **Əvvəlki işiniz.** {note}\n\n{text}", id=name)
    kept.metadata.tags = [EARLIER]
    if is_prose and "attachments" in cell:
        kept.attachments = cell.attachments
    return kept
