"""Validates a file's records as cards, and reports what was skipped or guessed."""

import re
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from app.decks.reading.encodings import decode
from app.decks.reading.quoting import quote, quote_lines
from app.decks.reading.records import Record, read_records
from app.decks.reading.rows import MAX_CELL_LENGTH
from app.decks.reading.schema import CardSchema
from app.decks.reading.uploads import extract_upload
from app.engine import Card, Invalid, Model, count, fold

MIN_CARDS = 6
MAX_CARDS = 5000

_GARBLED = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffd]")
_FORMULA_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:REF|VALUE|NUM|NULL|DIV/0|SPILL)!)")


class SkippedLine(Model):
    line: int
    """From 1. In JSON, the card's place in the list."""
    reason: str


class Report(Model):
    skipped: list[SkippedLine]
    notes: list[str]
    """What had to be guessed about the file, in words to show to whoever sent it."""


@dataclass(frozen=True, slots=True)
class Reading:
    cards: list[Card]
    report: Report
    file_name: str | None


def read_cards(
    card_type: type[Card],
    body: bytes,
    content_type: str = "",
    encoding: str | None = None,
    max_json_depth: int = 16,
) -> Reading:
    upload = extract_upload(body, content_type)
    text, guessed = decode(upload.data, encoding, upload.charset)
    schema = CardSchema.of(card_type)
    records, notes = read_records(text, schema, max_json_depth)
    if guessed:
        advice = "If letters look wrong, save it as UTF-8 and send it again."
        notes.insert(0, f"The file is read as {guessed}. {advice}")

    cards: list[Card] = []
    skipped, outliers, first_seen = [], [], dict[str, int]()
    for record in records:
        card = _to_card(card_type, record)
        if isinstance(card, str):
            skipped.append(SkippedLine(line=record.line, reason=card))
        elif (face := fold(card.face)) in first_seen:
            skipped.append(
                SkippedLine(line=record.line, reason=f"it repeats line {first_seen[face]}")
            )
        else:
            first_seen[face] = record.line
            cards.append(card)
            if record.is_outlier:
                outliers.append((record.line, card.face))
        if len(cards) > MAX_CARDS:
            raise Invalid("cards", f"a deck holds at most {MAX_CARDS:,} cards; split this one")
    if len(cards) < MIN_CARDS:
        raise Invalid(
            "cards",
            _too_few(cards, records, schema),
            *((f"line {each.line}", each.reason) for each in skipped[:5]),
        )
    if outliers:
        notes.append(f"Kept as cards, but check that they are meant: {quote_lines(outliers)}.")
    return Reading(cards, Report(skipped=skipped, notes=notes), upload.name)


def _too_few(cards: list[Card], records: list[Record], schema: CardSchema) -> str:
    message = f"a deck needs at least {MIN_CARDS}, and this has {count(len(cards), 'usable card')}"
    if cards:
        message += ": " + ", ".join(quote(card.face) for card in cards)
    elif len(records) == 1 and isinstance(face := records[0].fields.get(schema.face), str):
        message += f" in {quote(face)}"
    if len({record.line for record in records}) == 1:
        message += ". Put one card on each line. With curl, send a file as --data-binary @FILE"
    return message


def _to_card(card_type: type[Card], record: Record) -> Card | str:
    """The card, or why there is none."""
    if record.skip_reason:
        return record.skip_reason
    for text in _strings_in(record.fields):
        if len(text) > MAX_CELL_LENGTH:
            return "it is far too long for a card"
        if _GARBLED.search(text):
            return "it holds a control character, or one that was lost when the file was saved"
        if _FORMULA_ERROR.fullmatch(text):
            return f"it holds the spreadsheet error {text}"
    try:
        return card_type.model_validate(record.fields)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        known = {"missing": "it is missing", "extra_forbidden": "there is no such field"}
        message = known.get(error["type"]) or error["msg"].removeprefix("Value error, ")
        return f"{'.'.join(map(str, error['loc']))[:100] or 'card'}: {message}"


def _strings_in(fields: dict[str, Any]) -> list[str]:
    items = (item for v in fields.values() for item in (v if isinstance(v, list) else [v]))
    return [*fields, *(item for item in items if isinstance(item, str))]
