"""Lesson 06's quiz."""

from arshin.course.quiz import Option, Question, Quiz

quiz = Quiz(
    Question(
        "Test dəstində 10 000 ödəniş var, 20-si fırıldaqdır. Model 15-ni tapıb. "
        "Recall-un intervalı necə olacaq?",
        Option("Çox dar: sətir çoxdur", "Düz ödənişlər recall-un düsturuna ümumiyyətlə girmir."),
        Option(
            "Geniş: Covid-19 testindəki qədər",
            "Recall yenə 15/20-dir. İntervalın enini məxrəcdəki halların sayı müəyyən edir.",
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
            "Model halların 95%-ində düz cavab verir",
            "95% modelə yox, intervalı quran üsula aiddir. Düz cavablar təxminən 85%-dir.",
        ),
        Option(
            "Başqa ölkədə də accuracy bu aralıqda olacaq",
            "İnterval yalnız seçmənin təsadüfünü ölçür. Adamlar başqadırsa, heç nə vəd etmir.",
        ),
        Option(
            "Növbəti test dəstində nəticə mütləq bu aralığa düşəcək",
            "İnterval həqiqi dəyər haqqındadır. Növbəti dəstin isə öz təsadüfü olacaq.",
        ),
        Option(
            "Bu üsulla qurulan intervalların təxminən 95%-i həqiqi accuracy-ni tutur",
            "Bizimki də, çox güman, onlardandır. Amma təxminən iyirmidən biri yan keçir.",
            right=True,
        ),
    ),
    Question(
        "Eyni sətirlərdə iki modelin F1 fərqinin (B − A) intervalı −1 … +7 faiz bəndidir. "
        "Hesabata nə yazarsınız?",
        Option(
            "Fərq sübut olunmayıb: B bir az pis də ola bilər, xeyli yaxşı da",
            "Sıfır da, +7 də məlumatla uzlaşır. Seçim vacibdirsə, daha çox sətir toplayın.",
            right=True,
        ),
        Option(
            "Modellərin eyni olduğu sübut edildi",
            "Fərqi görə bilməmək onun yoxluğu demək deyil: intervalda +7 də var.",
        ),
        Option(
            "B mütləq üstündür, çünki intervalın çoxu müsbətdir",
            "Rəqəmlər B-nin xeyrinədir, amma sıfır hələ istisna olunmayıb.",
        ),
    ),
    Question(
        "200 model sınadınız və eyni test dəstində ən yüksək nəticə verəni seçdiniz. "
        "Yeni məlumatda ondan nə gözləməli?",
        Option(
            "Eyni nəticəni: model test dəstində öyrənməyib",
            "Model öyrənməyib, amma siz öyrənmisiniz: seçim test dəstinə baxaraq edilib.",
        ),
        Option(
            "Daha yaxşısını: o, 199 rəqibi ötüb",
            "Qələbənin bir hissəsi bəxtdir, bəxt isə təkrarlanmır.",
        ),
        Option(
            "Çox güman, daha aşağı nəticə",
            "Qalib həm də bəxti ən çox gətirəndir. Seçimi çarpaz validasiya ilə edin, test dəstini "
            "isə sonda bir dəfə açın.",
            right=True,
        ),
    ),
    Question(
        "Hər xəstənin beş rentgen şəkli var. Şəkilləri təsadüfi qaydada təlim və test dəstinə "
        "böldünüz, accuracy 99% çıxdı. İlk növbədə nə edərsiniz?",
        Option(
            "İnterval quraram", "İnterval sızmanı görmür: şişmiş ədədin ətrafında dar aralıq verər."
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
