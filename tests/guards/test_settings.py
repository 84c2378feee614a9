import re
import subprocess

import pytest
from pydantic import ValidationError

from hexmarch.settings import PREFIX, Settings
from support.guarded import KEY
from support.processes import ROOT, RedisServer, Service


def refused_start(folder, **settings):
    server = Service(folder, **settings)
    ended = subprocess.run(server.command(), env=server.env, capture_output=True, text=True, timeout=60)
    assert ended.returncode != 0
    assert "Traceback" not in ended.stderr
    return ended.stdout + ended.stderr


def test_the_page_lists_every_setting_with_its_default_and_meaning():
    def row(name, field):
        plain = isinstance(field.default, str | int | float)
        return PREFIX + name.upper(), f"`{str(field.default).lower()}`" if plain else "", field.description

    page = (ROOT / "docs/settings.md").read_text("utf-8")
    listed = re.findall(rf"^\| `({PREFIX}\w+)` \| ?(.*?) \| (.*) \|$", page, re.MULTILINE)
    assert listed == [row(*each) for each in Settings.model_fields.items()]


@pytest.mark.parametrize(
    "given",
    [
        {"host": "0.0.0.0"},
        {"host": "::"},
        {"host": ""},
        {"allowed_hosts": "localhost,hex.example"},
        {"allowed_hosts": "*"},
    ],
)
def test_any_other_address_or_name_needs_a_key(given):
    with pytest.raises(ValidationError, match="HEXMARCH_API_KEY"):
        Settings(**given)
    assert Settings(**given, api_key=KEY).exposed


@pytest.mark.parametrize("host", ["127.0.0.2", "::1", "LocalHost"])
def test_loopback_needs_no_key(host):
    assert not Settings(host=host, allowed_origins="https://vtt.example").exposed


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("allowed_origins", "null"),
        ("allowed_origins", "vtt.example"),
        ("allowed_origins", "https://vtt.example/game"),
        ("allowed_hosts", "https://hex.example"),
        ("trusted_proxies", "proxy.example"),
        ("api_key", "short"),
    ],
)
def test_a_mistaken_setting_is_named(name, value):
    with pytest.raises(ValidationError) as caught:
        Settings(**{"api_key": KEY, name: value})
    assert caught.value.errors()[0]["loc"][0] == name


def test_an_exposed_service_does_not_start_without_a_key(tmp_path):
    assert "HEXMARCH_API_KEY" in refused_start(tmp_path, allowed_hosts="hex.example")


def test_a_redis_that_may_evict_games_stops_the_start(tmp_path):
    with RedisServer(tmp_path, "--maxmemory-policy", "allkeys-lru") as redis:
        assert "noeviction" in refused_start(tmp_path, redis_url=redis.url)


def test_a_redis_that_keeps_nothing_on_disk_stops_the_start(tmp_path):
    with RedisServer(tmp_path) as redis:
        with redis.client() as client:
            client.config_set("appendonly", "no")
        assert "appendonly" in refused_start(tmp_path, redis_url=redis.url)


@pytest.mark.parametrize("password", ["hunter2", "hunter2/more"])
def test_a_refused_start_does_not_show_the_redis_password(tmp_path, redis_server, password):
    assert "hunter2" not in refused_start(
        tmp_path, redis_url=redis_server.url.replace("//", f"//:{password}@")
    )
