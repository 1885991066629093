"""Python's errors, explained to a beginner."""

from traceback import walk_tb

from numpy.linalg import LinAlgError

from arshin.checks import ArshinError
from arshin.text import shortened

ENDLESS = (
    "Kodunuz bitmək bilmədi və dayandırıldı. Yəqin, sonsuz dövr var: `while` şərtindəki dəyişən "
    "dövrün içində dəyişirmi?"
)

# The first class that fits is used.
_CAUSES: dict[type[BaseException], str] = {
    IndentationError: "Sətrin əvvəlindəki boşluqlar düz deyil. Bir blokun sətirləri eyni yerdən "
    "başlayır; `:` işarəsindən sonrakı blok dörd boşluq içəridə yazılır.",
    SyntaxError: "Python bu sətri oxuya bilmədi. Mötərizələrin və dırnaqların bağlandığını, `if`, "
    "`for` və `def` sətirlərinin `:` ilə bitdiyini yoxlayın.",
    NameError: "Python bu adı tanımır. Yazılışını yoxlayın; ad yuxarıda təyin olunubsa, "
    "əvvəlcə yuxarıdakı xanaları icra edin.",
    ZeroDivisionError: "Sıfra bölmə alındı. Məxrəc hansı halda sıfır olur?",
    IndexError: "Bu nömrədə element yoxdur. Nömrələr sıfırdan başlayır.",
    KeyError: "Bu adda açar və ya sütun yoxdur. Yazılışını yoxlayın.",
    AttributeError: "Nöqtədən sonrakı ad bu obyektdə yoxdur. Yazılışını və obyektin növünü "
    "yoxlayın.",
    RecursionError: "Funksiya dayanmadan özünü çağırır.",
    OverflowError: "Alınan ədəd həddindən artıq böyükdür.",
    ImportError: "Bu kitabxana və ya ad tapılmadı.",
    KeyboardInterrupt: "İcra dayandırıldı. Kod bitmək bilmirdisə, sonsuz dövr axtarın.",
    LinAlgError: "Tənliklər həll olunmadı: ya matris kvadrat deyil, ya da tənliklərdən biri o "
    "birilərini təkrarlayır.",
    TypeError: "Əməliyyat bu növ dəyərlə aparılmır, ya da arqumentlərin sayı düz deyil.",
    ValueError: "Dəyər bu əməliyyata yaramır. Massivlərlə işləyirsinizsə, onların formasını "
    "(`.shape`) və şərtlərin mötərizəsini yoxlayın.",
}


def cause_of(error: BaseException) -> str:
    """What went wrong, then Python's own words, which a learner can search for."""
    if isinstance(error, ArshinError):
        return str(error)
    cause = next((text for kind, text in _CAUSES.items() if isinstance(error, kind)), "")
    words = shortened(error.msg if isinstance(error, SyntaxError) else error, 200)
    return f"{cause} Python yazır: `{type(error).__name__}: {words.replace('`', '')}`.".strip()


def place_of(error: BaseException, namespace: dict[str, object]) -> str:
    """The line at fault, in the cell that ran in `namespace`."""
    frames = walk_tb(error.__traceback__)
    lines = (line for frame, line in frames if frame.f_globals is namespace)
    line = error.lineno if isinstance(error, SyntaxError) else next(lines, None)
    return f"Xəta, sətir {line}." if line else "Xəta."
