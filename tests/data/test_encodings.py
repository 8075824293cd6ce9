import numpy as np
import pytest

from kmeans_viz.data.load import load, open_source
from kmeans_viz.data.options import ENCODINGS, Options
from kmeans_viz.engine.errors import InputError
from tests.data.reading import exported, noted, read
from tests.data.test_delimited import lines, measurements

HEADERS = {
    "western": ["pièce", "Größe", "Température", "coût"],
    "central-european": ["díl", "délka", "výška", "počet"],
    "cyrillic": ["деталь", "длина", "сила", "число"],
    "greek": ["όνομα", "Θερμοκρασία", "Πίεση", "Ύψος"],
    "turkish": ["parça", "genişlik", "ağırlık", "sayı"],
    "baltic": ["detalė", "aukštis", "jėga", "skaičius"],
    "hebrew": ["חלק", "אורך", "כוח", "מספר"],
    "arabic": ["قطعة", "الطول", "القوة", "العدد"],
    "thai": ["ชิ้นส่วน", "ความยาว", "แรง", "จำนวน"],
    "vietnamese": ["tên", "dài", "đô", "cân"],
    "japanese": ["部品", "長さ", "荷重", "コスト"],
    "simplified-chinese": ["名称", "长度", "重量", "温度"],
    "traditional-chinese": ["名稱", "長度", "重量", "溫度"],
    "korean": ["이름", "길이", "무게", "온도"],
}


def saved(names, encoding):
    return "\r\n".join([";".join(names), *lines(measurements(30), ";", ",")[1:]]).encode(encoding)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["pièce", "Größe", "Température", "coût €"]),
        ("cp1252", ["part", "T (°C)", "d (µm)", "mass"]),
        ("cp1252", ["part", "Länge", "mass", "cost"]),
        ("cp1252", ["part", "Ø mm", "N/mm²", "kg/m³"]),
        ("cp1250", ["część", "Długość", "Ciężar", "Siła"]),
        ("cp1253", ["όνομα", "Θερμοκρασία", "Πίεση", "Ύψος"]),
        ("gbk", ["名称", "长度", "重量", "温度"]),
        ("cp949", ["이름", "길이", "무게", "온도"]),
        ("utf-16-le", ["деталь", "длина", "сила", "число"]),
        ("utf-16-le", ["część", "użytkownik", "Siła", "x"]),
        ("utf-16-be", ["ประเภท", "ปริมาตร", "แรง", "x"]),
        ("cp1256", HEADERS["arabic"]),
        ("cp874", HEADERS["thai"]),
        ("cp1251", ["деталь", "длина", "сила", "число"]),
        ("cp932", ["部品", "長さ", "荷重", "コスト"]),
        ("utf-8", ["part", "µm", "℃", "力"]),
    ],
)
def test_headers_keep_their_letters(encoding, names):
    assert read(saved(names, encoding)).columns == names[1:]


def test_utf_8_is_read_however_odd_its_words():
    data = read("id;é\r\n" + "".join(f"é;{n},5\r\n" for n in range(40)))
    assert (data.columns, exported(data)[1][0]) == (["é"], "é")


@pytest.mark.parametrize("page", ENCODINGS)
def test_a_code_page_gives_the_clean_numbers_and_its_names_are_right_or_on_offer(page):
    names = HEADERS[page]
    source = open_source(saved(names, ENCODINGS[page]))
    guessed = source.dataset(Options(scale="none"))
    np.testing.assert_array_equal(guessed.points, measurements(30))
    assert guessed.columns == names[1:] or noted(guessed, "--encoding", page)
    assert page in source.choices().encoding.offered

    told = source.dataset(Options(encoding=page))
    assert exported(told)[0] == [*names, "cluster"]
    assert not noted(told, "code page")
    assert source.choices(Options(encoding=page)).encoding.chosen == page


def test_the_note_shows_the_other_reading():
    assert noted(read(saved(HEADERS["turkish"], "cp1254")), "as western", "turkish (genişlik)")


@pytest.mark.parametrize("rows", [3, 2000])
@pytest.mark.parametrize("cell", ["£{}", "{} €", "{}°C", "{} µm", "–{}", "1\u00a0{}", "1’{}"])
def test_a_guess_never_costs_a_number(cell, rows):
    values = np.random.default_rng(0).integers(100, 999, (rows, 2))
    text = "x;y\n" + "".join(";".join(map(cell.format, row)) + "\n" for row in values)
    data = read(text.encode("cp1252"), missing="none")
    assert data.columns == ["x", "y"]
    assert exported(data) == exported(read(text, missing="none"))


@pytest.mark.parametrize("encoding", ["cp850", "mac-roman", "latin-1", "ISO-8859-15"])
def test_any_encoding_of_python_can_be_named(encoding):
    names = HEADERS["western"]
    assert read(saved(names, encoding), encoding=encoding).columns == names[1:]


def test_unicode_is_never_in_doubt():
    source = open_source(saved(HEADERS["turkish"], "utf-8"))
    assert source.choices().encoding is None
    for options in (Options(), Options(encoding="western")):
        assert source.dataset(options).columns == HEADERS["turkish"][1:]
        assert not noted(source.dataset(options), "code page")


def test_both_the_code_page_and_the_comma_can_be_chosen():
    source = open_source("ağaç 15,16\nçam 3,5\n".encode("cp1254"))
    with pytest.raises(InputError, match="two readings"):
        source.dataset()
    data = source.dataset(Options(encoding="turkish", decimal="comma"))
    assert exported(data)[1] == ["ağaç", "15.16", "0"]


@pytest.mark.parametrize(
    ("thing", "encoding", "message"),
    [
        (b"x\n1\n2\n", "klingon", "Unknown encoding.*turkish"),
        (b"x\n1\n2\n", "hex", "Unknown encoding"),
        (b"x\n1\n2\n", 1252, "Unknown encoding"),
        (b"\xe9\n1\n2\n", "utf-8", "not in the encoding 'utf-8'"),
        ([1, 2], "western", "needs a text table"),
    ],
    ids=["unknown", "no text", "no name", "wrong", "no file"],
)
def test_a_wrong_encoding_gets_a_message(thing, encoding, message):
    with pytest.raises(InputError, match=message):
        load(thing, encoding=encoding)
