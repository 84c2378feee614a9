"""The manual's own commands and claims."""

import os
import re
import subprocess

from faults.crowd import audit, deed
from faults.servers import QUICK_SYNC, SHIPPED, LockedRedis, services
from support.clients import RestClient
from support.processes import ROOT, program


def follow(heading, folder, **variables):
    (commands,) = re.findall(
        rf"(?s)```sh\n# {heading}\n(.*?)```", (ROOT / "docs/storage.md").read_text("utf-8")
    )
    subprocess.run([program("bash"), "-euc", commands], cwd=folder, env=os.environ | variables, check=True)


def test_sqlite_is_restored_as_the_manual_says(tmp_path):
    program("sqlite3")
    with services(tmp_path, 1) as [server], RestClient(server.url) as client:
        gm = client.new_game()
        deed(gm, "kept")
        follow("back up SQLite", tmp_path, DATA_DIR="data")
        assert (tmp_path / "backup.sqlite3").stat().st_mode & 0o077 == 0
        deed(gm, "too late")
        server.kill()
        follow("restore SQLite", tmp_path, DATA_DIR="data")
        server.start()
        deed(gm, "later")
        audit(gm, {"kept": 2, "later": 3})


def test_redis_is_restored_as_the_manual_says(tmp_path):
    with (
        LockedRedis(tmp_path / "redis", SHIPPED, *QUICK_SYNC) as redis,
        services(tmp_path, 1, redis_url=redis.url.replace("//", f"//:{redis.password}@")) as [server],
        RestClient(server.url) as client,
    ):
        gm = client.new_game()
        deed(gm, "kept")
        follow(
            "back up Redis",
            tmp_path,
            REDIS_HOST="127.0.0.1",
            REDIS_PORT=str(redis.port),
            REDIS_PASSWORD=redis.password,
        )
        assert (tmp_path / "backup.rdb").stat().st_mode & 0o077 == 0
        deed(gm, "too late")
        redis.stop()
        follow("restore Redis", tmp_path, REDIS_DIR="redis")
        redis.start()
        deed(gm, "later")
        redis.kill()
        redis.start()
        audit(gm, {"kept": 2, "later": 3})
