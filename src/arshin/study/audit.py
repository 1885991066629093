"""What in a table would flatter a model: identifiers, copied rows, rows that belong together."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from arshin.checks import ArshinError
from arshin.study.repeats import FEW_REPEATS, Repeats, find_owner, find_repeats
from arshin.study.roles import IDENTIFIER, Role, role_of
from arshin.study.task import Task
from arshin.text import Table, listed, quoted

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
        reasons = dict.fromkeys(self.task.ignored, "--drop ilə çıxarılıb") | self.excluded
        columns = [
            f"Əlamət sayılmadı, çünki {why}: {listed(n for n in reasons if reasons[n] == why)}."
            for why in dict.fromkeys(reasons.values())
        ]
        return [*columns, *self.notes, *self.task.notes]


def audit_table(task: Task) -> Audit:
    """Set aside what is no feature, copied rows and classes too rare to learn."""
    whole = find_repeats(task, task.features)
    once = task.features if whole.by_chance else task.features[~whole.copies]
    found = {name: role_of(column) for name, column in once.items() if name not in task.keep}
    roles = {name: role for name, role in found.items() if role}
    features = [name for name in task.features if name not in roles]
    if not features and task.mode == "train":
        reasons = "; ".join(f"{quoted(name)} {role.why}" for name, role in list(roles.items())[:10])
        raise ArshinError(
            f"Model qurmaq üçün əlamət qalmadı: {reasons or 'başqa sütun yoxdur'}. Hazır modeli"
            " ölçmək üçün --score və ya --prediction, sütunu saxlamaq üçün --keep yazın."
        )
    if IDENTIFIER in roles.values() and not whole.by_chance:
        task = _without_copies(task, whole.copies)  # equal even in the identifier
    repeats = find_repeats(task, task.features[features])
    if not repeats.by_chance:
        task = _without_copies(task, repeats.copies)
    task = _drop_rare_classes(task)
    _demand_enough_rows(task)
    if len(task.y) < len(repeats.keys):
        repeats = find_repeats(task, task.features[features])._replace(by_chance=repeats.by_chance)
    notes = _about_repeats(task.left_out.get(COPIES, 0), repeats, bool(features))
    groups = np.arange(len(task.y)) if repeats.by_chance else pd.factorize(repeats.keys)[0]
    for owner in _owners(task, roles):
        groups = _tie(groups, owner, notes)
    task = replace(task, features=task.features[features])
    return Audit(task, groups, {name: role.why for name, role in roles.items()}, notes)


def _without_copies(task: Task, copies: np.ndarray) -> Task:
    """A few copies among the user's own predictions stay, so that the figures match theirs."""
    matter = task.mode == "train" or copies.mean() > FEW_REPEATS
    return task.without(copies, COPIES) if matter else task


def _about_repeats(removed: int, repeats: Repeats, has_features: bool) -> list[str]:
    alike, notes = repeats.alike.sum(), []
    if removed:
        notes.append(f"{removed} təkrar sətir çıxarıldı: hər müşahidə bir dəfə sayılır.")
    if alike and not repeats.by_chance:
        notes.append(
            f"{alike} sətir əlamətlərinə görə başqa sətrin təkrarıdır. Belə sətirlər"
            " saxlanıldı və bölgüdə bir-birindən ayrılmadı."
        )
    elif alike and has_features:
        notes.append(
            f"{alike} sətir başqa sətirlə üst-üstə düşür. Sütunlar az sayda dəyər aldığından"
            " bu, təsadüfən də baş verərdi; ona görə onlar ayrı-ayrı müşahidələr sayıldı."
        )
    if repeats.crowded:
        notes.append(
            f"{repeats.crowded} sətir böyük eyni qruplara düşür (məsələn, göstəriciləri sıfır"
            " olanlar). Onlar surət yox, ayrı-ayrı müşahidələr sayıldı."
        )
    return notes if notes or alike else ["Təkrar sətir yoxdur."]


def _owners(task: Task, roles: dict[str, Role]) -> list[pd.Series]:
    """The columns whose equal values mark one person's rows. Dropping one does not part them."""
    table = pd.concat([task.features, task.ignored], axis=1)
    every = roles | {name: role_of(column) for name, column in task.ignored.items()}
    names = [name for name, role in every.items() if role and role.ties_rows]
    unnamed = find_owner(table.drop(columns=[name for name in every if every[name]]), task.y)
    return [table[name] for name in filter(None, [*names, unnamed])]


def _drop_rare_classes(task: Task) -> Task:
    if task.kind != "multiclass" or task.mode != "train":
        return task
    common = task.counts >= MIN_CLASS_ROWS
    rare = [name for name, enough in zip(task.classes, common, strict=True) if not enough]
    if common.sum() < 3 or task.counts[~common].sum() > 0.2 * len(task.y):
        raise ArshinError(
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
        raise ArshinError(
            f"Yararlı sətirlərin sayı: {len(task.y)}. Etibarlı nəticə üçün ən azı {least} sətir"
            f" lazımdır.{lost}"
        )
    least = {"train": MIN_CLASS_ROWS, "score": 4, "prediction": 1}[task.mode]
    if task.kind == "binary" and task.counts.min() < least:
        raise ArshinError(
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
