"""Runs the commands of a Markdown guide, and compares what they print with what the guide shows.

The `sh` blocks run in order in one shell, and each must succeed. A `json` block that comes next, with no other block
between, shows what one prints: one JSON value or several. Fields, their kinds and their values must all agree, except
that "..." in a string stands for any text, and a field named in `varying` need only be of the same kind.
"""

import json
import os
import re
import subprocess
from itertools import pairwise

from tests.support.services import ROOT

BOUNDARY = "\x1e"


def blocks(guide, replacing=None):
    """The language and text of each fenced block."""
    text = (ROOT / guide).read_text()
    for shown, real in (replacing or {}).items():
        text = text.replace(shown, real)
    return re.findall(r"^```(\w*)\n(.*?)^```$", text, re.DOTALL | re.MULTILINE)


def follow(guide, replacing=None, varying=(), env=None):
    """`replacing` maps text in the guide, such as an address, to the real thing. Returns the replies compared."""
    steps = [
        (command, shown if next_language == "json" else None)
        for (language, command), (next_language, shown) in pairwise([*blocks(guide, replacing), ("", "")])
        if language == "sh"
    ]
    script = "".join(f"{command}printf '{BOUNDARY}'\n" for command, _ in steps)
    env = os.environ | {"no_proxy": "*"} | (env or {})
    shell = subprocess.run(["bash", "-euc", script], cwd=ROOT, env=env, capture_output=True, text=True, timeout=120)
    outputs, replies = shell.stdout.split(BOUNDARY)[:-1], []
    for (command, shown), output in zip(steps, outputs, strict=False):
        if shown is not None:
            printed = _values(output)
            assert _agrees(_values(shown), printed, varying), f"{command}\nprints\n{output}\nand not\n{shown}"
            replies += printed
    assert len(outputs) == len(steps), f"{steps[len(outputs)][0]}\nfails with {shell.returncode}: {shell.stderr}"
    assert replies, f"{guide} shows no reply"
    return replies


def _values(text):
    values = []
    while text := text.strip():
        value, end = json.JSONDecoder().raw_decode(text)
        values.append(value)
        text = text[end:]
    return values


def _agrees(shown, real, varying):
    if type(shown) is not type(real):
        return False
    if isinstance(shown, dict):
        return shown.keys() == real.keys() and all(
            type(shown[key]) is type(real[key]) if key in varying else _agrees(shown[key], real[key], varying)
            for key in shown
        )
    if isinstance(shown, list):
        return len(shown) == len(real) and all(_agrees(*pair, varying) for pair in zip(shown, real, strict=True))
    if isinstance(shown, str):
        return re.fullmatch(".*".join(map(re.escape, shown.split("..."))), real, re.DOTALL) is not None
    return shown == real
