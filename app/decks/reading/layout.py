"""Works out which column of a file holds which field of a card."""

from dataclasses import dataclass, field
from itertools import islice

from app.decks.reading import anki, labels, lists, rows
from app.decks.reading.headers import MAX_COLUMNS, Header, find_header
from app.decks.reading.quoting import quote
from app.decks.reading.rows import Row
from app.decks.reading.schema import CardSchema
from app.decks.reading.splitting import split
from app.engine import Invalid, Listing, Message, Sentences, Text

SAMPLE_LINES = 200
SAMPLE_CHARACTERS = 50_000


@dataclass
class Layout:
    rows: list[Row]
    separator: str | None
    columns: list[str | None]
    """The card field in each column, or None for a column that is left out."""
    header: Row | None = None
    notes: list[Message] = field(default_factory=list)


def detect_layout(text: str, schema: CardSchema) -> Layout:
    text, declared = rows.normalise(text)
    if (table := anki.to_tsv(text)) is not None:
        text, declared = table, "\t"
    separators = [declared] if declared else rows.SEPARATORS
    if (header := find_header(text[:SAMPLE_CHARACTERS], separators, schema)) is None:
        return _without_header(text, declared, schema)
    line, names = header.row.line, header.row.filled
    if header.is_list_per_column and header.fields <= {schema.face}:
        layout = _list_per_column(text, header, schema)
    elif len(names) > 1:
        layout = _under_header(text, header, schema)
    else:
        layout = _without_header("\n" * line + text.split("\n", line)[-1], declared, schema)
        layout.header = header.row
    if note := _header_note(header, schema):
        layout.notes.insert(0, note)
    return layout


def _header_note(header: Header, schema: CardSchema) -> Message | None:
    """Says which line was taken for the header, unless that is obvious."""
    line, names = header.row.line, header.row.filled
    if header.rows_above and len(names) == 1:
        label = quote(names[0])
        return Text(
            "Line {line} is the header ({label}). All above it is left out.", line=line, label=label
        )
    if header.rows_above:
        return Text("Line {line} is the header. All above it is left out.", line=line)
    if len(header.fields) == 1 and schema.face not in map(str.lower, names):
        return Text("Line {line} is the header, and not a card.", line=line)
    return None


def _list_per_column(text: str, header: Header, schema: CardSchema) -> Layout:
    body = [row for row in split(text, header.separator) if row.line > header.row.line]
    named = [at for at, name in enumerate(header.row.cells[:MAX_COLUMNS]) if name.strip()]
    cells = [
        (line, text)
        for line, row in body
        for at in named
        if at < len(row) and (text := row[at].strip())
    ]
    first, second, *_ = map(quote, header.row.filled)
    note = Text(
        "Each column ({first}, {second}…) is read as a list of {field}s, for one deck.",
        first=first,
        second=second,
        field=schema.face,
    )
    notes: list[Message] = [note]
    if len(cells) < sum(len(row.filled) for row in body):
        notes.append(Text("Columns with no name are left out."))
    cards = [Row(line, [cell]) for line, cell in cells[: rows.MAX_LINES]]
    return Layout(cards, None, [schema.face], header.row, notes)


def _under_header(text: str, header: Header, schema: CardSchema) -> Layout:
    body = [row for row in split(text, header.separator) if row.line > header.row.line]
    layout = Layout(body, header.separator, header.columns, header.row)
    columns, names = layout.columns, [cell.strip()[:40] for cell in header.row.cells]
    for at, name in enumerate(columns):
        # `Difficulty` may hold a scale from 1 to 5. That is not a boolean, so it is left out.
        loosely_named = name in schema.booleans and name not in names[at].lower()
        if loosely_named and any(labels.parse_boolean(cell) is None for cell in _column(body, at)):
            columns[at] = None
    for name in schema.fields:
        indexes = [at for at, each in enumerate(columns) if each == name]
        if len(indexes) > 1 and name not in schema.lists:
            exact = [at for at in indexes if names[at].lower() == name]
            for at in set(indexes) - {(exact or indexes)[0]}:
                columns[at] = None
    unknown = [at for at, name in enumerate(columns) if not name and _column(body, at)]
    unknown = [at for at in unknown if not (names[at] and labels.is_numbering(names[at]))]
    if header.is_form_export:
        unknown = [at for at in unknown if not labels.is_form_metadata(names[at])]
    if (face := schema.face) not in columns:
        if not unknown:
            line = header.row.line
            problem = Text("the header on line {line} has no `{field}`", line=line, field=face)
            raise Invalid("body", problem)
        first = max(unknown, key=lambda at: labels.mentions(face, header.row.cells[at]))
        unknown.remove(first)
        columns[first] = face
        note = Text("The column “{label}” is read as the {field}.", label=names[first], field=face)
        layout.notes.append(note)
    layout.notes += (
        Text("Column {number} (“{label}”) is left out.", number=at + 1, label=names[at])
        for at in unknown
    )
    return layout


def _without_header(text: str, declared: str | None, schema: CardSchema) -> Layout:
    if (flattened := lists.flatten_numbered_columns(text)) is None:
        return _infer_from_cells(text, declared, schema)
    lines, items = flattened
    layout = _infer_from_cells("\n".join(items), None, schema)
    layout.rows = [Row(lines[row.line - 1], row.cells) for row in layout.rows]
    return layout


def _infer_from_cells(text: str, declared: str | None, schema: CardSchema) -> Layout:
    lines = list(filter(str.strip, text[:SAMPLE_CHARACTERS].split("\n")))[:SAMPLE_LINES]
    guess = rows.guess_prose_separator if schema.is_prose else rows.guess_word_separator
    separator = declared or guess(lines)
    body = list(split(text, separator))
    notes: list[Message] = []
    if len(body) <= 2 and not schema.is_prose:
        # Too few lines for a deck, unless it is a list with commas.
        cards = (Row(row.line, [cell]) for row in body for cell in row.filled)
        body = list(islice(cards, rows.MAX_LINES))
        face = schema.face
        note = Text("The file has so few lines that each cell is read as a {field}.", field=face)
        notes.append(note)
    seconds = [row.cells[1] for row in body if row.cells[1:]]
    if separator in (",", ";") and sum(cell.startswith(" ") for cell in seconds) * 2 < len(seconds):
        # This file's separators have no space after them, so those that do are punctuation.
        body = [
            Row(line, rows.rejoin(cells, separator, rows.continuations(cells)))
            for line, cells in body
        ]
    width = min(MAX_COLUMNS, max((len(row.cells) for row in body), default=1))
    filled = {at: cells for at in range(width) if (cells := _column(body, at))}
    if len(filled) > 1 and _mostly_markers(filled[min(filled)]):
        del filled[min(filled)]

    layout = Layout(body, separator, [None] * width, notes=notes)
    if schema.is_prose and filled:
        layout.columns[max(filled, key=lambda at: len("".join(filled[at])))] = schema.face
    elif filled:
        _assign_fields(layout, filled, schema)
    if len(filled) > 1:
        layout.notes.append(_columns_note(layout.columns, filled))
    return layout


def _columns_note(columns: list[str | None], filled: dict[int, list[str]]) -> Message:
    """Says how the columns of a file with no header were read."""
    samples = {at: quote(cells[0]) for at, cells in filled.items()}
    used = Listing(
        Text("column {number} ({cell}…) as the {field}", number=at + 1, cell=cell, field=name)
        for at, cell in samples.items()
        if at < len(columns) and (name := columns[at])
    )
    rest = Text("The rest is left out.") if sum(map(bool, columns)) < len(filled) else None
    read = Text("There is no header. The file is read with {columns}.", columns=used)
    return Sentences(read, rest)


def _assign_fields(layout: Layout, filled: dict[int, list[str]], schema: CardSchema) -> None:
    """Map columns to fields: in the card's order if the cells' types fit it, else by type."""
    first, *others = filled
    booleans = [
        at for at in others if all(labels.parse_boolean(cell) is not None for cell in filled[at])
    ]
    texts = [at for at in others if at not in booleans and not _mostly_markers(filled[at])]
    in_order = dict(enumerate(schema.fields, first))
    if all(in_order.get(at) in schema.booleans for at in booleans) and all(
        in_order.get(at) in schema.texts for at in texts
    ):
        chosen = {at: in_order[at] for at in (*texts, *booleans)}
    else:
        chosen = dict(zip(booleans, schema.booleans, strict=False))
        chosen |= dict(zip(texts, schema.texts[1:] + schema.lists * len(texts), strict=False))
    for at, name in {**chosen, first: schema.face}.items():
        layout.columns[at] = name
    # What is beyond the last field is more likely the rest of a sentence than another column.
    if texts and texts[-1] not in chosen and len(filled[texts[-1]]) * 2 < len(layout.rows):
        del layout.columns[max(chosen) + 1 :]
    lone_words = all(" " not in cell for at in texts for cell in filled[at])
    if len(texts) > 1 and lone_words and not schema.lists:
        face = schema.face
        problem = Text("put one {field} on each line, or name the columns in line 1", field=face)
        raise Invalid("body", problem)


def _column(body: list[Row], at: int) -> list[str]:
    return [cell for row in body if at < len(row.cells) and (cell := row.cells[at].strip())]


def _mostly_markers(cells: list[str]) -> bool:
    """Whether most cells are list numbers or bullets."""
    return sum(map(lists.is_marker, cells)) > 0.7 * len(cells)
