"""Lesson 09's quiz."""

from arshin.course.quiz import Option, Question, Quiz

quiz = Quiz(
    Question(
        "500 proqnozu izah edirsiniz: `nsamples` 2000-dir, fonda 100 sətir var. Model saniyədə "
        "100 000 sətrə baxır. Təxminən nə qədər gözləyəcəksiniz?",
        Option("2 saniyə", "Bu, bir izahın vaxtıdır: 2000 × 100 = 200 000 sətir."),
        Option("10 saniyə", "Fonu unutmusunuz: hər koalisiya üçün model 100 sətrə baxır."),
        Option("17 dəqiqə", "500 × 2000 × 100 = 100 milyon sətir, yəni 1000 saniyə.", right=True),
    ),
    Question(
        "Modeldə qarşılıqlı təsirlərin hamısı ikilidir. Koalisiyaların kiçik bir hissəsini "
        "cütləyib götürdünüz, tənliklərin yeganə həlli tapıldı. Nə alındı?",
        Option(
            "Dəqiq Shapley dəyərləri",
            "Hər cüt ikili təsiri tən yarı bölür, üçlü təsir isə yoxdur. Xətaya yer qalmır.",
            right=True,
        ),
        Option(
            "Xətası iki dəfə az olan təxmin",
            "Cütləmənin xeyri sabit deyil: xətanın nə qədərinin ikili təsirlərdən gəldiyindən "
            "asılıdır. Burada hamısı onlardan gəlir.",
        ),
        Option(
            "Sadə püşkdən pis təxmin",
            "Müstəqil püşklərin sayı yarıya düşür, amma tamamlayıcı təkrar deyil: o, yoldaşının "
            "xətasını silir.",
        ),
    ),
    Question(
        "Modeldə 10 əlamət, fonda təsadüfi 5 müştəri var. `nsamples`-a toxunmadınız və `stderr` "
        "sıfır çıxdı. Hansı nəticə düzdür?",
        Option(
            "Başqa 5 müştəri ilə də eyni paylar alınacaq",
            "`stderr` fon püşkünün xətasını ölçmür; beş sətirdə o, çox böyük ola bilər.",
        ),
        Option(
            "Paylar bu 5 müştəriyə nisbətən dəqiqdir",
            "Bütün koalisiyalar hesablanıb: püşk yoxdur, onun xətası da yoxdur. Bütün müştərilər "
            "haqqında danışmaq üçün isə fonu böyütmək lazımdır.",
            right=True,
        ),
        Option(
            "Modelin bu müştəri üçün proqnozu dəqiqdir",
            "Səhv proqnozu da tam dəqiq izah etmək olar.",
        ),
        Option(
            "Püşklə 2068 koalisiya çəkilib",
            "Düstur 2 · 10 + 2048 = 2068 verir, amma cəmi 1022 koalisiya var və hamısı hesablanır. "
            "Əlamət 50 olsaydı, püşklə 2148 koalisiya çəkilərdi.",
        ),
    ),
    Question(
        "Müştəri soruşur: «Başqalarına kredit verdiniz, mənə niyə yox?» Fona kimləri salarsınız?",
        Option(
            "Rədd cavabı alanları",
            "Onda onun başqa rədd edilənlərdən fərqini izah edəcəksiniz. Hamısında olan ortaq "
            "səbəbin payı sıfıra yaxın çıxacaq.",
        ),
        Option(
            "Müraciət edənlərin hamısını",
            "Bu, modeli yoxlayan analitikin sualına yarayır. Müştəri isə özünü hamı ilə yox, "
            "kredit alanlarla müqayisə edir.",
        ),
        Option("Sıfırlardan ibarət bir sətri", "Yaşı və gəliri sıfır olan müştəri yoxdur."),
        Option(
            "Krediti təsdiqlənənləri",
            "Sualın «kimə nisbətən?» hissəsini müştəri özü deyib.",
            right=True,
        ),
    ),
    Question(
        "Həmkarınız 40 əlamətli modeli `shap.KernelExplainer` ilə izah edib. Düz 30 pay sıfırdır. "
        "Əvvəlcə nə edərsiniz?",
        Option(
            "`l1_reg=False` ilə təkrarlayaram",
            "Düz on əlamətin qalması susmaya görə işləyən `l1_reg`-in izidir.",
            right=True,
        ),
        Option(
            "O 30 əlaməti modeldən çıxararam",
            "Sıfırları, çox güman, kitabxana özü yazıb: model o əlamətlərə də baxa bilər.",
        ),
        Option("`nsamples`-ı artıraram", "Neçə koalisiya olsa da, yenə on əlamət saxlanacaq."),
    ),
)
