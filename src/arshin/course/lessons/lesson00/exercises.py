"""Lesson 00's exercises."""

from arshin.course.exercise import Slip, exercise


@exercise(
    cases=[(2,), (5,), (0.5,), (0,)],
    hint="Bir arşın 71 santimetrdir. Python-da vurma işarəsi ulduzdur: `*`.",
    why="Bütün tapşırıqlar belə işləyir: yazırsınız, yoxladırsınız, cavabı oxuyursunuz.",
    slips=[
        Slip(
            lambda length: length / 71,
            "Bölmüsünüz. Santimetr arşından qısadır, deməli, ədəd böyüməlidir.",
        ),
        Slip(
            lambda length: length * 0.71, "Cavabı metrlə tapmısınız, bizə isə santimetr lazımdır."
        ),
        Slip(lambda length: 142, "Funksiya təkcə 2 üçün yox, istənilən `length` üçün işləməlidir."),
    ],
)
def to_centimetres(length: float) -> float:
    return length * 71
