"""The Symbol font's letters, and raised text."""

_CODES = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
_CODES += "@\xa2\xa3\xa5\xab\xac\xad\xae\xaf\xb2\xb3\xb4\xb7\xb8\xb9\xba\xbb"
_MEANT = "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖαβχδεφγηιϕκλµνοπθρστυϖωξψζ≅′≤∞↔←↑→↓″≥×•÷≠≡≈"
SYMBOL = {0xF000 + code: chr(code) for code in range(32, 256)} | {
    ord(code) + shift: meant for code, meant in zip(_CODES, _MEANT, strict=True) for shift in (0, 0xF000)
}
RAISED = str.maketrans("0123456789+-−–()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾ⁿ")
