"""Turns the asynchronous client's code into the synchronous client's."""

import re

# Applied in this order, to code and comments alike.
REPLACEMENTS = {
    r"\b(async|await) ": "",
    r"\b__a(enter|exit|iter)__\b": r"__\1__",
    r"\ba(close|closing|connect_sse|iter_sse|read)\b": r"\1",
    r"\basync(_|(?=contextmanager))": "",
    r"\b_async\b": "_sync",
    r"\bAwaitable\[(\w+)\]": r"\1",
    r"\bAsyncGenerator\[(.+), None\]": r"Generator[\1, None, None]",
    # A public method is a generator only for `aclosing`, which synchronous code does not need.
    r"\bAsyncGenerator\[": "Iterator[",
    # The formatter drops whichever import is unused.
    r"\bAsyncGenerator\b": "Generator, Iterator",
    r"\bAsync(?=[A-Z])": "",
}


def unasync(code: str) -> str:
    for pattern, replacement in REPLACEMENTS.items():
        code = re.sub(pattern, replacement, code)
    return code
