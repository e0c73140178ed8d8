"""Extracts the file from a request body, and refuses files that are not text."""

from email.message import Message as EmailMessage
from pathlib import PureWindowsPath
from typing import NamedTuple

from app.engine import Invalid, Message, Plural, Series, Text

_SAVE_AS = Text(
    "Save a spreadsheet as CSV (in Excel: File, Save As, CSV UTF-8), or a document as plain "
    "text (in Word: File, Save As, .txt), and send that"
)
# By the bytes that each kind of file starts with.
_NOT_TEXT: dict[bytes | tuple[bytes, ...], Message] = {
    b"PK\x03\x04": Series(". ", [Text("this is an .xlsx, .docx or other zipped file"), _SAVE_AS]),
    b"\xd0\xcf\x11\xe0": Series(". ", [Text("this is an .xls or .doc file"), _SAVE_AS]),
    b"{\\rtf": Text("this is rich text. Save it as .txt (in TextEdit: Format, Make Plain Text)"),
    b"%PDF-": Text("this is a PDF. Copy its text into a text editor, and send that file"),
    (b"<?xml", b"<html", b"<!DOCTYPE", b"<!doctype"): Series(
        ". ", [Text("this is a web page or XML"), _SAVE_AS]
    ),
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): Text(
        "this is a picture. Type the cards into a text file"
    ),
    b"\x1f\x8b": Text("this is a compressed file. Unpack it first"),
}
MAX_PARTS = 50
MAX_HEADER_SIZE = 2000


class Upload(NamedTuple):
    data: bytes
    name: str | None
    """The file name, without its folder and extension."""
    charset: str | None
    """From the file's Content-Type header."""


def extract_upload(body: bytes, content_type: str) -> Upload:
    headers = _parse_headers(f"Content-Type: {content_type}")
    boundary = headers.get_boundary() if headers.get_content_maintype() == "multipart" else None
    if boundary and (delimiter := f"--{boundary}".encode(errors="replace")) in body:
        headers, body = _file_in_form(body, delimiter)
    start = body.removeprefix(b"\xef\xbb\xbf").lstrip()
    for signature, advice in _NOT_TEXT.items():
        if start.startswith(signature):
            raise Invalid("body", advice)
    return Upload(
        body,
        PureWindowsPath(headers.get_filename() or "").stem or None,
        headers.get_content_charset(),
    )


def _file_in_form(form: bytes, delimiter: bytes) -> tuple[EmailMessage, bytes]:
    """A form's one file, or without one its longest field, such as a text area."""
    parts = []
    for part in (b"\r\n" + form).split(b"\r\n" + delimiter, MAX_PARTS)[1:]:
        head, _, content = part.partition(b"\r\n\r\n")
        if content:
            parts.append((_parse_headers(head.decode(errors="replace")), content))
    files = [part for part in parts if part[0].get_filename()]
    if len(files) > 1 or not parts:
        problem = Plural(
            "a form must hold one file with cards, and this has {count}",
            "a form must hold one file with cards, and this has {count}",
            len(files),
        )
        raise Invalid("body", problem)
    return max(files or parts, key=lambda part: len(part[1]))


def _parse_headers(text: str) -> EmailMessage:
    headers = EmailMessage()
    for line in text[:MAX_HEADER_SIZE].split("\r\n"):
        name, _, value = line.partition(":")
        if name.lower() in ("content-type", "content-disposition"):
            # `email` raises on malformed extended parameters (`filename*=`). Forms use none.
            headers[name] = ";".join(p for p in value.split(";") if "*" not in p.partition("=")[0])
    return headers
