"""Lesson 11's quiz."""

from arshin.course.quiz import Option, Question, Quiz

quiz = Quiz(
    Question(
        "Boy modelində Leylanın gəliri üçün φ = +2 sm alınıb. Hansı cümlə düzdür?",
        Option(
            "Yüksək gəlir adamın boyunu uzadır",
            "φ modeldən danışır, səbəbdən yox. Maaş artımı böyük adamın boyunu uzatmır.",
        ),
        Option(
            "Gəlir hamının proqnozuna 2 sm əlavə edir",
            "Bu ədəd yalnız Leylaya aiddir. Başqa adamda gəlirin φ-si mənfi də ola bilər.",
        ),
        Option(
            "Gəlir onun proqnozunu fona nəzərən 2 sm qaldırıb",
            "Üç şərt də yerindədir: bu model, bu sətir, bu fon.",
            right=True,
        ),
        Option(
            "Leylanın gəliri bir vahid artsa, proqnoz 2 sm artar",
            "Bu, xətti modeldə əmsalın mənasıdır. φ əmsal deyil, fondan fərqin payıdır.",
        ),
    ),
    Question(
        "Arı topası qrafikində bir əlamətin mavi nöqtələri sıfırdan sağda, narıncıları soldadır. "
        "Bu nə deməkdir?",
        Option(
            "Əlamətin kiçik dəyərləri proqnozu qaldırır",
            "Rəng əlamətin dəyəridir (mavi: kiçik), yer isə φ-dir (sağ: müsbət).",
            right=True,
        ),
        Option("Sağdakı adamlar sağlamdır", "Rəng sinfi göstərmir. Bu qrafikdə hədəf yoxdur."),
        Option(
            "Əlamət proqnozu həmişə aşağı salır",
            "Sıfırdan sağda nöqtələr var: o adamlarda əlamət proqnozu qaldırıb.",
        ),
    ),
    Question(
        "Şəlalə qrafikinin oxunda «log-odds» yazılıb və yaş üçün φ = +0.7-dir. Yaş ehtimalı "
        "nə qədər qaldırıb?",
        Option("70 faiz bəndi", "0.7 ehtimal şkalasında deyil; log-odds 1-dən böyük də olur."),
        Option(
            "Siqmoid(0.7), yəni təxminən 67 faiz bəndi",
            "Siqmoid tam cəmə tətbiq olunur. Bu yolla φ = 0 da 50 faiz bəndi verərdi.",
        ),
        Option(
            "Tək bu ədəddən bilmək olmaz",
            "Eyni 0.7 addımı 1%-i təxminən 2%-ə, 50%-i isə 67%-ə qaldırır. Başlanğıc da lazımdır.",
            right=True,
        ),
    ),
    Question(
        "Diabet modelində `bki` əlamətinin orta |φ|-si kiçikdir. Buradan nə çıxır?",
        Option(
            "Artıq kilonun diabetlə əlaqəsi yoxdur",
            "Model eyni məlumatı `bel` sütunundan alır. Onu silsəniz, pay `bki`-yə keçər.",
        ),
        Option(
            "Bu model həmin sütuna az söykənir",
            "Vəssalam. Eyni keyfiyyətli başqa model payları başqa cür bölə bilər.",
            right=True,
        ),
        Option(
            "Heç bir adamda `bki` böyük töhfə vermir",
            "Orta bunu demir: nadir, amma böyük töhfələr ortada itir.",
        ),
    ),
    Question(
        "Bir əlamətin orta |φ|-si böyükdür, amma test dəstində onu qarışdıranda keyfiyyət düşmür. "
        "Ən ağlabatan izah hansıdır?",
        Option(
            "İki hesablamadan biri mütləq səhvdir",
            "İkisi də düz ola bilər: biri proqnozun dəyişməsini ölçür, o biri keyfiyyəti.",
        ),
        Option(
            "Model bu sütuna heç baxmır",
            "Elə olsaydı, bütün φ-lər sıfır çıxardı.",
        ),
        Option(
            "Model ona nahaq yerə söykənir",
            "Çox güman, təlim dəstindəki təsadüfü əzbərləyib. SHAP hədəfi görmür, ona görə "
            "faydasız vərdişi də göstərir.",
            right=True,
        ),
    ),
    Question(
        "Kredit modelində «borcun qaytarılması üçün edilən zənglərin sayı» bütün əlamətləri "
        "qabaqlayır, test nəticəsi də əladır. İlk addımınız nədir?",
        Option(
            "Bu sayın nə vaxt məlum olduğunu öyrənmək",
            "Zənglər gecikmədən sonra başlayır. Yeni müştəridə bu sütun hələ sıfır olacaq.",
            right=True,
        ),
        Option(
            "Modeli işə salmaq: test dəsti onu təsdiqləyib",
            "Sızma test dəstində də var, ona görə test onu tuta bilmir.",
        ),
        Option(
            "Banka daha az zəng etməyi məsləhət görmək",
            "Zənglər gecikmənin səbəbi yox, nəticəsidir.",
        ),
    ),
)
