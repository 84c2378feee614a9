"""What an operator can set. Each is a `HEXMARCH_*` variable, and an option of `hexmarch serve`."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from typing import Annotated, Self, TypeVar

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, IPvAnyNetwork, SecretStr, model_validator
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

PREFIX = "HEXMARCH_"
_NAME = r"(\*\.)?[a-z0-9_.-]+|\[[0-9a-f:.]+\]"

T = TypeVar("T")


def address_in(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host.strip("[]"))
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    address = address_in(host)
    return address.is_loopback if address else host == "localhost" or host.endswith(".localhost")


def _invalid(message: str) -> PydanticCustomError:
    return PydanticCustomError("setting", "{message}", {"message": message})


def _split(given: object) -> object:
    return given.lower().replace(",", " ").split() if isinstance(given, str) else given


def _origin(given: str) -> str:
    if not re.fullmatch(rf"\*|[a-z][a-z0-9+.-]*://({_NAME})(:\d+)?/?", given):
        raise _invalid(f"'{given}' is not an origin such as https://vtt.example.com, with no path")
    # A browser sends neither a last slash nor its scheme's own port.
    return given.removesuffix("/").removesuffix(":443" if given.startswith("https:") else ":80")


def _host(given: str) -> str:
    if not (found := re.fullmatch(rf"(\*|{_NAME})(:\d+)?", given)):
        raise _invalid(f"'{given}' is not a host name such as hexmarch.example.com, with no scheme")
    return found[1]


def _secret(given: SecretStr) -> SecretStr:
    if not re.fullmatch(r"[!-~]{16,}", given.get_secret_value()):
        raise _invalid("use 16 or more ASCII characters with no spaces, as `openssl rand -hex 24` gives")
    return given


_Commas = Annotated[tuple[T, ...], NoDecode, BeforeValidator(_split)]
_Secret = Annotated[SecretStr, AfterValidator(_secret)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, use_attribute_docstrings=True, hide_input_in_errors=True
    )

    host: str = "127.0.0.1"
    """The address to listen on. Any but a loopback address needs an API key."""
    port: Annotated[int, Field(ge=0, le=65535)] = 8000
    """The port to listen on."""
    workers: Annotated[int, Field(ge=1, le=256)] = 1
    """How many processes serve requests."""
    redis_url: str | None = Field(default=None, repr=False)
    """Keep games in this Redis. Without it they are kept in SQLite."""
    data_dir: Path = Field(default_factory=lambda: user_data_path("hexmarch", appauthor=False))
    """The folder for the SQLite file. The user's data folder if not set; ignored beside a Redis URL."""
    expire_after_days: Annotated[float, Field(ge=0, le=36_500)] = 0
    """Delete a game that nobody has changed for this long. 0 keeps games for ever."""
    allowed_origins: _Commas[Annotated[str, AfterValidator(_origin)]] = ()
    """Web origins whose pages may call the service, beside loopback and its own. Comma-separated."""
    allowed_hosts: _Commas[Annotated[str, AfterValidator(_host)]] = ()
    """Host names to answer to, beside loopback. Comma-separated. Any such name needs an API key."""
    api_key: _Secret | None = None
    """Needed to start or import a game, or to import a map. At least 16 characters."""
    trusted_proxies: _Commas[IPvAnyNetwork] = ()
    """Addresses or networks of the proxies whose X-Forwarded-For is believed. Comma-separated."""
    costly_calls_per_minute: Annotated[int, Field(ge=0)] = 120
    """How many costly calls one client may make of an exposed service. 0 is no limit."""
    bad_tokens_per_minute: Annotated[int, Field(ge=0)] = 30
    """How many wrong tokens or keys one client may send to an exposed service. 0 is no limit."""
    max_upload_mb: Annotated[int, Field(ge=2, le=4_000)] = 64
    """The largest map upload or GraphQL body, in millions of bytes. A REST import may be 64 times this."""
    max_subscriptions: Annotated[int, Field(ge=1)] = 5_000
    """How many live streams one worker holds."""
    metrics_token: _Secret | None = None
    """Serve /metrics to those who send this as a bearer token. At least 16 characters."""
    log_requests: bool = True
    """Whether to log a line for each request. Warnings and errors are always logged."""
    stop_seconds: Annotated[int, Field(ge=1, le=3_600)] = 10
    """How long the requests in hand get to finish once the service is told to stop."""
    ephemeral: bool = False
    """For tests: keep nothing, and give the same ids, tokens and dice in every run. Loopback only."""

    @property
    def exposed(self) -> bool:
        """Whether it answers anyone beyond this machine."""
        return not all(map(is_loopback, (self.host.lower(), *self.allowed_hosts)))

    @model_validator(mode="after")
    def _ephemeral_stays_private(self) -> Self:
        if self.ephemeral and (self.exposed or self.trusted_proxies):
            raise _invalid(
                "Anyone can guess the tokens of an --ephemeral service, so it answers only on loopback."
                " Leave out --host, --allowed-hosts and --trusted-proxies."
            )
        if self.ephemeral and (self.redis_url or self.workers > 1):
            raise _invalid(
                "An --ephemeral service is one process that keeps nothing. Leave out --redis-url and --workers."
            )
        return self

    @model_validator(mode="after")
    def _exposed_needs_a_key(self) -> Self:
        if self.exposed and not self.api_key:
            raise _invalid(
                "A service that answers beyond this machine needs an API key."
                f" Set {PREFIX}API_KEY to a long random text, as `openssl rand -hex 24` gives."
            )
        return self
