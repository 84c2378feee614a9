import asyncio
import os
import re
import sys
import threading
from contextlib import suppress

import pytest

from support.commands import run
from support.manual import SOURCES
from support.processes import Service

PYTHON_GENERATOR = "openapi-python-client==0.29.1"
API_KEY = "a-key-for-the-examples"


class BadLine:
    """Relays to the service. In place of the first reply to a journey, it cuts every connection."""

    def __init__(self, port):
        self.upstream, self.requests, self.cut, self.writers = port, b"", False, []

    async def relay(self, reader, writer):
        from_service, to_service = await asyncio.open_connection("127.0.0.1", self.upstream)
        self.writers += [writer, to_service]
        await asyncio.gather(
            self.pump(reader, to_service, self.asked), self.pump(from_service, writer, self.told)
        )

    async def pump(self, reader, writer, look_at):
        with suppress(ConnectionError):
            while chunk := await reader.read(65_536):
                writer.write(look_at(chunk))
        writer.close()

    def asked(self, chunk):
        self.requests += chunk
        return re.sub(rb"(?i)accept-encoding:.*\n", b"", chunk)  # so that replies can be read

    def told(self, chunk):
        if not self.cut and b'"stoppedBecause"' in chunk:
            self.cut = True
            self.hang_up()
            raise ConnectionResetError
        return chunk

    def hang_up(self):
        for writer in self.writers:
            writer.transport.abort()

    async def serve(self, ready):
        self.loop, self.done = asyncio.get_running_loop(), asyncio.Event()
        async with await asyncio.start_server(self.relay, "127.0.0.1", 0) as server:
            self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            ready.set()
            await self.done.wait()
            self.hang_up()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})


@pytest.fixture(scope="session")
def generate_python_client(tmp_path_factory):
    """Runs openapi-python-client in a folder. It is installed apart, as its pins clash with ours."""
    tool = tmp_path_factory.mktemp("openapi-python-client")
    run(sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--target", tool, PYTHON_GENERATOR)
    command = sys.executable, "-m", "openapi_python_client", "generate"
    return lambda folder, *options: run(
        *command, *options, cwd=folder, env=os.environ | {"PYTHONPATH": str(tool)}
    )


@pytest.fixture(scope="session")
def keyed_service(redis_server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("keyed")
    with Service(folder, redis_url=redis_server.url, api_key=API_KEY) as server:
        server.api_key = API_KEY
        yield server
    assert "Traceback" not in server.output


@pytest.fixture
def bad_line(keyed_service):
    line, ready = BadLine(keyed_service.port), threading.Event()
    thread = threading.Thread(target=asyncio.run, args=[line.serve(ready)], daemon=True)
    thread.start()
    assert ready.wait(20)
    yield line
    line.loop.call_soon_threadsafe(line.done.set)
    thread.join(20)


@pytest.fixture(scope="module", params=SOURCES)
def source(request):
    """The folder that the examples come from."""
    return SOURCES[request.param]
