"""Lesson 10's questions."""

from arshin.course.quiz import Option, Question, Quiz

quiz = Quiz(
    Question(
        "Sətrin ağacdakı yolunda `gəlir` soruşulmur, amma başqa budaqda soruşulur. Onun payı "
        "haqqında nə demək olar?",
        Option("Hökmən sıfırdır", "Leyladan da metro soruşulmamışdı, payı isə +5 oldu."),
        Option(
            "Sıfırdan fərqli ola bilər",
            "Yuxarıdakı əlamət məlum olmayan koalisiyalarda sətir o biri budağa da gedir.",
            right=True,
        ),
        Option(
            "Hökmən mənfidir", "İşarə gəlirin o biri budaqda hansı yarpağa apardığından asılıdır."
        ),
    ),
    Question(
        "Tree SHAP 100 əlamətli modeldə də dəqiq cavab verir. Nəyin hesabına?",
        Option("Koalisiyaları daha ağıllı seçir", "Seçmə Kernel SHAP-dadır. Burada püşk yoxdur."),
        Option("Zəif əlamətləri atır", "Ağacda işlənən hər əlamət öz payını alır."),
        Option("Hər koalisiyaya ayrıca ağac öyrədir", "Heç nə yenidən öyrədilmir: model birdir."),
        Option(
            "Modeli yarpaqlara ayırır",
            "Yarpağın oyunu sadə hasildir, onun paylarını isə mötərizə açmaqla tapmaq olur.",
            right=True,
        ),
    ),
    Question(
        "İki sinifli XGBoost modelində baza dəyəri −2, payların cəmi +2 çıxdı. Model müsbət "
        "sinfə hansı ehtimalı verir?",
        Option("50%", "Log-odds −2 + 2 = 0 olur, bu isə şansın 1-ə 1 olması deməkdir.", right=True),
        Option("0%", "Cəm sıfırdır, amma o, ehtimal yox, log-odds-dur."),
        Option("88%", "Siqmoidə yalnız payların cəmini vermisiniz, baza dəyəri unudulub."),
    ),
    Question(
        "İki ağac istənilən sətrə eyni proqnozu verir, amma sualları başqa sıra ilə soruşur. "
        "Hansı izahları hökmən eyni olacaq?",
        Option("Fonsuz izahları", "Fonsuz cavab hər suala kimlərin çatdığından asılıdır."),
        Option(
            "Eyni fonla alınan izahları",
            "Fonlu oyun yalnız proqnozlardan qurulur; proqnozlar eynidirsə, paylar da eynidir.",
            right=True,
        ),
        Option("Hər ikisi", "Məhəllə nümunəsində fonsuz paylar yerini dəyişdi: 45 və 15."),
    ),
    Question(
        "Bank boosting modeli üçün hər əlamətin ehtimalı neçə faiz bəndi dəyişdiyini istəyir. "
        "Nə edərsiniz?",
        Option(
            "Tree SHAP paylarını 100-ə vuraram",
            "O paylar log-odds-dadır; 100-ə vurmaq şkalanı ehtimala çevirmir.",
        ),
        Option(
            "Hər payı siqmoiddən keçirərəm",
            "Cəmin siqmoidi siqmoidlərin cəmi deyil: sıfır pay belə 50%-ə çevrilərdi.",
        ),
        Option(
            "`predict_proba`-nı `kernel_shap` ilə izah edərəm",
            "Ehtimal yarpaqların cəmi deyil, Kernel SHAP isə istənilən funksiyanı izah edir.",
            right=True,
        ),
    ),
)
