"""Lesson 11's quiz."""

from arshin.course.quiz import Option, Question, Quiz

quiz = Quiz(
    Question(
        "Asılılıq qrafikində beli 110 sm olan adamlarda belin payı +0.2 ilə +0.9 arasında "
        "dəyişir. Paylar eyni fonla, dəqiq hesablanıb. Bu səpələnmə nəyi göstərir?",
        Option(
            "Koalisiyaların az götürüldüyünü",
            "Paylar dəqiqdir: burada püşk də yoxdur, onun xətası da.",
        ),
        Option(
            "Beli nazikləşdirməyin kimə daha çox xeyir verəcəyini",
            "Pay modeldən danışır. Həyatda nə olacağını bu qrafikdən bilmək olmaz.",
        ),
        Option(
            "Modeldə qarşılıqlı təsir olduğunu",
            "Bel eynidir, payı fərqlidir: deməli, pay başqa əlamətlərin dəyərindən də asılıdır.",
            right=True,
        ),
        Option(
            "Belin başqa əlamətlə korrelyasiyasını",
            "Tək korrelyasiya bunu etmir: xətti modeldə bel eynidirsə, payı da eynidir.",
        ),
    ),
    Question(
        "Arı topası qrafikində bir əlamətin göy nöqtələri sıfırdan sağda, narıncıları soldadır. "
        "Bu nə deməkdir?",
        Option(
            "Kiçik dəyərləri proqnozu qaldırır",
            "Rəng əlamətin dəyəridir (göy: kiçik), yer isə payıdır (sağ: müsbət).",
            right=True,
        ),
        Option("Sağdakı adamlar əslində sağlamdır", "Rəng sinfi göstərmir. Qrafikdə hədəf yoxdur."),
        Option(
            "Böyük dəyərləri proqnozu qaldırır",
            "Böyük dəyərlər narıncıdır, onlar isə soldadır: proqnozu endirir.",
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
            "Heç bir adamda `bki`-nin payı böyük deyil",
            "Orta bunu demir: nadir, amma böyük paylar ortada itir.",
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
            "Elə olsaydı, bütün payları sıfır çıxardı.",
        ),
        Option(
            "Model ona nahaq yerə söykənir",
            "Çox güman, təlim dəstindəki təsadüfü əzbərləyib. SHAP hədəfi görmür, ona görə "
            "faydasız vərdişi də göstərir.",
            right=True,
        ),
    ),
    Question(
        "Kredit modelində «borcu xatırladan zənglərin sayı» bütün əlamətləri "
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
