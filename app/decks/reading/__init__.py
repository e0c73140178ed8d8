"""Reads a deck from an uploaded file. Pure, and too slow to run on the event loop.

`reader.read_cards` runs the steps in order:

1. `uploads` takes the file out of the request body, and `encodings` decodes it.
2. `layout` has a text file cut into `rows` by `splitting`, and maps its columns to fields.
3. `records` turns those rows, or JSON, into field values.
4. `reader` validates each record as a card, and reports what was skipped or guessed.
"""

from app.decks.reading.reader import MAX_CARDS, MIN_CARDS, Reading, Report, SkippedLine, read_cards

__all__ = ["MAX_CARDS", "MIN_CARDS", "Reading", "Report", "SkippedLine", "read_cards"]
