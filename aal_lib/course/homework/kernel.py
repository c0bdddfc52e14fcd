"""A submission's code, in a Jupyter kernel of its own. The checks and the answers stay outside."""

import json
import os
import pickle
import subprocess
import sys
import tempfile
import time
from base64 import b64encode
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from aal_lib.course.homework import sandbox
from aal_lib.exercises.apart import ENDLESS, Reply, unpack

INSIDE = f"__import__('importlib').import_module('{__package__}.inside')"
IN_ALL = 12  # a submission has this many times the seconds of one cell


@dataclass(frozen=True)
class Limits:
    seconds: float  # for one cell, or one call of a function
    private: list[Path] | None  # what the sandbox must hide, or None if there is no sandbox


class Unmarkable(BaseException):
    """No fair mark can be given. Not an Exception, which a checker would blame on the student."""


class _Stopped(Exception):
    pass


class Kernel:
    """Runs the ``cells``, each with its number. ``troubles`` says what went wrong with any."""

    def __init__(self, cells: dict[int, str], limits: Limits) -> None:
        self.troubles: dict[int, str] = {}
        self._cells, self._limits, self._open = dict(cells), limits, ExitStack()
        self._deadline = time.monotonic() + 30 + IN_ALL * limits.seconds
        self._alive = False

    def close(self) -> None:
        self._alive = False
        self._open.close()

    def value(self, name: str) -> Any:
        reply = self._ask(f"value({name!r})", [])
        if "answer" not in reply:
            raise Unmarkable(f"the value of {name} could not be read")
        return unpack(reply["answer"])

    def call(self, name: str, arguments: list[Any]) -> Reply:
        """An argument that is a function stays here, and is called from there."""
        oracles = [place for place, argument in enumerate(arguments) if callable(argument)]
        plain = [None if callable(argument) else argument for argument in arguments]
        return self._ask(f"call({name!r}, {_pickled((plain, oracles))!r})", arguments)

    def _ask(self, request: str, arguments: list[Any]) -> Reply:
        while not self._alive:
            self._start()
        reply: Reply = {"mishap": "was cut short."}

        def answer(message: dict[str, Any]) -> None:
            label, refusal = None, ""
            try:
                said = json.loads(message["content"]["prompt"])
                if "reply" in said:
                    reply.clear()
                    reply.update(said["reply"])
                else:
                    label = arguments[said["oracle"]](*unpack(said["arguments"]))
            except BaseException as error:  # an overspent budget is no Exception
                refusal = str(error) or "the oracle refuses"
            self._client.input(_pickled((label, refusal)))

        try:
            self._execute(f"{INSIDE}.{request}", stdin_hook=answer, allow_stdin=True)
        except _Stopped as stop:
            self._alive = False  # a question to the oracle may still be on its way
            return {"mishap": f"{stop}.", ENDLESS: True}
        return reply

    def _start(self) -> None:
        """Run the cells in a new kernel. One that ends the kernel is left out of the next."""
        self.close()
        self._launch()
        for number, source in list(self._cells.items()):
            try:
                content = self._execute(source, allow_stdin=False)
            except _Stopped as stop:
                self.troubles[number] = str(stop)
                if not self._alive:
                    del self._cells[number]
                    return
            else:
                if content["status"] == "error":
                    self.troubles[number] = f"raised {content['ename']}: {content['evalue'][:200]}"

    def _launch(self) -> None:
        folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        home = Path(self._open.enter_context(folder))
        # With no folders to search, the kernel is that of this very Python.
        manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        manager.connection_file = str(home / "kernel.json")
        if os.name == "posix":  # no ports, so nothing to collide and no need of a network
            manager.transport, manager.ip = "ipc", str(home / "kernel")
        if (private := self._limits.private) is not None and (spec := manager.kernel_spec):
            spec.argv = [*sandbox.prefix(home, private), sys.executable, *spec.argv[1:]]
            spec.interrupt_mode = "message"  # a signal would end the sandbox
        quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
        manager.start_kernel(cwd=str(home), env=sandbox.environment(home), **quiet)
        self._open.callback(manager.shutdown_kernel, now=True)
        self._manager, self._client = manager, manager.client()
        self._client.start_channels(hb=False)
        self._open.callback(self._client.stop_channels)
        try:
            self._client.wait_for_ready(60)
            self._alive = True
            self._execute(f"{INSIDE}.prepare()", seconds=60)
        except (RuntimeError, _Stopped):
            raise Unmarkable("a Python kernel would not start") from None

    def _execute(self, code: str, seconds: float = 0, **options: Any) -> dict[str, Any]:
        if time.monotonic() > self._deadline:
            raise Unmarkable("its code took too long in all")
        try:
            reply = self._client.execute_interactive(
                code,
                timeout=seconds or self._limits.seconds,
                output_hook=lambda _output: None,
                stop_on_error=False,
                **options,
            )
            return dict(reply["content"])
        except TimeoutError:
            if not self._manager.is_alive():
                self._alive = False
                raise _Stopped("ended Python itself") from None
            self._alive = self._interrupted()
            raise _Stopped(f"did not finish in {self._limits.seconds:g} seconds") from None

    def _interrupted(self) -> bool:
        self._manager.interrupt_kernel()
        with suppress(TimeoutError, Empty):
            self._client.execute_interactive("", timeout=3, output_hook=lambda _output: None)
            return True
        return False


def _pickled(value: Any) -> str:
    return b64encode(pickle.dumps(value)).decode()
