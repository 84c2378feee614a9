"""openapi-python-client, given the contract that the service serves."""

import importlib
import pkgutil
from io import BytesIO

import pytest

from hexmarch.api.rest.addresses import body_forms
from hexmarch.sessions.operations import OPERATIONS
from support.clients import BY_HAND


@pytest.fixture(scope="module")
def generated(generate_python_client, keyed_service, tmp_path_factory):
    """Imports a module of the client."""
    folder = tmp_path_factory.mktemp("generated")
    # Without this line, the generator leaves out the reply that is a picture.
    (folder / "config.yml").write_text(
        "content_type_overrides: {image/svg+xml: text/plain}\npost_hooks: []\n"
    )
    generate_python_client(
        folder,
        *("--fail-on-warning", "--meta", "none", "--url", f"{keyed_service.url}/openapi.json"),
        *("--config", "config.yml", "--output-path", "made_client"),
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield lambda name: importlib.import_module(f"made_client.{name}")


@pytest.fixture
def keyed(generated, keyed_service):
    client = generated("client").AuthenticatedClient(
        keyed_service.url, keyed_service.api_key, prefix="", auth_header_name="X-API-Key"
    )
    with client:
        yield client


@pytest.fixture
def table(generated, keyed, keyed_service):
    """A game on an imported map: its id, and the GM's client."""
    models = generated("models")
    file = generated("types").File(BytesIO(b"Hex,Terrain\n0101,Plains\n0102,Plains\n0103,Forest\n"))
    imported = generated("api.starting.import_map").sync(client=keyed, body=file, name="Vale")
    setup = models.CreateSession.from_dict(
        {
            "ruleset": "spags",
            "members": [{"id": "ana", "name": "Ana"}],
            "skip": BY_HAND,
            "map": imported.map_.to_dict(),
        }
    )
    game = generated("api.starting.create_session").sync(client=keyed, body=setup)
    with generated("client").AuthenticatedClient(keyed_service.url, game.gm_token) as gm:
        yield game.session.id, gm


def test_every_operation_is_generated(generated):
    found = pkgutil.walk_packages(generated("api").__path__, "made_client.api.")
    operations = [importlib.import_module(module.name) for module in found if not module.ispkg]
    assert sum(hasattr(module, "sync") for module in operations) == len(
        [*OPERATIONS, *body_forms(OPERATIONS)]
    )


def test_the_client_travels_retries_and_is_refused(generated, table):
    (session_id, gm), models, travel = table, generated("models"), generated("api.playing.travel").sync
    step = models.Travel.from_dict({"path": [{"col": 1, "row": 2}]})
    first, again = (travel(session_id, client=gm, body=step, idempotency_key="one") for _ in range(2))
    assert first.stopped_because is models.Stop.ARRIVED
    assert (first.session.version, first.session.position.row) == (2, 2)
    assert again == first
    refused = travel(session_id, client=gm, body=models.Travel.from_dict({"path": [{"col": 1, "row": 9}]}))
    assert (refused.code, refused.field) == (models.Code.NOT_ADJACENT, "path.0")


def test_the_client_reads_documents_pictures_and_look_ups(generated, table):
    session_id, gm = table
    assert generated("api.reading.map_").sync(session_id, client=gm).name == "Vale"
    assert generated("api.reading.picture").sync(session_id, client=gm, to="1,3").startswith("<svg")
    assert [
        entry.version for entry in generated("api.reading.journal").sync(session_id, client=gm).entries
    ] == [1]
    look_up = generated("api.look_ups.full_supply").sync(client=gm, survival=[6, 3])
    assert isinstance(look_up, generated("models").Supplies)
