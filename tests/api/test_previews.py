def preview(rest, **body):
    return rest.http.post("/v1/maps/preview", json=body)


def fields(columns, rows):
    return {"hexes": [{"col": c, "row": r, "terrain": "forest"} for c in range(columns) for r in range(rows)]}


def test_a_preview_shows_the_map_or_else_the_bundled_one(rest):
    assert preview(rest, map=fields(3, 2)).json()["svg"].count("data-hex") == 6
    assert preview(rest).json()["svg"].count("data-hex") == 20 * 15


def test_a_big_map_is_previewed_a_region_at_a_time(rest):
    big = fields(101, 100)
    assert "at most 10,000" in preview(rest, map=big).json()["detail"]
    assert preview(rest, map=big, maxCol=1, maxRow=2).json()["svg"].count("data-hex") == 6


def test_a_faulty_map_has_no_preview(rest):
    assert preview(rest, map={"hexes": fields(1, 1)["hexes"] * 2}).json()["code"] == "INVALID_MAP"
