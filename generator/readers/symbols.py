"""Characters whose meaning lies in their font."""

# Adobe's Symbol encoding, in rows by their first code.
_SYMBOL_ROWS = {
    0x20: " !∀#∃%&∋()*+,-./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼",
    0xA1: "ϒ′≤/∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑",
    0xF1: "⟩∫",
}
_FONTS = {
    "symbol": {code: sign for first, row in _SYMBOL_ROWS.items() for code, sign in enumerate(row, first)},
    # Word's bullets and ticks, and the arrows that it makes of "-->" and the like.
    "wingdings": dict(
        zip(b"lnoqv\x9f\xa7\xa8\xd8\xdf\xe0\xe7\xe8\xf3\xfb\xfc\xfd\xfe", "●■□□•••☐➢←→⇐⇒⇔✗✓☒☑", strict=True)
    ),
}
# Word also stores a symbol font's characters at this offset, in the private use area.
_PRIVATE = 0xF000
_TABLES = {font: signs | {_PRIVATE + code: sign for code, sign in signs.items()} for font, signs in _FONTS.items()}


def in_font(text: str, font: str) -> str:
    """What the text shows: "m" in the font Symbol is "µ"."""
    table = _TABLES.get(font.lower())
    return text.translate(table) if table else text
