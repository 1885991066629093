"""Subgroups, labels and drift."""

from random import Random

from arshin.course.problem import MANAT, PERCENT, Problem, Slip


def equal_shares(rng: Random) -> Problem | None:
    people = [100 * rng.randint(8, 12), 100 * rng.randint(13, 18)]
    ill = [
        10 * round(n * rng.uniform(*span) / 10)
        for n, span in zip(people, ((0.3, 0.45), (0.1, 0.2)), strict=True)
    ]
    recall, rate = rng.choice([70, 80, 90]), rng.choice([10, 20])
    called = (ill[0] * recall + (people[0] - ill[0]) * rate) / 100
    found, healthy = ill[1] * recall / 100, people[1] - ill[1]
    needless = called * people[1] / people[0] - found
    if called <= found:
        return None
    return Problem(
        title="Bərabərliyin qiyməti",
        text="""
        Yuxarı və Aşağı kəndin əhalisi `people`, xəstələri `ill` siyahısındadır. Yuxarı kənddə
        modelin recall-u {recall}%, yanlış müsbət faizi {rate}% olub. Bələdiyyə Aşağı kənd üçün
        iki şərt qoyur: recall da, əhalinin müayinəyə çağırılan hissəsi də Yuxarı kənddəki qədər
        olsun.

        Onda Aşağı kənddə yanlış müsbət faizi nə qədər olmalıdır?
        """,
        given={"people": people, "ill": ill, "recall": recall, "rate": rate},
        unit=PERCENT,
        answer=100 * needless / healthy,
        slips=[
            Slip(
                rate,
                "Yayılma fərqlidirsə, bu iki şərtlə yanaşı yanlış müsbət faizi də bərabər ola"
                " bilməz.",
            ),
            Slip(
                100 * (called - found) / healthy,
                "Çağırılanların hissəsini yox, sayını bərabər götürmüsünüz.",
            ),
            Slip(
                100 * needless / people[1],
                "FP-ni bütün əhaliyə bölmüsünüz. Məxrəcdə yalnız sağlamlar durur.",
            ),
        ],
        method="Yuxarı kənddə TP + FP cəminin əhalidəki hissəsini tapıb Aşağı kəndin əhalisinə"
        " vurun. Bundan oranın TP-sini çıxın və qalanı sağlamların sayına bölün.",
    )


def unaware_patients(rng: Random) -> Problem:
    tp, fp, fn, tn = (
        rng.randint(60, 120),
        rng.randint(140, 260),
        rng.randint(12, 40),
        rng.randint(600, 900),
    )
    among_fp, among_tn = rng.randint(15, 45), rng.randint(20, 70)
    found = tp + among_fp
    return Problem(
        title="Xəstəliyindən xəbərsizlər",
        text="""
        Modeli «diaqnoz qoyulubmu?» etiketi ilə ölçüblər: TP = {tp}, FP = {fp}, FN = {fn}, TN =
        {tn}. Sonra diaqnozu olmayanların hamısını ətraflı müayinə edirlər. Modelin
        çağırdıqlarından {ill_called}, çağırmadıqlarından {ill_not_called} nəfər əslində xəstə
        çıxır. Əvvəlki diaqnozların hamısı düzdür.

        Model həqiqi xəstələrin hansı hissəsini tapır?
        """,
        given={
            "tp": tp,
            "fp": fp,
            "fn": fn,
            "tn": tn,
            "ill_called": among_fp,
            "ill_not_called": among_tn,
        },
        unit=PERCENT,
        answer=100 * found / (found + fn + among_tn),
        slips=[
            Slip(
                100 * tp / (tp + fn),
                "Bu, etiketə görə recall-dur. Müayinədən sonra xəstələrin sayı dəyişib.",
            ),
            Slip(
                100 * found / (found + fn),
                "Yalnız modelin xeyrinə olan düzəlişi etmisiniz. Çağırılmayan yeni xəstələr FN"
                " olur.",
            ),
            Slip(
                100 * tp / (found + fn + among_tn),
                "Yeni xəstələrin hamısını gözdən qaçmış saymısınız. Model onların bir hissəsini"
                " çağırıb.",
            ),
            Slip(
                100 * found / (tp + fp),
                "Bu, precision-dır. Sual xəstələr, yəni recall haqqındadır.",
            ),
        ],
        method="`ill_called` nəfər FP-dən TP-yə, `ill_not_called` nəfər TN-dən FN-ə keçir."
        " Recall-u yeni saylarla hesablayın.",
    )


def stale_model(rng: Random) -> Problem:
    growth, delay, months = rng.randint(8, 35), rng.randint(2, 5), rng.randint(4, 12)
    return Problem(
        title="Köhnələn model",
        text="""
        Bir kvadrat metrin qiyməti hər ay düz {growth} manat artır; başqa heç nə qiymətə təsir
        etmir. Qərar ağacının yeganə əlaməti ayın nömrəsidir və o, təlimdə gördüyü hər ayın
        qiymətini səhvsiz bilir. Satışlar reyestrə gec düşür, ona görə təlimdəki son ayın nömrəsi
        ağacın işə başladığı ayın nömrəsindən {delay} vahid kiçikdir. Ağac yenidən öyrədilmədən
        {months} ay işləyir; hər ay eyni sayda satış olur.

        Bu müddətdə bir kvadrat metrin qiymətində MAE nə qədər olacaq?
        """,
        given={"growth": growth, "delay": delay, "months": months},
        unit=MANAT,
        answer=growth * (delay + (months - 1) / 2),
        slips=[
            Slip(
                0,
                "Bunu qarışıq bölgü göstərərdi. Ağac artımı davam etdirmir, gördüyü son ayın"
                " qiymətini deyir.",
            ),
            Slip(growth * (months - 1) / 2, "Reyestrin gecikməsini nəzərə almamısınız."),
            Slip(
                growth * (delay + months - 1),
                "Bu, sonuncu ayın xətasıdır. Bütün ayların orta qiyməti lazımdır.",
            ),
            Slip(
                growth * (delay + (months + 1) / 2),
                "Ayları bir vahid sürüşdürmüsünüz: ilk ayda ağac düz `delay` ay geridədir.",
            ),
        ],
        method="Ağac həmişə gördüyü son ayın qiymətini deyir. İlk ayda xəta `growth * delay` olur"
        " və hər ay `growth` qədər artır. Bu xətaların orta qiymətini götürün.",
    )


TASKS = [equal_shares, unaware_patients, stale_model]
