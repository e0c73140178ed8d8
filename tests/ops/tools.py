"""What an operator sees of a server: its log, its metrics and its tables."""

import json
import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import NullPool, create_engine, text

from app.storage.engines import parse_url
from tests.kit.server import Caller


def log_lines(server):
    whole, _, _ = server.log.rpartition("\n")
    return [json.loads(line) for line in whole.splitlines()]


def metric(server, name, **labels):
    """Asked on a new connection, which any worker may take."""
    with Caller(server.url) as scraper:
        families = text_string_to_metric_families(scraper.get("/metrics").text)
    samples = [sample for family in families for sample in family.samples if sample.name == name]
    return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())


@contextmanager
def tables(database_url):
    """Gives a function that runs SQL and returns the first column."""
    with create_engine(parse_url(database_url), poolclass=NullPool).begin() as connection:

        def sql(statement, *rows, **values):
            result = connection.execute(text(statement), list(rows) or values)
            return list(result.scalars()) if result.returns_rows else None

        yield sql


def only_line(finished):
    """What a command said as it failed."""
    assert (finished.returncode, finished.stdout) == (1, ""), finished
    (line,) = finished.stderr.splitlines()
    assert line.startswith("gamenight: ")
    return line


def peak_mb(server):
    status = Path(f"/proc/{server.process.pid}/status")
    if not status.exists():
        pytest.skip("memory is read from Linux's /proc")
    return max(map(int, re.findall(r"Vm(?:HWM|RSS):\s*(\d+)", status.read_text()))) / 1024
