"""What a release said, and whether a later version still says it."""

import csv
import io
import json

from tests.kit.server import ok


def reply(caller, path):
    """A reply in a form that can be kept, and that a new field, column or game only adds to."""
    response = caller.get(path)
    assert response.is_success, f"{path}: {response.status_code} {response.text}"
    kind = response.headers["content-type"]
    if kind.startswith("text/csv"):
        return {"type": kind, "body": list(csv.DictReader(io.StringIO(response.text)))}
    body = ok(response)
    if path.endswith("/stats"):
        body["items"] = {each["game"]: each for each in body["items"]}
    return {"type": kind, "body": body}


def differences(old, new, moving=("server_time",), at=""):
    """Where `new` departs from `old`. It may have more fields, and other values in `moving`."""
    if isinstance(old, dict) and isinstance(new, dict):
        found = [f"{at}/{name} is gone" for name in old if name not in new]
        parts = [(name, old[name], new[name]) for name in old if name in new and name not in moving]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        found, parts = [], zip(range(len(old)), old, new, strict=True)
    else:
        # As text, since to a typed client 1 is neither 1.0 nor true.
        was, now = json.dumps(old), json.dumps(new)
        return [] if was == now else [f"{at} was {was}, and is {now}"]
    for name, was, now in parts:
        found += differences(was, now, moving, f"{at}/{name}")
    return found
