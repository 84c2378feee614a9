"""Temporary files for what is too large for memory. All are compressed, as a container's /tmp often is memory."""

import gzip
import pickle
import zlib
from collections.abc import AsyncIterable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BufferedReader, BufferedWriter
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory
from typing import IO, Generic, TypeVar

from anyio import to_thread

from hexmarch.refusals import Code, Refusal

T = TypeVar("T")

_GZIP_MAGIC = b"\x1f\x8b"
_FASTEST = 1


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """Only this user can look in it."""
    with TemporaryDirectory(prefix="hexmarch-", ignore_cleanup_errors=True) as name:
        yield Path(name)


@dataclass(frozen=True)
class Spool(Generic[T]):
    """A list in a file. It pickles as the file's name, so one process can write it for another to read."""

    path: Path
    length: int

    @staticmethod
    def of(items: Iterable[T], folder: Path) -> "Spool[T]":
        length = 0
        with (
            NamedTemporaryFile(dir=folder, delete=False) as file,
            BufferedWriter(gzip.GzipFile(None, "wb", _FASTEST, file)) as compressed,
        ):
            for item in items:
                pickle.dump(item, compressed)
                length += 1
        return Spool(Path(file.name), length)

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[T]:
        with BufferedReader(gzip.GzipFile(self.path)) as file:
            for _ in range(self.length):
                yield pickle.load(file)


async def save_upload(chunks: AsyncIterable[bytes], folder: Path) -> Path:
    path = folder / "upload.gz"
    with gzip.open(path, "wb", _FASTEST) as file:
        async for chunk in chunks:
            await to_thread.run_sync(file.write, chunk)
    return path


@contextmanager
def open_upload(path: Path) -> Iterator[IO[bytes] | gzip.GzipFile]:
    """What `save_upload` was given, unzipped if it came gzipped."""
    with gzip.GzipFile(path) as sent:
        try:
            yield gzip.GzipFile(fileobj=sent, mode="rb") if sent.peek(2).startswith(_GZIP_MAGIC) else sent
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise Refusal(
                Code.MALFORMED_REQUEST, f"The gzipped file is damaged or cut short: {error}."
            ) from None
