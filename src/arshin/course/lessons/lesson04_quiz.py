"""Lesson 04's quiz."""

from arshin.course.quiz import Option, Question, Quiz

quiz = Quiz(
    Question(
        "Eyni model, eyni sətirlər. Həddi 0.5-dən 0.2-yə endirdiniz. Hansını əminliklə demək olar?",
        Option(
            "Precision artmayacaq",
            "Adətən azalır, amma həmişə yox: qarpız cədvəlində 1/2-dən sonra 2/3 gəlmişdi.",
        ),
        Option("ROC AUC dəyişəcək", "AUC bütün hədləri birlikdə ölçür, seçdiyinizdən asılı deyil."),
        Option(
            "Recall azalmayacaq",
            "Tapılmış hallar tapılmış qalır, üstünə yeniləri gələ bilər. Məxrəc isə dəyişmir.",
            right=True,
        ),
        Option("FP sayı azalacaq", "Hədd enəndə müsbət proqnozlar çoxalır: FP azala bilməz."),
    ),
    Question(
        "Fırıldaq detektorunun ROC AUC göstəricisi 0.95-dir. Ödənişlərin mində biri fırıldaqdır. "
        "Buradakı 0.95 nə deməkdir?",
        Option(
            "Yüz cütdən 95-i düz sıralanır",
            "Cütdə bir fırıldaq, bir də adi ödəniş var. Fırıldağın balı böyükdürsə, sıra düzdür. "
            "AUC bundan artıq heç nə vəd etmir.",
            right=True,
        ),
        Option(
            "Yüz siqnaldan 95-i düz çıxır",
            "Bu, precision olardı, o isə çox aşağı ola bilər: adi ödənişlərin cəmi 1%-nə siqnal "
            "verilsə, hər fırıldağa təxminən on boş siqnal düşər.",
        ),
        Option(
            "Yüz fırıldaqdan 95-i tutulur",
            "Bu, recall olardı. Recall həddən asılıdır, AUC isə hədd seçmədən hesablanır.",
        ),
    ),
    Question(
        "Bağbana şaxtasız gecədə boş yerə tədbir görmək 100 manat, şaxtalı gecədə tədbirsiz qalmaq "
        "isə 900 manat ziyan vurur. Sinoptikin ehtimallarına inanmaq olar. Şaxta ehtimalı neçədən "
        "başlayaraq tədbir görmək sərf edir?",
        Option("0.9", "Qiymətlər çarpaz düşüb. FN bahadırsa, hədd aşağı olmalıdır."),
        Option("0.1", "100 / (100 + 900) = 0.1. Kiçik şübhə də tədbir üçün bəsdir.", right=True),
        Option(
            "0.5", "Bu hədd iki səhv eyni qiymətə olanda düzdür. Burada biri doqquz qat bahadır."
        ),
    ),
    Question(
        "Modelin verdiyi bütün ehtimalları ikiyə böldünüz. Nə dəyişdi?",
        Option("ROC əyrisi və AUC", "Sıra pozulmayıb, əyri də yerində qalır."),
        Option(
            "PR əyrisi və AP",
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
        "hesabata yazıb. Yeni məlumatda, çox güman, nə alacaq?",
        Option(
            "Eyni nəticə: model test dəstində öyrənməyib",
            "Əmsallar test dəstindən asılı deyil, hədd isə asılıdır. O da qaydanın bir hissəsidir.",
        ),
        Option(
            "Daha aşağı nəticə: hədd testə uyğunlaşıb",
            "Yüz nəticənin ən yaxşısında bəxtin də payı var, bəxt isə yeni sətirlərə keçmir.",
            right=True,
        ),
        Option(
            "Daha yüksək nəticə: ən yaxşı hədd tapılıb",
            "O, yalnız bu sətirlər üçün ən yaxşıdır. Belə seçim nəticəni şişirdir, kiçiltmir.",
        ),
    ),
)
