"""Runs the shell examples of the manual."""

import os
import re
import subprocess
import sysconfig

from support.processes import ROOT, program

RELEASED = ROOT / "tests/compatibility/0.1.0"
"""A frozen copy of the last release's contracts, example clients and manual's code, laid out as the repository is."""

SOURCES = {"today": ROOT, "released": RELEASED}


def pages(root):
    return [root / "README.md", *sorted((root / "docs").glob("*.md"))]


def examples(page):
    """The blocks fenced as `sh try`, as one script."""
    return "\n".join(re.findall(r"^```sh try\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL))


def run_script(script, service, folder):
    for needed in ("curl", "jq"):
        program(needed)
    environment = service.env | {
        "PATH": f"{sysconfig.get_path('scripts')}{os.pathsep}{os.environ['PATH']}",
        "no_proxy": "*",
    }
    command = [
        program("bash"),
        "-e",
        "-o",
        "pipefail",
        "-c",
        script.replace("127.0.0.1:8000", f"127.0.0.1:{service.port}"),
    ]
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout
