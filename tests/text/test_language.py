import pytest

from karaka.text.language import is_foreign


@pytest.mark.parametrize(
    "text",
    [
        "Los bomberos apagaron el incendio esta mañana",
        "RT @ana: La police a fermé le pont https://example.org/the #news",
        "Der Zug hatte wieder zwanzig Minuten Verspätung",
        "Il treno è arrivato di nuovo in ritardo",
        "Поезд снова опоздал",
        "电车今天又晚点了",
        "ट्रेन आज फिर देर से आई",
    ],
)
def test_clearly_foreign(text):
    assert is_foreign(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Dogs bark.",
        "lol ok",
        "gracias amigo",
        "@ana @bo #viernes #fiesta https://example.org/hola-que-tal",
        "😀😀😀 ¯\\_(ツ)_/¯",
        "José María Fernández visited São Paulo on Tuesday",
        "STORM CLOSES ALL ROADS IN NORTH WALES",
        "The sign said 欢迎 and we went in",
        "a\ud800 b c d\0 e",
    ],
)
def test_english_or_in_doubt(text):
    assert not is_foreign(text)
