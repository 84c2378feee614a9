"""Runs other programs to their end, and installs npm packages outside the source tree."""

import shutil
import subprocess

from support.processes import program


def run(*command, timeout=600, **options):
    """Returns what the command printed."""
    done = subprocess.run(command, capture_output=True, text=True, timeout=timeout, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def installed_copy(source, folder):
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns("node_modules", "dist", "generated"))
    run(
        program("npm"),
        "install",
        "--ignore-scripts",
        "--no-audit",
        "--no-fund",
        "--prefer-offline",
        cwd=folder,
    )
    return folder
