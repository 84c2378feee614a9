"""Runs the measurements, and prints them as Markdown."""

import json
import os
import platform
import re
import resource
import subprocess
import sys
import traceback
from importlib.metadata import version
from pathlib import Path
from time import perf_counter

import click

from benchmarks import footprint, maps, speed, subscribers, wide
from benchmarks.report import table
from benchmarks.rig import CORES, LOAD_CORE, WORKER_CORE, Rig

MEASUREMENTS = {
    "action": speed.action,
    "map": maps.map_reading,
    "first-read": maps.first_reads,
    "route": maps.route,
    "fog": maps.travel_in_fog,
    "growth": speed.growth,
    "interference": speed.interference,
    "deployments": speed.deployments,
    "subscribers": subscribers.subscribers,
    "memory": footprint.memory,
    "storage": footprint.storage,
    "wide": wide.wide,
}


def _machine():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    gigabytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    node, redis = (
        re.search(r"\d[\d.]+", subprocess.check_output([name, "--version"], text=True))[0]
        for name in ("node", "redis-server")
    )
    packages = json.loads((Path(__file__).parent / "baselines/package.json").read_text())["dependencies"]
    return [
        ("hardware", f"{model[1] if model else platform.machine()}, {len(CORES)} cores, {gigabytes:.0f} GiB"),
        ("load average at the start", os.getloadavg()[0]),
        ("Python", f"{platform.python_version()}, Strawberry {version('strawberry-graphql')}"),
        ("Node", f"{node}, Apollo Server {packages['@apollo/server']}, Mercurius {packages['mercurius']}"),
        ("Redis", f"{redis}, on loopback, with nothing written to disk"),
    ]


@click.command()
@click.option("--only", multiple=True, type=click.Choice(list(MEASUREMENTS)), help="Can be repeated.")
@click.option("--seconds", default=2, type=click.IntRange(1, 600), help="The length of a round under load.")
@click.option("--smoke", is_flag=True, help="One round, on a twentieth of the counts, to see that it works.")
def main(only, seconds, smoke):
    """Measure Hexmarch beside its baselines. A missed target is reported.

    A wrong reply ends its measurement. The others go on, and the exit status is then 1.
    """
    if len(CORES) < 2:
        raise click.ClickException("The benchmark needs two cores.")
    os.sched_setaffinity(0, {LOAD_CORE})
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    rounds, shrink = (1, 20) if smoke else (3, 1)
    note = "**A smoke run: its figures are no result.** " * smoke + (
        f"A worker has core {WORKER_CORE}; Redis and wrk share core {LOAD_CORE}. Hexmarch has its default settings."
        f" Servers warm up, then take turns; a figure is the median of {rounds} x {seconds} s. Every reply is checked."
    )
    table("Method", note, ("part", "what"), _machine())
    targets, failed = [], []
    for name in only or MEASUREMENTS:
        began = perf_counter()
        try:
            with Rig(seconds, rounds, shrink) as rig:
                targets += MEASUREMENTS[name](rig)
        except (Exception, SystemExit):
            traceback.print_exc()
            failed.append(name)
        print(f"({name} took {perf_counter() - began:.0f} s)\n", file=sys.stderr)
    if targets:
        head = ("work", "measured", "must reach", "aim")
        table("Targets", "A ratio is of two figures from this run.", head, [each.row() for each in targets])
    if failed:
        raise click.ClickException(f"These measurements failed: {', '.join(failed)}.")


main(prog_name="scripts/bench")
