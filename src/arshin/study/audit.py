"""What in a table would flatter a model: identifiers, copied rows, rows that belong together."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from arshin.data.spelling import listed, quoted
from arshin.study.roles import role_of
from arshin.study.task import Task
from arshin.text import Table

MIN_ROWS = 40
MIN_CLASS_ROWS = 8
COPIES = "başqa sətrin surətidir"


@dataclass(frozen=True, eq=False)
class Audit:
    """A task with only real features. Rows of one group must stay on one side of any split."""

    task: Task
    groups: np.ndarray
    excluded: dict[str, str]
    notes: list[str]

    def rows(self) -> Table:
        """How many rows were left out, and why."""
        used, left_out = len(self.task.y), self.task.left_out
        rows = [[f"kənarda qalıb: {why}", count] for why, count in left_out.items()]
        total = ["cədvəldə", used + sum(left_out.values())]
        return Table(["Sətirlər", "Say"], [total, *rows, ["istifadə olunub", used]])

    def remarks(self) -> list[str]:
        """What was found and decided, a sentence each."""
        reasons = dict.fromkeys(self.task.dropped, "--drop ilə çıxarılıb") | self.excluded
        columns = [
            f"Əlamət sayılmadı, çünki {why}: {listed(n for n in reasons if reasons[n] == why)}."
            for why in dict.fromkeys(reasons.values())
        ]
        return [*columns, *self.notes, *self.task.notes]


def audit_table(task: Task) -> Audit:
    """Set aside what is no feature, copied rows and classes too rare to learn."""
    alike, copies, by_chance = _find_repeats(task, task.features)
    once = task.features if by_chance or not alike.any() else task.features[~copies]
    found = {name: role_of(column) for name, column in once.items() if name not in task.keep}
    roles = {name: role for name, role in found.items() if role}
    tying = [name for name, role in roles.items() if role.ties_rows]
    features = [name for name in task.features if name not in roles]
    if not features and task.mode == "train":
        reasons = "; ".join(f"{quoted(name)} {role.why}" for name, role in list(roles.items())[:10])
        raise ValueError(
            f"Model qurmaq üçün əlamət qalmadı: {reasons or 'başqa sütun yoxdur'}. Hazır modeli"
            " ölçmək üçün --score və ya --prediction, sütunu saxlamaq üçün --keep yazın."
        )
    notes: list[str] = []
    task, by_chance = _drop_copies(task, features, notes)
    task = _drop_rare_classes(task)
    _demand_enough_rows(task)
    groups = np.arange(len(task.y)) if by_chance else _row_keys(task.features[features], task.given)
    for name in tying:
        groups = _tie(groups, task.features[name], notes)
    task = replace(task, features=task.features[features])
    return Audit(task, groups, {name: role.why for name, role in roles.items()}, notes)


def _row_keys(table: pd.DataFrame, *more: np.ndarray | None) -> np.ndarray:
    """0, 1, 2 … for the distinct rows of the table and any further columns."""
    columns = [column for _, column in table.items()] + [c for c in more if c is not None]
    frame = pd.DataFrame(dict(enumerate(columns or [np.zeros(len(table))])), copy=False)
    return pd.factorize(pd.util.hash_pandas_object(frame, index=False))[0]


def _repeats(keys: np.ndarray) -> np.ndarray:
    return pd.Series(keys).duplicated().to_numpy()


def _drop_copies(task: Task, features: list[str], notes: list[str]) -> tuple[Task, bool]:
    """The task without copied rows, and whether rows are alike merely by chance."""
    alike, copies, by_chance = _find_repeats(task, task.features[features])
    if not alike.any():
        notes.append("Təkrarlanan sətir yoxdur.")
        return task, False
    if by_chance and not features:
        return task, True
    if by_chance:
        notes.append(
            f"{alike.sum()} sətir başqa sətirlə üst-üstə düşür. Sütunlar az sayda dəyər aldığından"
            " bu, təsadüfən də baş verərdi; ona görə onlar ayrı-ayrı müşahidələr sayıldı."
        )
        return task, True
    if task.mode == "train" or copies.mean() > 0.05:
        if copies.any():
            notes.append(f"{copies.sum()} təkrar sətir çıxarıldı: hər müşahidə bir dəfə sayılır.")
        task, alike = task.without(copies, COPIES), alike & ~copies
    if alike.any():
        notes.append(
            f"{alike.sum()} sətir əlamətlərinə görə başqa sətrin təkrarıdır. Belə sətirlər"
            " saxlanıldı və bölgüdə bir-birindən ayrılmadı."
        )
    return task, False


def _find_repeats(task: Task, table: pd.DataFrame) -> tuple[np.ndarray, np.ndarray, bool]:
    """The rows that repeat an earlier one, those that repeat its target too, and whether chance
    explains it: then shuffled columns match as often, or matching rows differ in their targets."""
    keys = _row_keys(table, task.given)
    alike, copies = _repeats(keys), _repeats(_row_keys(pd.DataFrame(), keys, task.y))
    if alike.mean() <= 0.05:
        return alike, copies, False
    random = np.random.default_rng(0)
    shuffled = pd.DataFrame(
        {name: random.permutation(pd.factorize(c)[0]) for name, c in table.items()}
    )
    given = None if task.given is None else random.permutation(task.given)
    expected = _repeats(_row_keys(shuffled, given)).sum()
    patterns, disagreeing = (~alike).sum(), (alike & ~copies).sum()
    mixed = alike.mean() > 0.5 and 4 * disagreeing > patterns
    return alike, copies, bool(2 * expected >= alike.sum() or mixed)


def _drop_rare_classes(task: Task) -> Task:
    if task.kind != "multiclass" or task.mode != "train":
        return task
    common = task.counts >= MIN_CLASS_ROWS
    rare = [name for name, enough in zip(task.classes, common, strict=True) if not enough]
    if common.sum() < 3 or task.counts[~common].sum() > 0.2 * len(task.y):
        raise ValueError(
            f"{quoted(task.target)} sütununda bu siniflərin hər birində {MIN_CLASS_ROWS} sətir"
            f" belə yoxdur: {listed(rare)}. Yazı səhvidirsə, düzəldin; deyilsə, sinifləri"
            " birləşdirin və ya axtardığınız sinfi --positive ilə seçin."
        )
    task = task.without(~common[task.y], f"sinfi çox nadirdir ({listed(rare, 10)})")
    classes = [name for name in task.classes if name not in rare]
    return replace(task, y=(np.cumsum(common) - 1)[task.y], classes=classes)


def _demand_enough_rows(task: Task) -> None:
    lost = "".join(
        f" Kənarda qalan: {count} sətir ({why})." for why, count in task.left_out.items()
    )
    least = MIN_ROWS if task.mode == "train" else 5
    if len(task.y) < least:
        raise ValueError(
            f"Yararlı sətirlərin sayı: {len(task.y)}. Etibarlı nəticə üçün ən azı {least} sətir"
            f" lazımdır.{lost}"
        )
    least = {"train": MIN_CLASS_ROWS, "score": 4, "prediction": 1}[task.mode]
    if task.kind == "binary" and task.counts.min() < least:
        raise ValueError(
            f"{quoted(task.classes[task.counts.argmin()])} sinfində cəmi {task.counts.min()} sətir"
            f" var. Sətirləri bölüb ölçmək üçün hər sinifdən ən azı {least} sətir lazımdır.{lost}"
        )


def _tie(groups: np.ndarray, owner: pd.Series, notes: list[str]) -> np.ndarray:
    """Join the groups that share an owner, unless that would swallow much of the table."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    codes = pd.factorize(owner)[0]
    known, first = codes >= 0, groups.max() + 1
    size = first + codes.max() + 1
    links = coo_array((np.ones(known.sum()), (groups[known], first + codes[known])), (size, size))
    joined = pd.factorize(connected_components(links, directed=False)[1][groups])[0]
    if joined.max() == groups.max() or np.bincount(joined).max() > 0.15 * len(groups):
        return groups
    notes.append(
        f"{quoted(owner.name)} sütununda dəyəri eyni olan sətirlər bölgüdə bir-birindən ayrılmadı."
    )
    return joined
