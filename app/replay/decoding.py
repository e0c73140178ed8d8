"""A file's text, a chunk at a time, however an editor or a shell has saved it."""

import codecs
import json
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO

CHUNK_BYTES = 2**20


def decoded_chunks(file: IO[bytes]) -> Iterator[str]:
    first = file.read(CHUNK_BYTES)
    decoder: codecs.IncrementalDecoder = codecs.getincrementaldecoder(json.detect_encoding(first))()
    for data in chain([first], iter(partial(file.read, CHUNK_BYTES), b""), [b""]):
        held, _ = decoder.getstate()
        try:
            text = decoder.decode(data, final=not data)
        except UnicodeDecodeError:
            # Windows' "ANSI". If that is the wrong guess, a digest will not fit.
            decoder = codecs.getincrementaldecoder("cp1252")("replace")
            text = decoder.decode(held + data)
        # Some tools add a byte-order mark to a file that has one already.
        yield text.lstrip("\ufeff") if data is first else text
