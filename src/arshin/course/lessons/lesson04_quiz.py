"""Lesson 04's quiz."""

from arshin.course.quiz import Option, Question, Quiz

quiz = Quiz(
    Question(
        "Eyni model, eyni sətirlər. Həddi 0.5-dən 0.2-yə endirdiniz. Hansını əminliklə demək olar?",
        Option(
            "Precision mütləq azalacaq",
            "Adətən azalır, amma həmişə yox: qarpız cədvəlində 1/2-dən 2/3-yə qalxmışdı.",
        ),
        Option("ROC AUC artacaq", "AUC bütün hədləri birlikdə ölçür, seçdiyinizdən asılı deyil."),
        Option(
            "Recall azalmayacaq",
            "Tapılmış hallar tapılmış qalır, üstünə yeniləri gələ bilər. Məxrəc isə dəyişmir.",
            right=True,
        ),
        Option("FP sayı azalacaq", "Hədd enəndə müsbət proqnozlar çoxalır: FP azala bilməz."),
    ),
    Question(
        "Fırıldaq detektorunun ROC AUC göstəricisi 0.95-dir. Ödənişlərin mində biri fırıldaqdır. "
        "Siqnalların çoxu düz çıxacaqmı?",
        Option(
            "Bunu AUC ilə bilmək olmaz",
            "Düz ödənişlərin cəmi 1%-nə siqnal verilsə, hər fırıldağa təxminən on boş siqnal "
            "düşər. Cavabı PR əyrisində axtarın.",
            right=True,
        ),
        Option(
            "Bəli, hər yüz siqnaldan 95-i düz çıxacaq",
            "Bu, precision olardı. AUC isə düz sıralanmış cütlərin payıdır.",
        ),
        Option(
            "Bəli, hədd 0.5 götürülsə",
            "0.5 həddinin heç bir zəmanəti yoxdur, AUC də ayrıca bir hədd barədə danışmır.",
        ),
    ),
    Question(
        "Bağı şaxtadan qorumaq bir gecəyə 100 manatdır. Şaxta olmasa, bu pul batır; şaxtalı gecəni "
        "ötürsəniz, qorumaqla müqayisədə 900 manat artıq itirirsiniz. Sinoptikin ehtimalları "
        "kalibrasiyalıdır. Hansı ehtimaldan başlayaraq bağı qorumaq sərf edir?",
        Option("0.9", "Qiymətlər çarpaz düşüb. Ötürmək bahadırsa, hədd aşağı olmalıdır."),
        Option("0.1", "100 / (100 + 900) = 0.1. Kiçik şübhə də tədbir üçün bəsdir.", right=True),
        Option(
            "0.5", "Bu hədd iki səhv eyni qiymətə olanda düzdür. Burada biri doqquz qat bahadır."
        ),
    ),
    Question(
        "Modelin verdiyi bütün ehtimalları ikiyə böldünüz. Nə dəyişdi?",
        Option("ROC əyrisi və onun altındakı sahə", "Sıra pozulmayıb, əyri də yerində qalır."),
        Option(
            "PR əyrisi və onun sahəsi (AP)",
            "Eyni matrislər alınır, sadəcə iki dəfə kiçik hədlərdə.",
        ),
        Option(
            "Heç nə, çünki sıra eynidir", "Sıra eynidir, amma 0.8 deyilən hala indi 0.4 deyilir."
        ),
        Option(
            "Kalibrasiya əyrisi",
            "Qruplardakı xəstələr həmin xəstələrdir, deyilən ehtimal isə yarıya düşüb. Köhnə hədd "
            "də artıq başqa qərarlar verəcək.",
            right=True,
        ),
    ),
    Question(
        "Tələbə test dəstində yüz hədd yoxlayıb, F1 balı ən yüksək olanı seçib və elə həmin balı "
        "hesabata yazıb. Yeni məlumatda nə gözləmək olar?",
        Option(
            "Eyni nəticə: model test dəstində öyrənməyib",
            "Əmsallar öyrənməyib, amma hədd öyrənib. Hədd də qərar qaydasının bir hissəsidir.",
        ),
        Option(
            "Çox güman, daha aşağı nəticə",
            "Yüz nəticənin ən yaxşısında bəxtin də payı var, bəxt isə yeni sətirlərə keçmir.",
            right=True,
        ),
        Option(
            "Daha yüksək nəticə: ən yaxşı hədd tapılıb",
            "O, yalnız bu sətirlər üçün ən yaxşıdır. Belə seçim nəticəni şişirdir, kiçiltmir.",
        ),
    ),
)
