"""Reads a Redis URL. No error or description repeats any part of it that could be a password."""

from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from redis.asyncio import Connection, SSLConnection, UnixDomainSocketConnection

Address = tuple[str, int]
"""A host and port, or the path of a Unix socket and 0."""

_SCHEMES = ["unix", *(base + mode for mode in ("", "+cluster", "+sentinel") for base in ("redis", "rediss"))]
_TLS_OPTIONS = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
_OPTIONS = (
    "timeout",
    "replicas",
    "durability",
    "db",
    "sentinel_username",
    "sentinel_password",
    *_TLS_OPTIONS,
)


@dataclass(frozen=True)
class RedisUrl:
    mode: str
    """`cluster`, `sentinel` or nothing."""
    seeds: list[Address]
    master_name: str
    timeout: float
    replicas: int | None
    """How many replicas must have each write. None leaves it to `Replicas`."""
    relaxed: bool
    """Whether the operator accepts a Redis that acknowledges a write before it is on disk."""
    tls: dict[str, Any] | None
    login: dict[str, Any] = field(repr=False)
    sentinel_login: dict[str, Any] = field(repr=False)

    def __str__(self) -> str:
        kind = {"cluster": "Redis Cluster at", "sentinel": f"Redis '{self.master_name}' through Sentinel at"}
        database = f"/{self.login['db']}" if self.login["db"] else ""
        return f"{kind.get(self.mode, 'Redis at')} {','.join(map(spelled, self.seeds))}{database}"

    def connection(self, address: Address) -> Any:
        """It connects when first used, and never sends a command again by itself."""
        options = {"protocol": 2, "socket_timeout": None, "socket_connect_timeout": self.timeout}
        given: dict[str, Any] = options | self.login
        host, port = address
        if not port:
            return UnixDomainSocketConnection(path=host, **given)
        if self.tls is None:
            return Connection(host=host, port=port, **given)
        return SSLConnection(host=host, port=port, **self.tls, **given)

    def client_options(self, login: dict[str, Any]) -> dict[str, Any]:
        """For the redis-py clients that find the masters."""
        timeouts = {"socket_timeout": self.timeout, "socket_connect_timeout": self.timeout}
        credentials = {"username": login["username"], "password": login["password"]}
        return {"protocol": 2, "ssl": self.tls is not None, **(self.tls or {}), **timeouts, **credentials}

    def explain(self, error: BaseException) -> str:
        """Redis can quote a command's arguments back in an error."""
        text = str(error) or "no answer in time"
        for password in filter(None, (self.login["password"], self.sentinel_login["password"])):
            text = text.replace(password, "***")
        return text.rstrip(". ")


def spelled(address: Address) -> str:
    host, port = address
    return host if not port else f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def read_url(url: str) -> RedisUrl:
    """Raises ValueError."""
    scheme, _, rest = url.strip().partition("://")
    if (scheme := scheme.lower()) not in _SCHEMES:
        raise ValueError(f"A Redis URL starts with one of: {', '.join(f'{each}://' for each in _SCHEMES)}.")
    # The last @ ends the login, so that a password needs no escaping but for %.
    login, _, rest = rest.rpartition("@")
    if "?" in login and "password=" in login:
        raise ValueError("Write @ as %40 in the options of a Redis URL.")
    place, _, query = rest.partition("?")
    options = dict(parse_qsl(query.replace("+", "%2B"), keep_blank_values=True))
    if options.keys() - _OPTIONS:
        raise ValueError(f"A Redis URL has only these options: {', '.join(_OPTIONS)}.")
    if options.get("durability", "strict") not in ("strict", "relaxed"):
        raise ValueError("In a Redis URL, durability is strict or relaxed.")
    tls = {name: options[name] for name in _TLS_OPTIONS if name in options}
    secure, mode = scheme.startswith("rediss"), scheme.partition("+")[2]
    if tls and not secure:
        raise ValueError("A Redis URL with ssl_ options starts with rediss, not redis.")
    seeds, name, database = ([(unquote(place), 0)], "", "") if scheme == "unix" else _place(place, mode)
    username, _, password = map(unquote, login.partition(":"))
    return RedisUrl(
        mode,
        seeds,
        name,
        _number(float, options.get("timeout", "1.5"), "timeout", 0.01, 600),
        _number(int, options["replicas"], "replicas", 0, 100) if "replicas" in options else None,
        options.get("durability") == "relaxed",
        tls if secure else None,
        {
            "username": username or None,
            "password": password or None,
            "db": _number(int, options.get("db", database or "0"), "database", 0, 1_000_000),
        },
        {"username": options.get("sentinel_username"), "password": options.get("sentinel_password")},
    )


def _place(place: str, mode: str) -> tuple[list[Address], str, str]:
    """The hosts, the name of Sentinel's master, and the database."""
    hosts, _, path = place.partition("/")
    usual_port = 26379 if mode == "sentinel" else 6379
    try:
        parts = [urlsplit(f"//{host.strip()}") for host in hosts.split(",")]
        seeds = [(part.hostname or "localhost", part.port or usual_port) for part in parts]
    except ValueError:
        raise ValueError("Each host in a Redis URL is HOST or HOST:PORT.") from None
    if len(seeds) > 1 and not mode:
        raise ValueError("A Redis URL with several hosts starts with redis+cluster:// or redis+sentinel://.")
    if mode != "sentinel":
        return seeds, "", path
    name, _, database = path.partition("/")
    if not name:
        raise ValueError("A Sentinel URL ends with the name of the master: redis+sentinel://HOST:PORT/NAME.")
    return seeds, unquote(name), database


def _number(kind: type, text: str, what: str, least: float, most: float) -> Any:
    try:
        if least <= (number := kind(text)) <= most:
            return number
    except ValueError:
        pass
    raise ValueError(f"In a Redis URL, {what} is a number from {least} to {most}.")
