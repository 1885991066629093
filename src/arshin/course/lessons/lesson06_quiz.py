"""Lesson 06's quiz."""

from arshin.course.quiz import Option, Question, Quiz

quiz = Quiz(
    Question(
        "Test dəstində 10 000 ödəniş var, 20-si fırıldaqdır. Model 15-ni tapıb. "
        "Recall-un intervalı necə olacaq?",
        Option(
            "Çox dar: test dəstində sətir çoxdur", "Qanuni ödənişlər recall-un düsturuna girmir."
        ),
        Option(
            "Geniş: müsbət hallar azdır",
            "Covid-19 testindəki kimi 20 haldan 15-i tapılıb, interval da elə odur. "
            "İntervalın enini məxrəcdəki halların sayı müəyyən edir.",
            right=True,
        ),
        Option(
            "Bootstrap təkrarlarını artırsaq, istədiyimiz qədər dar",
            "Təkrarlar intervalın uclarını sabitləşdirir, amma yeni fırıldaq halı gətirmir.",
        ),
    ),
    Question(
        "Accuracy 85%, onun 95%-lik intervalı 77% … 91% çıxıb. Bunu necə oxumalı?",
        Option(
            "Model yeni halların təxminən 95%-ində düz cavab verəcək",
            "95% modelə yox, intervalı quran üsula aiddir. Düz cavablar təxminən 85%-dir.",
        ),
        Option(
            "Başqa ölkədə də accuracy, çox güman, bu aralıqda olacaq",
            "İnterval yalnız təsadüfü ölçür. Adamlar başqadırsa, heç nə vəd etmir.",
        ),
        Option(
            "Yeni test dəstlərinin 95%-ində nəticə bu aralığa düşəcək",
            "İnterval həqiqi dəyər haqqındadır. Yeni dəstin isə öz təsadüfü var: onun nəticəsi "
            "bu aralıqdan orta hesabla daha tez-tez çıxır.",
        ),
        Option(
            "Belə qurulan intervalların 95%-i həqiqi dəyəri tutur",
            "Bizimki də, çox güman, onlardandır. Amma təxminən iyirmidən biri yan keçir.",
            right=True,
        ),
    ),
    Question(
        "Eyni sətirlərdə iki modelin F1 fərqinin (B − A) intervalı −1 … +7 faiz bəndidir. "
        "Hesabata nə yazarsınız?",
        Option(
            "Hansının üstün olduğu bilinmədi",
            "Sıfır da, +7 də məlumatla uzlaşır. Seçim vacibdirsə, daha çox sətir toplayın.",
            right=True,
        ),
        Option(
            "Modellərin eyni gücdə olduğu təsdiqləndi",
            "Fərqi görə bilməmək onun yoxluğu demək deyil: intervalda +7 də var.",
        ),
        Option(
            "B üstündür: intervalın çox hissəsi müsbətdir",
            "Ədədlər B-nin xeyrinədir, amma sıfır hələ istisna olunmayıb.",
        ),
    ),
    Question(
        "1000 sətirdə beş hissəli çarpaz validasiya aparırsınız. Hər sətir neçə dəfə təlimdə, "
        "neçə dəfə testdə iştirak edir?",
        Option(
            "Bir dəfə təlimdə, dörd dəfə testdə",
            "Tərsinədir: hər növbədə 800 sətir təlimə, 200 sətir testə gedir.",
        ),
        Option(
            "Beş dəfə təlimdə, bir dəfə testdə",
            "Sətir test olunduğu növbədə təlimə düşsəydi, model cavabı əvvəlcədən görərdi.",
        ),
        Option(
            "Dörd dəfə təlimdə, bir dəfə testdə",
            "Beş ayrı model öyrədilir. Hər sətirdə onu heç görməmiş model yoxlanılır.",
            right=True,
        ),
    ),
    Question(
        "Hər xəstənin beş rentgen şəkli var. Şəkilləri təsadüfi qaydada təlim və test dəstinə "
        "böldünüz, accuracy 99% çıxdı. İlk növbədə nə edərsiniz?",
        Option(
            "Accuracy üçün interval quraram",
            "İnterval sızmanı görmür: şişmiş ədədin ətrafında dar aralıq verər.",
        ),
        Option(
            "Şəkilləri yox, xəstələri bölərəm",
            "Eyni adam hər iki dəstə düşüb, model xəstəliyi yox, adamı tanıya bilər. "
            "scikit-learn-də bunun üçün `GroupKFold` var.",
            right=True,
        ),
        Option(
            "Eyni qaydada on hissəli çarpaz validasiya apararam",
            "Bölgü yenə şəkillər üzrədirsə, eyni sızma on dəfə təkrarlanacaq.",
        ),
    ),
)
