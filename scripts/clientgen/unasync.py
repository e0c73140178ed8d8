"""Turns the asynchronous client's code into the synchronous client's."""

import re

# Applied in this order, to code and comments alike.
REPLACEMENTS = {
    r"\b(async|await) ": "",
    r"\b__a(enter|exit|iter)__\b": r"__\1__",
    r"\ba(close|closing|iter_sse|read)\b": r"\1",
    r"\basync(_|(?=contextmanager))": "",
    r"\b_async\b": "_sync",
    r"\bAwaitable\[(\w+)\]": r"\1",
    # `aclosing` needs to know of a generator. Synchronous code does not.
    r"\bAsyncGenerator\b": "Iterator",
    r"\bAsync(?=[A-Z])": "",
}


def unasync(code: str) -> str:
    for pattern, replacement in REPLACEMENTS.items():
        code = re.sub(pattern, replacement, code)
    return code
