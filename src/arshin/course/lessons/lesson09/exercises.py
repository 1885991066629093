"""Lesson 09's exercises."""

from typing import Any

import numpy as np

from arshin.course.exercise import Slip, exercise
from arshin.course.grading import Function, agrees
from arshin.shapley import sampling
from arshin.shapley.kernel import kernel_shap
from arshin.shapley.notation import Array, Predict


@exercise(
    cases=[
        (np.array([2, 10]), np.array([5, 1]), np.array([[0, 1], [2, 3]])),
        (np.array([1, -3, 0]), np.array([4, 4, 4]), np.array([[1, 2, 3]])),
        (np.array([0.5, 2]), np.array([0, 7]), np.array([[1, 7], [2, 7], [9, 7]])),
    ],
    hint="Əlamət koalisiyaya qoşulanda fondakı ədədin yerinə `x`-dəki gəlir. Proqnoz nə qədər "
    "dəyişir? `background.mean(axis=0)` fonda hər sütunun ədədi ortasını verir.",
    why="Pay əmsalın özü deyil: əmsal böyük olsa da, dəyər fondakı ədədi ortaya bərabərdirsə, "
    "pay sıfırdır.",
    slips=[
        Slip(
            lambda a, x, background: a * x,
            "Fonu unutmusunuz. Əlamət naməlum olanda sıfır olmur, fondan götürülür.",
        ),
        Slip(
            lambda a, x, background: a * (x - background),
            "Bunlar hər fon sətri ilə ayrıca tapılan paylardır. Ədədi ortanı tapmaq qalıb.",
        ),
        Slip(
            lambda a, x, background: a * (background.mean(axis=0) - x),
            "İşarələr tərsinədir: əlamət qoşulanda fondakı ədəd gedir, `x`-dəki gəlir.",
        ),
        Slip(
            lambda a, x, background: a * (x - background.mean()),
            "Bütün cədvəldən bir ədəd alındı. Hər sütunun öz ədədi ortası lazımdır: `axis=0`.",
        ),
        Slip(
            lambda a, x, background: (a * (x - background)).mean(),
            "Bütün paylar bir ədədə qarışdı. Ədədi ortanı hər sütunda ayrıca götürün: `axis=0`.",
        ),
        Slip(
            lambda a, x, background: a @ (x - background.mean(axis=0)),
            "Bu, payların cəmidir: `@` vurub toplayır. Hər pay ayrıca qalsın deyə `*` yazın.",
        ),
    ],
)
def linear_shap(a: Array, x: Array, background: Array) -> Array:
    return a * (x - background.mean(axis=0))


def _product(rows: Array) -> Array:
    return rows[:, 0] * rows[:, 1]


def _average_person(predict: Function, background: Array) -> float:
    average = background.mean(axis=0)
    return predict(np.array([average]))[0]


def _largest(rows: Array) -> Array:
    return rows.max(axis=1)


@exercise(
    cases=[
        (_product, np.array([[0, 0], [2, 4]])),
        (_largest, np.array([[1, 9], [8, 2], [3, 1]])),
        (_product, np.array([[1, 5], [2, 1], [9, 3]])),
    ],
    hint="Burada iki əməl var: ədədi ortanı tapmaq və proqnoz vermək. Hansı əvvəl gəlməlidir?",
    why="Baza dəyəri boş koalisiyanın qazancı, yəni proqnozların ədədi ortasıdır. Onun «orta "
    "adamın» proqnozu ilə eyni çıxacağına yalnız xətti modeldə zəmanət var.",
    planted=_average_person,
    slips=[
        Slip(
            lambda predict, background: predict(background)[0],
            "Bu, yalnız birinci fon sətrinin proqnozudur. Hamısının ədədi ortası lazımdır.",
        ),
        Slip(
            lambda predict, background: predict(background),
            "Proqnozlar düzdür, onların ədədi ortasını tapmaq qalıb.",
        ),
    ],
)
def base_value(predict: Function, background: Array) -> float:
    return predict(background).mean()


def _judge_shares(result: Any, *case: Any) -> str | None:
    if hasattr(result, "base_values"):
        return "bütöv izahı qaytarmısınız. Paylar onun `.values[0]` sətrindədir."
    phi = kernel_shap(*case)[1]
    return None if agrees(result, phi) else f"paylar `{phi.round(3).tolist()}` olmalıdır."


def _hundred_rows(predict: Predict, x: Array, background: Array) -> Array:
    import shap

    return kernel_shap(predict, x, shap.maskers.Independent(background).data)[1]


def _row_for_table(predict: Predict, x: Array, background: Array) -> Array:
    import shap

    return shap.Explainer(predict, background)(x, silent=True).values[0]


@exercise(
    cases=lambda: [
        (_product, np.array([2.0, 3]), np.array([[1.0, 1]])),
        (_largest, np.array([5.0, 1]), np.arange(300.0).reshape(-1, 2) % 7),
        (_product, np.array([4.0, 9]), np.arange(2400.0).reshape(-1, 2) % 11),
    ],
    hint="`max_samples` fonun uzunluğu qədər olmalıdır. `masker`-i `shap.Explainer`-ə fonun "
    "yerinə verin; birsətirlik cədvəl isə `np.array([x])` kimi düzəlir.",
    why="İndi paylar verdiyiniz fonun hamısına aiddir. Əvəzində hesablama vaxtı fonun ölçüsünə "
    "mütənasib olaraq artır.",
    judge=_judge_shares,
    slips=[
        Slip(_hundred_rows, "Fondan yalnız 100 sətir qalıb: `max_samples` arqumentini yoxlayın."),
        Slip(_row_for_table, "`explainer` sətir yox, cədvəl istəyir: ona `np.array([x])` verin."),
        Slip(
            lambda *case: [kernel_shap(*case)[1]],
            "Paylar düzdür, amma birsətirlik cədvəl şəklindədir. Həmin sətri götürün: `[0]`.",
        ),
    ],
    notebook_only=True,
)
def whole_background_shap(predict: Predict, x: Array, background: Array) -> Array:
    import shap

    masker = shap.maskers.Independent(background, max_samples=len(background))
    explainer = shap.Explainer(predict, masker)
    return explainer(np.array([x]), silent=True).values[0]


def _paired_with(partner: Function) -> Function:
    return lambda masks: np.vstack([masks[:-1], partner(masks[1:-1]), masks[-1]])


pair_up = exercise(
    cases=[
        (np.array([[0, 0, 0], [1, 0, 0], [1, 1, 1]]),),
        (np.array([[0, 0, 0, 0], [1, 0, 1, 0], [0, 0, 0, 1], [1, 1, 1, 1]]),),
        (np.array([[0, 0, 0], [0, 1, 1], [0, 1, 0], [0, 1, 1], [1, 1, 1]]),),
    ],
    hint="Tamamlayıcıda sıfırlar bir, birlər sıfır olur; bunun üçün bircə çıxma əməli "
    "bəsdir. Tam koalisiya `masks`-ın sonuncu sətridir.",
    why="İndi hər əlamət maskaların düz yarısında iştirak edir. İki əlamətin qarşılıqlı "
    "təsirindən doğan xətalar isə hər cütün içində bir-birini yox edir.",
    slips=[
        Slip(
            _paired_with(lambda drawn: drawn - 1),
            "Çıxmanın sırası tərsinədir: maskadan 1-i yox, 1-dən maskanı çıxın.",
        ),
        Slip(
            _paired_with(lambda drawn: ~drawn),
            "`~` yalnız `True` və `False` üçün «deyil» deməkdir; 0-ı −1, 1-i isə −2 edir.",
        ),
        Slip(
            _paired_with(lambda drawn: drawn[:, ::-1]),
            "Maskanı sondan əvvələ oxumusunuz. Sıranı saxlayın, 0-ı 1, 1-i isə 0 edin.",
        ),
        Slip(
            lambda masks: np.vstack([masks[:-1], 1 - masks, masks[-1]]),
            "Boş və tam koalisiya təkrar düşdü. Yalnız `drawn`-ın tamamlayıcıları lazımdır.",
        ),
    ],
)(sampling.pair_up)
