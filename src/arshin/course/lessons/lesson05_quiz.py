"""Lesson 05's quiz."""

from arshin.course.quiz import Option, Question, Quiz

quiz = Quiz(
    Question(
        "Model şəkildəki meyvəni tanıyır: alma, heyva və ya nar. O, heyvaya «alma» dedi. Nar sinfi "
        "üçün bu hansı haldır?",
        Option("Yanlış müsbət (FP)", "Bu, alma sinfi üçün FP-dir. Model «nar» deməyib."),
        Option(
            "Doğru mənfi (TN)",
            "Meyvə nar deyil, model də «nar» demədi. Səhv o biri iki sinfin hesabına yazılır.",
            right=True,
        ),
        Option("Yanlış mənfi (FN)", "Bu, heyva sinfi üçün FN-dir. Gözdən qaçan nar yoxdur."),
    ),
    Question(
        "Hər xəbər beş mövzudan birinə aiddir. Hesabatda yazılıb: «Accuracy 91%-dir, üstəlik bütün "
        "mövzular üzrə mikro F1 də 91% çıxıb». İki ədəd niyə eynidir?",
        Option("Mövzular sayca bərabərdir", "Mövzular sayca fərqlənsə də, iki ədəd eyni çıxır."),
        Option(
            "Nadir mövzular da yaxşı tanınır",
            "Mikro ortada nadir mövzunun səsi azdır. Bunun üçün həmin mövzunun öz sətrinə baxın.",
        ),
        Option(
            "İkisi də düz cavabların payıdır",
            "Hər səhv bir FP və bir FN yaradır, ona görə mikro F1 elə accuracy-dir.",
            right=True,
        ),
    ),
    Question(
        "Çəkili F1 93%, makro F1 isə 55%-dir. Bu fərq nədən xəbər verir?",
        Option(
            "Kiçik siniflərdə F1 aşağıdır",
            "Kiçik siniflər çəkili ortada itir, makro ortada isə tam səs alır.",
            right=True,
        ),
        Option(
            "Ən böyük sinifdə F1 aşağıdır", "Onda çəkili orta aşağı düşərdi: səsin çoxu onundur."
        ),
        Option(
            "Precision recall-dan xeyli yüksəkdir",
            "İki orta eyni F1 ballarından alınır, onları yalnız siniflərin çəkisi ayırır.",
        ),
        Option(
            "Ortalardan biri səhv hesablanıb",
            "Siniflər balanssızdırsa, belə fərq tamamilə mümkündür.",
        ),
    ),
    Question(
        "Makro precision da, makro recall da 60%-dir. Makro F1 barədə nə demək olar?",
        Option(
            "Düz 60%-dir", "Bu, ortaların F1-idir. Dərsdəki misalda o, 55% idi, makro F1 isə 18.2%."
        ),
        Option("60%-dən az deyil", "Tərsinə: sinfin F1-i öz zəif tərəfinə yaxın olur."),
        Option("36%-dir", "Bu, iki ədədin hasilidir. F1 belə hesablanmır."),
        Option(
            "60%-dən çox deyil",
            "Hər sinifdə harmonik orta ədədi ortanı aşmır. Düz 60% yalnız hər sinfin precision-ı "
            "öz recall-una bərabər olanda alınır.",
            right=True,
        ),
    ),
    Question(
        "Müdir bota bir şərt qoyur: «Qaz mesajı başqa ustaya getməsin». Bu şərti hansı ədədlə "
        "yoxlayarsınız?",
        Option(
            "Qaz sinfinin precision-ı",
            "O, qaz ustasının boş yerə çağırılmasını ölçür, başqasına gedən qaz mesajını görmür.",
        ),
        Option(
            "Qaz sinfinin recall-u",
            "Şərt qaz sətrindəki FN-lər barədədir. Sual bir sinfə aiddirsə, ortaya ehtiyac yoxdur.",
            right=True,
        ),
        Option(
            "Bütün siniflər üzrə makro F1",
            "Qazdakı geriləməni su və liftdəki irəliləyiş örtə bilər.",
        ),
    ),
)
