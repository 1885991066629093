"""Speed of the metrics beside scikit-learn and SciPy, and the coverage of their intervals.

OMP_NUM_THREADS=1 python benchmarks/metrics.py [PART ...]

The parts are speed, numbers, bootstrap, coverage, more_coverage, r2_width, alarms and tables.

Times are CPU times, the best of several runs, with every input check on.
"""

import sys
import time
from collections import defaultdict
from itertools import product
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from scipy import stats
from sklearn import metrics as sk

import arshin
from arshin.metrics.names import METRICS
from arshin.metrics.resampling import Resampled
from arshin.text import Table

SIZES = (100, 10_000, 1_000_000)
WORDS = np.array(["sağlam", "xəstə"])
CONTAINERS = {
    "int array": (lambda y: y, 1),
    "int list": (lambda y: y.tolist(), 1),
    "float list": (lambda y: y.astype(float).tolist(), 1),
    "text array": (lambda y: WORDS[y], "xəstə"),
    "text list": (lambda y: WORDS[y].tolist(), "xəstə"),
    "text Series": (lambda y: pd.Series(WORDS[y]), "xəstə"),
    "categorical": (lambda y: pd.Series(WORDS[y], dtype="category"), "xəstə"),
}
TRIALS = 500
SLOW_TRIALS = 200


def seconds(function, *args, **options):
    """The quickest of as many calls as fit in half a second, and of one at least."""
    times = []
    while sum(times) < 0.5:
        start = time.process_time()
        function(*args, **options)
        times.append(time.process_time() - start)
    return min(times)


def sample(rows):
    rng = np.random.default_rng(rows)
    y = (rng.random(rows) < 0.2).astype(int)
    scores = rng.normal(1.5 * y)
    return y, (scores > 1).astype(int), scores


def all_metrics(y, predicted, positive):
    result = arshin.confusion(y, predicted, positive=positive)
    return [getattr(result, name) for name in METRICS]


def whole_curve(y, scores, positive):
    curve = arshin.threshold_curve(y, scores, positive=positive)
    return curve.precision, curve.recall, curve.thresholds


def report_row(work, labels, rows, ours, theirs):
    times = f"{1e3 * ours:10.3f} ms {1e3 * theirs:12.1f} ms"
    print(f"{work:22} {labels:12} {rows:>9,} {times} {theirs / ours:9.1f}x", flush=True)


def speed():
    """Arşın against classification_report and precision_recall_curve."""
    for rows in SIZES:
        y, predicted, scores = sample(rows)
        for labels, (hold, positive) in CONTAINERS.items():
            true, said = hold(y), hold(predicted)
            ours = seconds(all_metrics, true, said, positive)
            theirs = seconds(sk.classification_report, true, said)
            report_row("binary metrics", labels, rows, ours, theirs)
            ours = seconds(whole_curve, true, scores, positive)
            theirs = seconds(sk.precision_recall_curve, true, scores, pos_label=positive)
            report_row("curve", labels, rows, ours, theirs)
        true, said = np.random.default_rng(0).integers(10, size=(2, rows))
        ours = seconds(lambda *pair: arshin.multiclass_confusion(*pair).table(), true, said)
        theirs = seconds(sk.classification_report, true, said, zero_division=0)
        report_row("ten classes", "int array", rows, ours, theirs)


def all_errors(y, predicted, **options):
    errors = arshin.regression_errors(y, predicted, **options)
    return errors.mae, errors.rmse, errors.r2, errors.mape


def their_errors(y, predicted, **options):
    four = (
        sk.mean_absolute_error,
        sk.root_mean_squared_error,
        sk.r2_score,
        sk.mean_absolute_percentage_error,
    )
    return [metric(y, predicted, **options) for metric in four]


def numbers():
    """Regression, probabilities and weights against the same figures from scikit-learn."""
    for rows in SIZES:
        y, flagged, scores = sample(rows)
        rng = np.random.default_rng(0)
        prices, guesses = rng.lognormal(size=(2, rows))
        chances = 1 / (1 + np.exp(-scores))
        works = {
            "four errors": ((prices, guesses), all_errors, their_errors),
            "MAE alone": (
                (prices, guesses),
                lambda *a, **k: arshin.regression_errors(*a, **k).mae,
                sk.mean_absolute_error,
            ),
            "log loss": ((y, chances), arshin.log_loss, sk.log_loss),
            "F1": ((y, flagged), lambda *a, **k: arshin.confusion(*a, **k).f1, sk.f1_score),
            "average precision": (
                (y, scores),
                lambda *a, **k: arshin.threshold_curve(*a, **k).average_precision,
                sk.average_precision_score,
            ),
        }
        for work, (columns, *both) in works.items():
            for kind, weights in {"plain": None, "weighted": rng.random(rows)}.items():
                report_row(
                    work, kind, rows, *(seconds(f, *columns, sample_weight=weights) for f in both)
                )


def f1_interval(y, predicted, positive):
    return arshin.interval(arshin.confusion(y, predicted, positive=positive), "f1", resamples=2000)


def scipy_interval(y, predicted, positive, resamples):
    def f1(rows):
        return sk.f1_score(y[rows], predicted[rows], pos_label=positive)

    # SciPy's default, BCa, adds one call for each row; the percentile method is its quickest.
    options = {"method": "percentile", "vectorized": False, "batch": 10}
    return stats.bootstrap((np.arange(len(y)),), f1, n_resamples=resamples, **options)


def bootstrap():
    """A 2,000-resample F1 interval. At a million rows SciPy runs only 10 of its resamples."""
    for rows in SIZES:
        y, predicted, _ = sample(rows)
        resamples = 2000 if rows < 1_000_000 else 10
        for labels in ("int array", "text array"):
            hold, positive = CONTAINERS[labels]
            pair = hold(y), hold(predicted), positive
            ours, theirs = seconds(f1_interval, *pair), seconds(scipy_interval, *pair, resamples)
            report_row(f"F1, SciPy's {resamples}", labels, rows, ours, theirs)


def covers(found, truth):
    return found.low - 1e-12 <= truth <= found.high + 1e-12


def counted(cells):
    (tn, fp), (fn, tp) = np.rint(cells)
    return arshin.Confusion(tp=tp, fp=fp, fn=fn, tn=tn)


def binary_trials(rng):
    """Two models whose errors are correlated; `positives` is the mean number in a sample."""
    for positives, rows in [(20, 100), (20, 1000), (200, 1000)]:
        for recall, specificity in [(0.25, 0.875), (0.75, 0.9), (0.95, 0.98), (0.99, 0.998)]:
            cells = np.array([pair(1 - specificity, 1.1), pair(recall, 0.95)])
            cells *= np.array([rows - positives, positives])[:, None, None] / rows
            a, b = counted(1e15 * cells.sum(axis=2)), counted(1e15 * cells.sum(axis=1))
            case = positives, rows, recall
            for seed in range(TRIALS):
                drawn = rng.multinomial(rows, cells.ravel())
                columns = np.unravel_index(np.repeat(np.arange(8), drawn), cells.shape)
                for name in METRICS:
                    gap = arshin.compare(*columns, metric=name, resamples=1000, seed=seed)
                    yield name, case, gap.first, getattr(a, name)
                    yield f"{name}, difference", case, gap, getattr(b, name) - getattr(a, name)
                    if name in ("recall", "f1"):
                        found = plain_bootstrap(drawn.reshape(2, 2, 2).sum(axis=2), name, rng)
                        yield f"{name}, percentile bootstrap", case, found, getattr(a, name)


def pair(share, factor):
    """The chances of (A's flag, B's flag), where A flags `share` and B `factor` times as many."""
    other = share * factor
    both = 0.6 * min(share, other) + 0.4 * share * other
    return [[1 - share - other + both, other - both], [share - both, both]]


def plain_bootstrap(cells, name, rng):
    drawn = rng.multinomial(cells.sum(), cells.ravel() / cells.sum(), 1000)
    values = getattr(Resampled(drawn.T.reshape(2, 2, -1)), name)
    return arshin.Interval(name, np.nan, *np.nanquantile(values, [0.025, 0.975]), 0.95)


def auc_trials(rng):
    """Normal scores, with the positives' spread equal to, above and below the negatives'."""
    for positives, negatives in [(20, 20), (20, 400), (200, 800)]:
        y = np.repeat([1, 0], [positives, negatives])
        for spread in (1, 3, 1 / 3):
            for aucs in [(0.7, 0.7), (0.9, 0.85), (0.99, 0.98)]:
                gaps = stats.norm.ppf(aucs)[:, None] * np.hypot(1, spread)
                case = positives, negatives, spread, aucs
                for seed in range(TRIALS):
                    noise = 0.8 * rng.normal(size=len(y)) + 0.6 * rng.normal(size=(2, len(y)))
                    scores = np.where(y, gaps + spread * noise, noise)
                    gap = arshin.compare(y, *scores, metric="roc_auc", resamples=1000, seed=seed)
                    yield "roc_auc", case, gap.first, aucs[0]
                    yield "roc_auc, difference", case, gap, aucs[1] - aucs[0]


def multiclass_trials(rng):
    """Even and uneven classes. A wrong answer is a random class; the two models often share it."""
    for shares, rows in [
        (np.ones(3), 60),
        (np.array([20, 4, 1]), 500),
        (np.ones(10), 200),
        (1 / np.arange(1, 31), 1200),
    ]:
        size, shares = len(shares), shares / shares.sum()
        for skills in [(0.5, 0.5), (0.85, 0.8), (0.99, 0.97)]:
            a, b = (
                arshin.MulticlassConfusion(
                    np.rint(1e12 * shares[:, None] * (skill * np.eye(size) + (1 - skill) / size))
                )
                for skill in skills
            )
            for seed in range(TRIALS):
                y = rng.choice(size, rows, p=shares)
                luck = np.where(rng.random(rows) < 0.6, rng.random(rows), rng.random((2, rows)))
                said = np.where(luck < np.c_[list(skills)], y, rng.integers(size, size=rows))
                for name in ("accuracy", "macro_f1"):
                    gap = arshin.compare(y, *said, metric=name, resamples=1000, seed=seed)
                    case, truth = (size, rows, skills), getattr(a, name)
                    yield f"many-class {name}", case, gap.first, truth
                    yield f"many-class {name}, difference", case, gap, getattr(b, name) - truth


def prices(rng, rows, sigma, owners=None):
    """A lognormal target and two models that know part of it. Sigma 0 stands for a normal one."""
    parts = rng.normal(size=(3, rows))
    if owners is not None:
        parts = 0.6 * parts + 0.8 * rng.normal(size=(3, owners.max() + 1))[:, owners]
    columns = np.array([[0.7, 0.4, 0.35**0.5], [0.7, 0, 0], [0.7, 0.4, 0]]) @ parts
    return np.exp(sigma * columns) if sigma else 10 + columns


def patients(rng, rows, shift, owners=None):
    """Outcomes, about 16% of them positive at a shift of 1, and two models' probabilities."""
    y, *known = prices(rng, rows, 0, owners) - 10 - shift
    return y > 0, *stats.norm.cdf(known / np.sqrt([[0.51], [0.35]]))


SETTINGS = {"fbeta": {"beta": 2}, "mean_cost": {"fp": 1, "fn": 20}}
OF_NUMBERS = ("mae", "rmse", "r2", "mape")
OF_CHANCES = ("average_precision", "log_loss", "brier")


def paired_trials(rng, draw, name, rows, parameter, visits=None):
    """Samples of one case. The truth is the value on four million rows."""

    def columns(*arguments):
        y, a, b = draw(rng, *arguments)
        return (
            (y, a, b) if name in (*OF_NUMBERS, *OF_CHANCES, "roc_auc") else (y, a > 0.25, b > 0.25)
        )

    options = {"metric": name, "resamples": 1000, **SETTINGS.get(name, {})}
    if (key := (name, parameter)) not in TRUTHS:
        TRUTHS[key] = arshin.compare(*columns(4_000_000, parameter), **options)
    label = name if draw is patients else f"{name}, σ = {parameter}"
    label = label if visits is None else f"grouped {name}"
    for seed in range(SLOW_TRIALS):
        owners = None if visits is None else visits(rng, rows)
        gap = arshin.compare(*columns(rows, parameter, owners), groups=owners, seed=seed, **options)
        yield label, (rows, parameter, visits), gap.first, TRUTHS[key].a
        yield f"{label}, difference", (rows, parameter, visits), gap, TRUTHS[key].difference


TRUTHS = {}
VISITS = [
    lambda rng, rows: np.arange(rows) // 3,
    lambda rng, rows: np.arange(rows) // 50,
    lambda rng, rows: rng.choice(100, rows, p=(odds := 1 / np.arange(2, 102)) / odds.sum()),
]


def loss_trials(rng):
    for name, sigma, rows in product(OF_NUMBERS, (0, 1, 1.5), (50, 250, 2500)):
        yield from paired_trials(rng, prices, name, rows, sigma)


def decision_trials(rng):
    for name, (rows, shift) in product(
        (*SETTINGS, *OF_CHANCES), [(120, 1), (1000, 2), (1000, 1), (100, 0)]
    ):
        yield from paired_trials(rng, patients, name, rows, shift)


def grouped_trials(rng):
    """1,000 rows in groups of 3, of 50, and of very unequal size."""
    for visits in VISITS:
        for name in ("mae", "rmse", "r2"):
            yield from paired_trials(rng, prices, name, 1000, 1, visits)
        for name in ("recall", "balanced_accuracy", "macro_f1", "roc_auc", "average_precision"):
            yield from paired_trials(rng, patients, name, 1000, 1, visits)


def coverage():
    """How often a 95% interval holds the true value, over the samples that define the metric."""
    report_coverage(binary_trials, auc_trials, multiclass_trials)


def more_coverage():
    """The same for regression, costs, probabilities, and rows that come in groups."""
    report_coverage(loss_trials, decision_trials, grouped_trials)


def r2_width():
    """R²'s interval beside a percentile bootstrap of the rows: coverage, and median width."""
    rng, rows = np.random.default_rng(0), []
    for sigma in (0, 1, 1.5):
        truth = arshin.regression_errors(*prices(rng, 4_000_000, sigma)[:2]).r2
        for size in (50, 250, 2500):
            ends = []
            for seed in range(SLOW_TRIALS):
                y, said, _ = prices(rng, size, sigma)
                found = arshin.measure(y, said, metric="r2", resamples=1000, seed=seed)
                drawn = rng.integers(size, size=(400, size))
                plain = 1 - ((y - said) ** 2)[drawn].mean(axis=1) / y[drawn].var(axis=1)
                ends.append([[found.low, found.high], np.quantile(plain, [0.025, 0.975])])
            low, high = np.transpose(ends)
            shares = (f"{share:.1%}" for share in ((low <= truth) & (truth <= high)).mean(axis=1))
            rows.append([sigma, size, *shares, f"{np.median(np.divide(*(high - low))):.2f}"])
    print(Table(["σ", "rows", "coverage", "bootstrap's", "width over the bootstrap's"], rows))


def report_coverage(*kinds):
    hits = defaultdict(lambda: defaultdict(list))
    for trials in kinds:
        for name, case, found, truth in trials(np.random.default_rng(0)):
            if not np.isnan(found.low):
                hits[name][case].append(covers(found, truth))
    rows = []
    for name, cases in hits.items():
        shares = [np.mean(each) for each in cases.values()]
        rows.append([name, len(shares), *(f"{q:.1%}" for q in np.quantile(shares, [0, 0.5, 1]))])
    print(Table(["interval", "cases", "lowest", "median", "highest"], rows))


def alarms():
    """Tables of 2,000 rows in which some subgroup is called worse, though all are alike."""
    rng = np.random.default_rng(0)
    for name, kinds in product(("recall", "roc_auc", "mae"), (2, 12)):
        odds, raised = 1 / np.arange(1, kinds + 1) ** 2, 0
        for _ in range(SLOW_TRIALS):
            y, said, _ = (prices if name == "mae" else patients)(rng, 2000, 1)
            by = rng.choice(kinds, 2000, p=odds / odds.sum())
            said = said > 0.25 if name == "recall" else said
            raised += bool(arshin.by_subgroup(y, said, by, metric=name, resamples=1000).worse)
        print(f"{name:8} {kinds:3} subgroups {raised / SLOW_TRIALS:6.1%}", flush=True)


def tables():
    """`read_table` on 30 columns, beside `pandas.read_csv`."""
    rng = np.random.default_rng(0)
    for rows in (100_000, 1_000_000):
        numbers = rng.normal(size=(rows, 21)).round(4)
        table = pd.DataFrame(np.where(rng.random(numbers.shape) < 0.02, np.nan, numbers))
        table = table.add_prefix("x").assign(id=[f"M{row:07}" for row in range(rows)])
        days = pd.date_range("2020-01-01", periods=1500).strftime("%d.%m.%Y")
        table["tarix"] = rng.choice(days, rows)
        for levels in (2, 3, 5, 8, 12, 30, 60):
            table[f"növ{levels}"] = rng.choice([f"şəhər {k}" for k in range(levels)], rows)
        with TemporaryDirectory() as folder:
            table.to_csv(path := f"{folder}/table.csv", index=False)
            ours, theirs = seconds(arshin.read_table, path), seconds(pd.read_csv, path)
            report_row("read_table", "CSV", rows, ours, theirs)


if __name__ == "__main__":
    every = speed, numbers, bootstrap, coverage, more_coverage, r2_width, alarms, tables
    parts = {part.__name__: part for part in every}
    for name in sys.argv[1:] or parts:
        print(f"\n{parts[name].__doc__}")
        parts[name]()
