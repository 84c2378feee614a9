"""The code in the released docs/integrating.md, against a live service and stand-ins for the tabletops."""

import json
import re
import shutil
from pathlib import Path

import pytest

from support.clients import BY_HAND
from support.commands import run
from support.manual import RELEASED
from support.processes import program
from support.table import hexes, sketch


@pytest.mark.parametrize("tabletop", ["Foundry", "Owlbear"])
def test_the_token_moves_hex_by_hex_and_chat_gets_only_what_players_know(tabletop, rest, tmp_path):
    blocks = re.findall(r"(?ms)^```js\n(.*?)^```", (RELEASED / "docs/integrating.md").read_text("utf-8"))
    (code,) = (block for block in blocks if f"followIn{tabletop}" in block)
    (tmp_path / "guide.js").write_text(re.sub(r"import OBR .*", "", code))
    (tmp_path / "package.json").write_text('{"type": "module"}')
    shutil.copy(RELEASED / "examples/browser/hexmarch.js", tmp_path)

    gm = rest.new_game(map=sketch(".\n.\n.\n."), skip=BY_HAND)
    journey = gm.travel(path=hexes((1, 2), (1, 3)))
    gm.writeNote(text=(note := "One line\u2028that Unicode\u2029would break\x85in four."))
    gm.writeNote(text="The ferryman is a ghoul.", secret=True)
    last_version = gm.setPosition(position={"col": 1, "row": 1})["session"]["version"]

    seat = {"address": rest.url, "sessionId": gm.id, "token": gm.player.token}
    arguments = map(json.dumps, (tabletop, seat, last_version))
    seen = json.loads(
        run(program("node"), Path(__file__).with_name("tabletops.mjs"), *arguments, cwd=tmp_path)
    )
    assert seen["moves"] == [[0, 150], [0, 300], [0, 0]]
    assert {ruling["text"] for ruling in journey["rulings"]} <= set(seen["chat"])
    assert note in seen["chat"]
    assert "ghoul" not in str(seen["chat"])
