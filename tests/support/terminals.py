import json
import os
import pty
import re
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress

from tests.support import contract
from tests.support.services import ROOT, eventually


class Terminal:
    """`casino teenpatti` on a pseudo-terminal."""

    def __init__(self, *arguments):
        self.frames = tempfile.NamedTemporaryFile("r")  # noqa: SIM115
        self.keyboard, its_end = pty.openpty()
        env = os.environ | {"TERM": "xterm-256color", "PROMPT_TOOLKIT_NO_CPR": "1", "NO_PROXY": "*"}
        command = [sys.executable, "-m", "tests.support.tapped", self.frames.name, "teenpatti", *arguments]
        self.process = subprocess.Popen(command, stdin=its_end, stdout=its_end, stderr=its_end, env=env, cwd=ROOT)
        os.close(its_end)
        self.raw = b""
        self.reader = threading.Thread(target=self._read)
        self.reader.start()

    def _read(self):
        with suppress(OSError):
            while chunk := os.read(self.keyboard, 65_536):
                self.raw += chunk

    @property
    def output(self):
        return re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", "", self.raw.decode(errors="replace"))

    def answer(self, pattern, line):
        eventually(lambda: re.search(pattern, self.output) or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        os.write(self.keyboard, f"{line}\r".encode())

    def __enter__(self):
        return self

    def __exit__(self, error, *details):
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(0 if error else 20)
        self.process.kill()
        self.reader.join()
        os.close(self.keyboard)
        print(self.output[-3000:])
        assert error or self.process.wait() == 0
        with self.frames:
            assert error or self._check_frames()

    def _check_frames(self):
        """Against the AsyncAPI file. Gives how many were answers."""
        asked, answers = {}, 0
        for address, way, frame in map(json.loads, self.frames):
            path, event_id = address.partition("?")[0], json.loads(frame).get("eventId")
            if way == "sent":
                asked[event_id] = frame
                continue
            contract.check_sent_by_casino(path, frame)
            if event_id:
                contract.check_exchange(path, asked[event_id], frame)
                answers += 1
        return answers
