"""Lesson 08's questions."""

from arshin.course.quiz import Option, Question, Quiz

quiz = Quiz(
    Question(
        "Kernel SHAP 256 koalisiyanı 50 sətirlik fonla hesabladı. Bunun üçün neçə yeni model "
        "öyrətdi?",
        Option(
            "256: hər koalisiyaya bir model",
            "Onda başqa-başqa modelləri izah etmiş olardıq. Naməlum əlamətlər fondan doldurulur.",
        ),
        Option(
            "50: hər fon sətrinə bir model",
            "Fon sətirləri təlim üçün deyil, naməlum əlamətlərin yerini doldurmaq üçündür.",
        ),
        Option(
            "0: əldəki modeli işlətdi",
            "Hazır model 256 · 50 = 12800 qarışıq sətrə proqnoz verdi, vəssalam.",
            right=True,
        ),
    ),
    Question(
        "Həmkarınız deyir: «Baza dəyəri ilə payların cəmi proqnoza bərabərdir, deməli, Shapley "
        "dəyərlərini düz tapmışam». Haqlıdırmı?",
        Option(
            "Xeyr, səhv paylar da bu cəmi verə bilər",
            "Cəm məhdudiyyət kimi qoyulub. (2, 3, 5) də, (5, 3, 2) də 180 verirdi, halbuki birinci "
            "dərzinin düz cavabı (3, 1, 6) idi.",
            right=True,
        ),
        Option(
            "Bəli, bunu səmərəlilik aksiomu təmin edir",
            "Səmərəlilik dörd aksiomdan yalnız biridir. Bərabər bölgü də onu ödəyir.",
        ),
        Option(
            "Bəli, əgər tənliklərin sayı məchulların sayına bərabərdirsə",
            "Onda qalıqlar sıfır olur, amma baxılmayan koalisiyalar barədə heç nə bilmirik.",
        ),
    ),
    Question(
        "Həlledici sonuncu əlamətin payını tənliklərdən niyə yox edir?",
        Option(
            "Ən zəif əlamət hesaba mane olmasın deyə",
            "Dərzinin misalında sonuncu kilo idi və ən böyük payı aldı. Hansını yox etsəniz, cavab "
            "eynidir.",
        ),
        Option(
            "Payların cəmi dəqiq alınsın deyə",
            "Sonuncu pay «yerdə qalan» kimi yazılanda sonsuz çəkili tənlik öz-özünə ödənir.",
            right=True,
        ),
        Option(
            "Koalisiyaların sayı iki dəfə azalsın deyə",
            "Koalisiyalar yerində qalır. Azalan məchulların sayıdır, o da cəmi bir dənə.",
        ),
    ),
    Question(
        "Koalisiyaları kernel çəkisinə mütənasib ehtimalla çəkdiniz, təkrarları da saxladınız. "
        "Tənliklərə hansı çəkini verməlisiniz?",
        Option(
            "Kernel çəkisini", "Çəki artıq püşkdə nəzərə alınıb; onu iki dəfə saymış olarsınız."
        ),
        Option(
            "Hamısına eyni çəkini",
            "Ağır koalisiya siyahıda daha çox təkrarlanır, çəkinin işini də elə bu görür.",
            right=True,
        ),
        Option(
            "Kernel çəkisinin tərsini",
            "Bu, püşkün təsirini silir və sizi telefona pay verən çəkisiz üsula qaytarır.",
        ),
    ),
    Question(
        "Boy modelində Leyla üçün gəlirin payı +1.5 sm çıxdı. Bundan nə nəticə çıxır?",
        Option(
            "Maaşı artsa, Leylanın boyu da uzanar",
            "Model məlumatdakı əlaqəni öyrənib, səbəbi yox. Pay da yalnız modeli təsvir edir.",
        ),
        Option(
            "Gəlir hər kəsin proqnozuna 1.5 sm əlavə edir",
            "Pay bir sətrə aiddir. Gəliri başqa olan adamda o, mənfi də ola bilər.",
        ),
        Option(
            "Gəlir sütunu olmadan öyrədilən model 1.5 sm az deyərdi",
            "Yeni model öyrətmirik. Öyrətsəydik, o, gəlirin yerini başqa əlamətlərlə doldurardı.",
        ),
        Option(
            "Leylanın gəliri onun proqnozunu fona nisbətən qaldırıb",
            "Bir model, bir adam, bir fon. Bunlardan biri dəyişsə, pay da dəyişə bilər.",
            right=True,
        ),
    ),
)
