"""A wall clock that a test can set for the processes that it starts, and not for the machine."""

from pathlib import Path

import pytest


class WallClock:
    def __init__(self, folder):
        libraries = sorted(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"))
        if not libraries:
            pytest.skip("libfaketime is not installed")
        self._file = Path(folder) / "faketime"
        self.variables = {
            "LD_PRELOAD": str(libraries[0]),
            "FAKETIME_TIMESTAMP_FILE": str(self._file),
            "FAKETIME_NO_CACHE": "1",
            # Setting a machine's clock does not move its monotonic one.
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "FAKETIME_FORCE_MONOTONIC_FIX": "0",
        }
        self.set(0)

    def set(self, seconds_ahead):
        draft = self._file.with_suffix(".new")
        draft.write_text(f"{seconds_ahead:+}\n")
        draft.replace(self._file)
