"""Every task against a second solution, which sees only the numbers that a student sees."""

from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import comb
from random import Random

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, special, stats
from sklearn import metrics
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import OneHotEncoder

from arshin.course.outline import outline
from arshin.course.problem import PERCENT, Problem, Slip, Unit, draw
from arshin.course.tasks import lessons, tasks_of

TASKS = {name: task for lesson in lessons() for name, task in tasks_of(lesson).items()}
TRUTH, SAID = [1, 0, 1, 0], [1, 1, 0, 0]


def score(metric, tp, fp, fn, tn=0):
    return 100 * metric(TRUTH, SAID, sample_weight=[tp, fp, fn, tn])


def on_matrix(metric, matrix, average, classes=range(4)):
    truth, said = np.array(classes)[np.indices((4, 4)).reshape(2, -1)]
    return 100 * metric(truth, said, sample_weight=np.ravel(matrix), average=average)


def shapley(v, players, player):
    """The mean over all orders."""
    before = [set(order[: order.index(player)]) for order in permutations(players)]
    return np.mean([v(known | {player}) - v(known) for known in before])


def marginal(predict, x, background):
    def v(known):
        rows = [[x[j] if j in known else cell for j, cell in enumerate(row)] for row in background]
        return np.mean([predict(*row) for row in rows])

    return v


def root(function, low, high):
    return optimize.brentq(function, low, high, xtol=1e-12)


def spam_folder(letters, flagged, innocent, missed):
    return score(metrics.recall_score, flagged - innocent, innocent, missed)


def torn_report(jars, cracked, caught, correct):
    fp = jars - cracked - (correct - caught)
    return score(metrics.precision_score, caught, fp, cracked - caught)


def two_sensors(fire, smoke, heat):
    return 100 * metrics.precision_score(fire, np.minimum(smoke, heat))


def tomatoes(prices):
    return 4000 / sum(1000 / price for price in prices)


def one_week(tp, fp, fn, cases):
    assert cases < min(fp, fn)
    options = (tp, fp - cases, fn), (tp + cases, fp, fn - cases)
    return max(score(metrics.f1_score, *counts) for counts in options)


def two_branches(frauds, precision, recall):
    tp = np.multiply(frauds, recall) / 100
    fp = 100 * tp / precision - tp
    assert np.allclose([tp, fp], np.round([tp, fp]))
    return score(metrics.f1_score, tp.sum(), fp.sum(), sum(frauds) - tp.sum())


def second_test(prevalence, sensitivity, specificity):
    for found, cleared in zip(sensitivity, specificity, strict=True):
        tp, fp = prevalence * found, (100 - prevalence) * (100 - cleared)
        prevalence = 100 * tp / (tp + fp)
    return prevalence


def against_nothing(ill, healthy, sensitivity, specificity):
    tp, tn = ill * sensitivity // 100, healthy * specificity // 100
    baselines = (ill, healthy, 0), (0, 0, ill, healthy)
    best = max(score(metrics.f1_score, *counts) for counts in baselines)
    return score(metrics.f1_score, tp, healthy - tn, ill - tp) - best


def advertisement(accuracy, prevalence, recall):
    tp = prevalence * recall
    tn = 100 * accuracy - tp
    fp, fn = 100 * (100 - prevalence) - tn, 100 * prevalence - tp
    assert min(tp, fp, fn, tn) > 0
    return score(metrics.balanced_accuracy_score, tp, fp, fn, tn)


def inspections(scores, truth):
    assert len(set(scores)) == 14 and sum(truth) == 5
    return 100 * metrics.average_precision_score(truth, scores)


def five_grades(late, paid):
    grades = [1, 2, 3, 4, 5] * 2
    return 100 * metrics.roc_auc_score([1] * 5 + [0] * 5, grades, sample_weight=late + paid)


def apricot_crates(chances, fp_price, fn_price):
    kept, p = np.array(list(product([0, 1], repeat=10))), np.array(chances)
    best, second = np.sort(kept @ (1 - p) * fp_price + (1 - kept) @ p * fn_price)[:2]
    assert second - best > 0.1
    return best


def turned_table(table):
    return on_matrix(metrics.recall_score, np.transpose(table), "macro")


def merged_desks(matrix):
    return on_matrix(metrics.f1_score, matrix, "macro", [0, 1, 2, 2])


def lost_matrix(support, recall):
    right = np.multiply(support, recall) // 100
    matrix = np.diag(right) + np.roll(np.diag(support - right), 1, axis=1)
    return on_matrix(metrics.f1_score, matrix, "micro")


def cautious_promise(tp, fp, fn, tn):
    stopped = [100] * tp + [0] * fp
    return np.mean(stopped) - 2 * stats.sem(stopped, ddof=0)


def two_readers(rows, old_right, new_right, both_wrong):
    both = old_right + new_right + both_wrong - rows
    gains = np.repeat([100, -100, 0], [new_right - both, old_right - both, both + both_wrong])
    return gains.mean() - 2 * stats.sem(gains, ddof=0)


def familiar_faces(patients, fold, honest):
    patients, is_test = np.array(patients), np.arange(len(patients)) % 3 == fold
    return np.where(np.isin(patients[is_test], patients[~is_test]), 100, honest).mean()


def smudged_ledger(earned, share):
    def cavid(ab):
        return shapley(lambda known: (earned | {"AB": ab})["".join(sorted(known))], "ABC", "C")

    return root(lambda ab: cavid(ab) - share, 0, 1000)


def thirty_weavers(prices, teams, others, rent):
    # She completes an order when her whole team is among the s who came before her.
    def chance(team):
        sizes = range(team - 1, 30)
        return sum(Fraction(comb(30 - team, s - team + 1), comb(29, s)) for s in sizes) / 30

    return float(sum(price * chance(team) for price, team in zip(prices, teams, strict=True)))


def repaired_flat(rate, extra, area, background):
    v = marginal(lambda size, repair: size * (rate + extra * repair), [area, 1], background)
    return shapley(v, [0, 1], 1)


def apprentice_notes(hidden):
    names = ["yaş", "gəlir", "kilo", "bel"]
    masks = [[1, *(key != "hamısı" and name not in key for name in names)] for key in hidden]
    return np.linalg.solve(masks, list(hidden.values()))[3]


def same_companions(with_kilo, with_waist):
    rng = Random(0)
    table = {frozenset(order[:s]): rng.random() for order in permutations("ygkb") for s in range(5)}
    for friends, kilo, waist in zip(["", "y", "g", "yg"], with_kilo, with_waist, strict=True):
        table |= {frozenset(friends + "k"): kilo, frozenset(friends + "b"): waist}
    kilo, waist = (shapley(lambda known: table[frozenset(known)], "ygkb", each) for each in "kb")
    return kilo - waist


def raufs_bag(M, nsamples):
    sizes = [number.bit_count() for number in range(1, 2**M - 1)]
    slips = [Fraction(M - 1, comb(M, s) * s * (M - s)) for s in sizes]
    return float(nsamples * slips[sizes.index(2)] / sum(slips))


def other_background(young, old, against_all, against_young):
    def overall(phi):
        return np.mean([against_young] * young + [phi] * old)

    return root(lambda phi: overall(phi) - against_all, -99, 99)


def price_of_precision(rows, nsamples, background_error, coalition_error, wanted):
    def needed(size, error):
        return root(lambda n: error * np.sqrt(size / n) - wanted, 1, 1e6)

    return needed(rows, background_error) * needed(nsamples, coalition_error) / 1000


def one_pair(alone, two, three, four):
    def v(known):
        effects = {"y": alone, "yk": two, "ykb": three, "ykbg": four}
        return 160 + sum(gain for team, gain in effects.items() if set(team) <= set(known))

    return (v("y") - v("") + v("ykbg") - v("kbg")) / 2 - shapley(v, "ykbg", "y")


def unasked_question(prices, counts):
    def v(known):
        small = prices[0] if "metro" in known else np.average(prices[:2], weights=counts[:2])
        big = prices[3] if "təmir" in known else np.average(prices[2:], weights=counts[2:])
        halves = [sum(counts[:2]), sum(counts[2:])]
        return big if "sahə" in known else np.average([small, big], weights=halves)

    return shapley(v, ["sahə", "metro", "təmir"], "metro")


def asked_twice(reached, q):
    def v(known):
        path = zip(["sahə", "lift", "sahə"], [1, 0, 1], reached, reached[1:], strict=False)
        return q * np.prod([met if name in known else b / a for name, met, a, b in path])

    return shapley(v, ["sahə", "lift"], "sahə")


def three_stumps(stumps, rate, ages):
    def predict(age, waist):
        row = {"yaş": age, "bel": waist}
        return -1.5 + rate * sum(high if row[f] > at else low for f, at, low, high in stumps)

    return shapley(marginal(predict, [67, 104], [[age, 60 + age] for age in ages]), [0, 1], 0)


def missing_bar(risk, base, shares):
    return root(lambda phi: special.expit(base + sum(shares.values()) + phi) - risk / 100, -9, 9)


def four_clusters(clusters):
    people = np.array([shares for count, *shares in clusters for _ in range(count)])
    return np.abs(people.sum(axis=1)).mean()


def shuffled_column(tp, fp, fn, tn):
    truth, said = (np.repeat(column, [tp, fp, fn, tn]) for column in (TRUTH, SAID))
    return 100 * (np.mean(truth == said) - np.mean(truth[:, None] == said))


def telling_gaps(rows, left, empty, empty_left):
    tn = empty - empty_left
    return score(metrics.roc_auc_score, left - empty_left, rows - left - tn, empty_left, tn)


def raw_table(table):
    table = pd.DataFrame(table, columns=["id", "income", "y", "part"])
    train = table.dropna(subset="y").drop_duplicates("id").query("part == 'təlim'")
    assert train["income"].count() == 9
    return SimpleImputer(strategy="median").fit(train[["income"]]).statistics_[0]


def first_working_day(ill, healthy):
    return 100 * metrics.f1_score([1] * 4 + [0] * 4, [1, 0] * 4, sample_weight=ill + healthy)


def lost_predictions(prices, rmse):
    return metrics.r2_score(prices, np.add(prices, rmse))


def one_price_for_all(prices, counts):
    return 20 * np.abs(np.repeat(prices, counts) - np.arange(500)[:, None]).mean(axis=1).min()


def extra_zero(flats, reported, price, guess):
    def rmse(usual, written):
        return np.sqrt(np.mean(np.square([usual] * (flats - 1) + [written - guess])))

    return rmse(root(lambda usual: rmse(usual, 10 * price) - reported, 0, 99), price)


def equal_shares(people, ill, recall, rate):
    def called(village, rate):
        return np.average([recall, rate], weights=[ill[village], people[village] - ill[village]])

    return root(lambda other: called(1, other) - called(0, rate), 0, 100)


def price_of_a_patient(called, found, called_after, found_after, price):
    def extra_cost(missed):
        return price * (called_after - found_after - called + found) - missed * (
            found_after - found
        )

    return root(extra_cost, 0, 1e4)


def younger_patients(young, old, young_recall, old_recall, growth):
    return np.mean([young_recall] * young * growth + [old_recall] * old)


def stranger_flat(lamps, slope, train):
    rows = pd.DataFrame([*train, ["Nəsimi", None]])
    encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False).fit(rows[:-1][[0]])
    imputer = SimpleImputer(strategy="median").fit(rows[:-1][[1]])
    prices = encoder.transform(rows[[0]]) @ [lamps[name] for name in encoder.categories_[0]]
    prices += slope * imputer.transform(rows[[1]])[:, 0]
    return prices[-1] - prices[:-1].mean()


def upper_floors(up, down, floor, flats):
    def dependence(at):
        return np.mean([area * (1800 + at * (up if lift else -down)) for area, lift in flats])

    return (dependence(floor) - dependence(2)) / 1000


def what_to_change(risk, debt, usual, slope):
    return root(lambda new: special.expit(special.logit(risk) + slope * (new - debt)) - 0.3, 0, 99)


def check_variant(task, problem):
    given = {}
    exec(problem.given_code, {}, given)
    right = globals()[task.__name__](**given)
    assert problem.answer == pytest.approx(right, abs=1e-6)
    assert problem.is_right(round(right, problem.unit.digits)) and not problem.slip(right)
    for value, remark in problem.slips:
        for written in (value, round(value, problem.unit.digits)):
            assert not problem.is_right(written) and problem.slip(written) == remark
        assert not problem.is_right(round(value, problem.unit.digits - 1))


@pytest.mark.parametrize("seeds", [8, pytest.param(200, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", TASKS)
def test_the_answer_is_right_and_each_slip_is_told_apart(name, seeds):
    for seed in range(seeds):
        check_variant(TASKS[name], draw(TASKS[name], Random(seed)))


@pytest.mark.parametrize("name", TASKS)
def test_variants_are_alike_but_a_neighbours_answer_is_no_use(name):
    problems = [draw(TASKS[name], Random(seed)) for seed in range(150)]

    def shape(p):
        sizes = [len(value) for value in p.given.values() if isinstance(value, list | dict)]
        return p.text, p.answer > 0, *sizes, *(slip.remark for slip in p.slips)

    assert len(Counter(map(shape, problems))) == 1
    assert len(problems[0].slips) >= 2 and "{" not in "".join(problems[0].paragraphs)
    copied = [round(p.answer, p.unit.digits) for p in problems[:40]]
    assert np.mean([p.is_right(value) for p in problems[40:] for value in copied]) < 0.06


def test_dropping_the_mistyped_flat_does_not_pass_for_correcting_it():
    for seed in range(50):
        problem = draw(TASKS["13.3"], Random(seed))
        flats, reported, price, guess = problem.given.values()
        others = flats * reported**2 - (10 * price - guess) ** 2
        for value in np.sqrt([others / flats, others / (flats - 1)]).round(1):
            assert not problem.is_right(value) and problem.slip(value)


def test_every_numbered_lesson_has_three_tasks():
    numbered = [each.id for each in outline() if each.id.isdigit() and not each.is_project]
    assert ["00", *lessons()] == numbered
    assert all(len(tasks_of(lesson)) >= 3 for lesson in lessons())


@pytest.mark.parametrize(
    ("unit", "answer", "right", "wrong"),
    [
        (PERCENT, 200 / 7, [28.6, 28.5, 28.571, 29, 0.286, 0.29], [28, 28.3, 30, 0.3, 2.86, 1e308]),
        (PERCENT, 4.26, [4.3, 4.2, 0.043], [4, 0.04]),
        (Unit("", 2), -1.236, [-1.24, -1.23, -1.2], [1.24, -1.3, -1, -0.0124]),
    ],
)
def test_a_sensibly_rounded_answer_is_right(unit, answer, right, wrong):
    problem = Problem("", "", {}, unit, answer, [Slip(0, "")], "")
    assert [value for value in right + wrong if problem.is_right(value)] == right


def test_a_slip_that_could_pass_for_the_answer_as_a_share_is_drawn_again():
    close, far = (Problem("", "", {}, PERCENT, 9.94, [Slip(value, "")], "") for value in (0.1, 2))
    assert close.is_right(0.1) and not close.is_sound and far.is_sound


@pytest.mark.parametrize("name", TASKS)
def test_no_constant_is_often_right(name):
    problems = [draw(TASKS[name], Random(seed)) for seed in range(300)]
    guesses = {round(problem.answer, problem.unit.digits) for problem in problems}
    assert max(sum(p.is_right(guess) for p in problems) for guess in guesses) <= 30
