"""The file is found in a form, whichever program wrote the form."""

import pytest

from app.decks.reading.uploads import MAX_HEADER_SIZE, MAX_PARTS, extract_upload
from app.engine import Invalid

FILE = b"rhythm\r\n--bus\r\nisland\r\n"
FORM = "multipart/form-data; boundary=b"
END = b"--b--\r\n"


def part(parameters, data=FILE):
    return f"--b\r\nContent-Disposition: form-data; {parameters}\r\n\r\n".encode() + data + b"\r\n"


UPLOAD = part('name="file"; filename="words.csv"')
FIELD = part('name="go"', b"Upload")


@pytest.mark.parametrize(
    ("parameters", "name"),
    [
        ('name="file"; filename="Année 4.csv"', "Année 4"),
        ('name="file"; filename="Week 3; 5* words.csv"', "Week 3; 5* words"),
        (r'name="file"; filename="C:\Users\Ada\words.csv"', "words"),
        ("name=file; filename=words.csv; filename*=utf-8''words.csv", "words"),
        ('name="text_area"', None),
    ],
)
def test_a_file_is_named_without_its_folder_and_extension(parameters, name):
    assert extract_upload(FIELD + part(parameters) + END, FORM) == (FILE, name, None)


@pytest.mark.parametrize(
    "form",
    [
        b"A preamble\r\n" + UPLOAD + END + b"An epilogue",
        UPLOAD + part('name="unused"; filename=""', b"") + END,
        UPLOAD + FIELD * (MAX_PARTS - 1) + UPLOAD + END,
        FIELD * (MAX_PARTS - 1) + UPLOAD + END,
        UPLOAD,
    ],
    ids=["preamble", "empty file input", "parts past the limit", "last part", "never closed"],
)
def test_the_rest_of_a_form_is_ignored(form):
    assert extract_upload(form, FORM) == (FILE, "words", None)


def test_the_charset_is_that_of_the_file():
    label = "text/csv; charset=CP1251"
    form = part(f'name="file"; filename="words.csv"\r\nContent-Type: {label}') + END
    assert (
        extract_upload(form, 'Multipart/Form-Data; charset=utf-8; boundary="b"').charset == "cp1251"
    )
    assert extract_upload(FILE, label).charset == "cp1251"


def test_a_file_that_is_only_labelled_as_a_form_is_taken_whole():
    assert extract_upload(b"rhythm\nisland", FORM).data == b"rhythm\nisland"


@pytest.mark.parametrize(
    ("form", "files"),
    [
        (UPLOAD * 2 + END, 2),
        (END, 0),
        ((UPLOAD + END).replace(b"\r\n", b"\n"), 0),
        (part(f'name="file"; filename="{"w" * MAX_HEADER_SIZE}"') + END, 0),
    ],
    ids=["two files", "empty", "wrong line ends", "long header"],
)
def test_a_form_without_one_readable_file_is_refused(form, files):
    with pytest.raises(Invalid, match=f"one file with cards, and this has {files}"):
        extract_upload(form, FORM)
