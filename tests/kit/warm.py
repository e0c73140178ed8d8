"""The `gamenight` command, forked from a process that has already imported it.

Imports are nine tenths of a start. All that follows them is as for a user: a process of its own,
which reads its arguments and environment, and can be signalled and killed.

A command that forgot an import would still work here, so some test must run each of them cold.
"""

import atexit
import multiprocessing
import os
import runpy
import subprocess
import sys
import threading
from multiprocessing.connection import Connection, wait

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload([__name__, "tests.kit.preloaded"])
# Starting a process asks after all the others, and two threads that ask at once lose a status.
_asking = threading.Lock()


class WarmProcess:
    """As much of a `Popen` as the tests use. It leads a session of its own."""

    def __init__(self, arguments, *, env, cwd, stdout, stderr):
        # A `Connection` is how multiprocessing hands over an open file.
        out, err = (Connection(os.dup(file.fileno())) for file in (stdout, stderr))
        self._process = _forks.Process(
            target=_become_the_command, args=(arguments, env, cwd, out, err), daemon=True
        )
        with out, err, _asking:
            self._process.start()
        self.args, self.pid = arguments, self._process.pid
        self.terminate, self.kill = self._process.terminate, self._process.kill

    @property
    def returncode(self):
        with _asking:
            return self._process.exitcode

    def wait(self, timeout=None):
        if self.returncode is None and not wait([self._process.sentinel], timeout):
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode


def _become_the_command(arguments, env, cwd, out, err):
    os.setsid()
    os.chdir(cwd)
    os.dup2(out.fileno(), sys.stdout.fileno())
    os.dup2(err.fileno(), sys.stderr.fileno())
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = arguments
    try:
        runpy.run_module("app", run_name="__main__")
    finally:
        # multiprocessing would skip them, and one of them writes the end of the log.
        atexit._run_exitfuncs()
