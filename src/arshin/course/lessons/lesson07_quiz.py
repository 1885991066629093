"""Lesson 07's questions."""

from arshin.course.quiz import Option, Question, Quiz

quiz = Quiz(
    Question(
        "Cavid təkbaşına heç nə qazanmır. Bəs sıfır oyunçu aksiomu niyə onu paysız qoymur?",
        Option(
            "Simmetriya hər kəsə müsbət pay ayırmağı tələb edir",
            "Simmetriya yalnız bir-birini əvəz edə bilənlərə aiddir. Pay mənfi də ola bilər.",
        ),
        Option(
            "Üçü də işə çıxıbsa, hərəyə nəsə düşməlidir",
            "İşə çıxmaq azdır, qazancı dəyişmək lazımdır. Dilarə də hər gün gəlirdi.",
        ),
        Option(
            "O, başqalarına qoşulanda qazanc artır",
            "Sıfır oyunçunun bütün töhfələri sıfırdır. Cavidin dörd töhfəsindən üçü müsbətdir.",
            right=True,
        ),
    ),
    Question(
        "Şəriklər dəvəyə 200 və 100 manat qoyub. Hər koalisiyanın itkisi üzvlərinin qoyduğu pulun "
        "cəmidir. Shapley qaydası 300 manatlıq itkini necə bölər?",
        Option(
            "200 və 100",
            "Qarşılıqlı təsir yoxdur: hərə hər növbədə öz pulunu artırır. Heç kim heç kimə borclu "
            "deyil.",
            right=True,
        ),
        Option("150 və 150", "Şəriklər bir-birini əvəz etmir, ona görə simmetriya burada işləmir."),
        Option(
            "300 və 0",
            "Bu, Mollanın hökmüdür. Birinci şərikin töhfəsi isə hər iki növbədə 200 manatdır.",
        ),
    ),
    Question(
        "Anbarın açarı Aygündə də var, Babəkdə də. Biri gəlsə də, ikisi gəlsə də, qazanc "
        "100 manatdır; heç biri gəlməsə, sıfırdır. Aygünün Shapley dəyəri neçədir?",
        Option("0 manat", "Bu, yalnız ikinci gəldiyi növbədəki töhfəsidir."),
        Option(
            "50 manat",
            "Birinci gələndə 100, ikinci gələndə 0 artırır. Modeldə də bir-birini əvəz edən iki "
            "əlamət payı belə bölüşür.",
            right=True,
        ),
        Option("100 manat", "Onda Babəkə də 100 düşərdi, kassada isə 100 var."),
    ),
    Question(
        "Baza dəyəri 166 sm, bir adam üçün proqnoz 160 sm-dir. Əlamətlərin Shapley dəyərlərinin "
        "cəmi neçədir?",
        Option("160 sm", "Bu, proqnozun özüdür. Əlamətlər yalnız onun bazadan fərqini bölür."),
        Option("6 sm", "İşarə vacibdir: əlamətlər proqnozu baza dəyərindən aşağı salıb."),
        Option(
            "Əlamətlərin sayından asılıdır",
            "Səmərəlilik aksiomu cəmi təyin edir; əlamətlərin sayı yalnız bölgünü dəyişir.",
        ),
        Option("−6 sm", "160 − 166 = −6. Ayrı-ayrı paylar müsbət də ola bilər.", right=True),
    ),
    Question(
        "Modeldə 20 əlamət olanda dəqiq izah bir dəqiqə çəkir. 25 əlamət olsa, təxminən nə "
        "qədər çəkər?",
        Option("75 saniyə", "Vaxt əlamətlərin yox, koalisiyaların sayı ilə mütənasibdir."),
        Option(
            "32 dəqiqə",
            "Beş yeni əlamətin hər biri işi iki dəfə artırır: 2 · 2 · 2 · 2 · 2 = 32.",
            right=True,
        ),
        Option("10 dəqiqə", "İkiləri toplamaq yox, vurmaq lazımdır: 2 · 5 yox, 2⁵."),
    ),
)
