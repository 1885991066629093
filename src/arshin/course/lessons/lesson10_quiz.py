"""Lesson 10's questions."""

from arshin.course.quiz import Option, Question, Quiz

quiz = Quiz(
    Question(
        "Ağac Orxandan gəlirini soruşmadı, amma Orxanın proqnozunda gəlirin payı sıfır çıxmadı. "
        "Səbəb nədir?",
        Option("Tree SHAP-ın püşkü uğursuz düşüb", "Tree SHAP-da püşk yoxdur, cavabı dəqiqdir."),
        Option(
            "Gəlir başqa budaqda soruşulur",
            "Yuxarıdakı əlamət məlum olmayan koalisiyalarda o biri budaq da hesaba girir. "
            "Leylanın mənzilində metro +5 payını belə almışdı.",
            right=True,
        ),
        Option(
            "Cədvəldəki hər sütuna nəsə pay düşür",
            "Ağacın heç yerində soruşulmayan əlamət sıfır oyunçudur, ona pay düşmür.",
        ),
    ),
    Question(
        "Tree SHAP 100 əlamətli modeldə də dəqiq cavab verir. Nəyin hesabına?",
        Option("Koalisiyaları daha ağıllı seçir", "Seçmə Kernel SHAP-dadır. Burada püşk yoxdur."),
        Option("Zəif əlamətləri atır", "Heç bir əlamət atılmır, yoxsa cavab dəqiq olmazdı."),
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
        "Hər ikisini həm fonsuz, həm də eyni fonla izah etdik. Hansı izahları hökmən eynidir?",
        Option("Yalnız fonsuz izahları", "Fonsuz cavab hər suala kimlərin çatdığından asılıdır."),
        Option(
            "Yalnız fonlu izahları",
            "Fonlu oyun yalnız proqnozlardan qurulur; proqnozlar eynidirsə, paylar da eynidir.",
            right=True,
        ),
        Option(
            "Həm fonsuz, həm də fonlu izahları",
            "Məhəllə nümunəsində fonsuz paylar yerini dəyişdi: 45 və 15.",
        ),
    ),
    Question(
        "Bankın boosting modeli borcun qaytarılma ehtimalını verir. Rəhbərlik əlamətlərin payını "
        "faiz bəndi ilə görmək istəyir. Nə edərsiniz?",
        Option(
            "Fonlu Tree SHAP-ın verdiyi payları 100-ə vuraram",
            "O paylar log-odds şkalasındadır; 100-ə vurmaqla faiz bəndinə çevrilmir.",
        ),
        Option(
            "Tree SHAP-ın hər payını siqmoiddən keçirərəm",
            "Cəmin siqmoidi siqmoidlərin cəmi deyil: hətta sıfır pay da 50%-ə çevrilərdi.",
        ),
        Option(
            "Ehtimalı Kernel SHAP ilə izah edərəm",
            "Boosting-də ehtimal yarpaqların cəmi deyil. Kernel SHAP isə istənilən funksiyanı, o "
            "cümlədən `predict_proba`-nı izah edir; sonra payları 100-ə vurmaq qalır.",
            right=True,
        ),
    ),
)
