"""Lesson 09's quiz."""

from arshin.course.quiz import Option, Question, Quiz

quiz = Quiz(
    Question(
        "500 sətri izah edirsiniz: `nsamples` 2000, fonda 100 sətir var. Model saniyədə 100 000 "
        "sətrə baxır. Təxminən nə qədər gözləyəcəksiniz?",
        Option("2 saniyə", "Bu, bir sətrin izahıdır: 2000 × 100 = 200 000 proqnoz."),
        Option("10 saniyə", "Fonu unutmusunuz: hər koalisiya 100 proqnozun ortasıdır."),
        Option("17 dəqiqə", "500 × 2000 × 100 = 100 milyon sətir, yəni 1000 saniyə.", right=True),
    ),
    Question(
        "Modeldə əlamətlər yalnız tək-tək və iki-iki təsir edir. Koalisiyaların kiçik bir "
        "hissəsini cütləyib götürdünüz, tənliklər də həll olundu. Nə alındı?",
        Option(
            "Dəqiq Shapley dəyərləri",
            "Hər cüt ikili təsiri tən yarı bölür, üçlü təsir isə yoxdur. Xətaya yer qalmır.",
            right=True,
        ),
        Option(
            "Xətası iki dəfə az olan təxmin",
            "Cütləmənin qazancı sabit deyil: xətanın nə qədərinin ikili təsirlərdən gəldiyindən "
            "asılıdır. Burada hamısı onlardan gəlir.",
        ),
        Option(
            "Sadə püşkdən pis təxmin",
            "Müstəqil püşklərin sayı yarıya düşür, amma tamamlayıcı təkrar deyil: o, yoldaşının "
            "xətasını silir.",
        ),
    ),
    Question(
        "Fonda təsadüfi 5 müştəri var. Bütün koalisiyalar hesablanıb, `stderr` sıfırdır. "
        "Hansı nəticə düzdür?",
        Option(
            "Başqa 5 müştəri ilə də eyni paylar alınacaq",
            "`stderr` fon seçməsinin xətasını ölçmür; beş sətirdə o, çox böyük ola bilər.",
        ),
        Option(
            "Paylar məhz bu 5 müştəriyə nisbətən dəqiqdir",
            "Koalisiya püşkü yoxdur, onun xətası da yoxdur. Bütün müştərilər haqqında danışmaq "
            "üçün isə fonu böyütmək lazımdır.",
            right=True,
        ),
        Option("Modelin proqnozu dəqiqdir", "Səhv proqnozu da tam dəqiq izah etmək olar."),
    ),
    Question(
        "Müştəri soruşur: «Başqalarına kredit verdiniz, mənə niyə yox?» Fona kimləri salarsınız?",
        Option(
            "Rədd cavabı alanları",
            "Onda onun başqa rədd edilənlərdən fərqini izah edəcəksiniz. Hamısında olan ortaq "
            "səbəbin payı sıfıra yaxın çıxacaq.",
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
            "Sıfırları model yox, kitabxana yazıb. Üstəlik, bu, yalnız bir sətrin izahıdır.",
        ),
        Option("`nsamples`-ı artıraram", "Neçə koalisiya olsa da, yenə on əlamət saxlanacaq."),
    ),
)
