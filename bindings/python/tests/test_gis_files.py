"""Files as GDAL writes and reads them."""

from pathlib import Path

import geopandas
import pytest
import shapely
import taut

YARD = shapely.box(-9, -9, 20, 9)
SHED = shapely.box(3, -4, 7, 4)


@pytest.fixture
def site(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> geopandas.GeoDataFrame:
    monkeypatch.chdir(tmp_path)
    columns = {"role": ["boundary", None], "name": ["yard", "kůlna"], "height": [0, 2.125]}
    return geopandas.GeoDataFrame(columns, geometry=[YARD, SHED], crs=32633)


@pytest.mark.parametrize("name", ["site.gpkg", "site.shp", "site.shp.zip"])
def test_attributes_and_the_crs_come_through_a_scene(
    site: geopandas.GeoDataFrame, name: str
) -> None:
    site.to_file(name)
    taut.load(name).save("site.taut")
    world = taut.load("site.taut")
    assert world.path((0, 0), (10, 0)).length == 14 and not world.is_free((30, 0))
    world.save("copy.geojson")
    copy = geopandas.read_file("copy.geojson")
    assert copy.crs.to_epsg() == 32633 and copy.geom_equals(site).all()
    assert copy[["name", "height"]].to_numpy().tolist() == [["yard", 0], ["kůlna", 2.125]]


def test_layers_are_named_and_chosen(site: geopandas.GeoDataFrame) -> None:
    site[:1].to_file("site.gpkg", layer="yards")
    site[1:].to_file("site.gpkg", layer="sheds")
    with pytest.raises(taut.MapFileError, match='layer= among "sheds", "yards"'):
        taut.load("site.gpkg")
    assert taut.load("site.gpkg", layer="sheds").is_free((30, 0))
    assert not taut.load("site.gpkg", layer=["sheds", "yards"]).is_free((30, 0))


@pytest.mark.usefixtures("site")
def test_outlines_of_cells_that_meet_at_corners_are_valid_to_geos() -> None:
    taut.Grid(blocked=[[(x * x + 3 * y) % 5 < 2 for x in range(9)] for y in range(9)]).save(
        "cells.geojson"
    )
    outlines = geopandas.read_file("cells.geojson")
    assert len(outlines) > 1 and outlines.is_valid.all()
    assert all(polygon.exterior.is_ccw for polygon in outlines.explode().geometry)


@pytest.mark.usefixtures("site")
def test_a_loss_needs_asking_for() -> None:
    mud = taut.Grid(costs=[[1, 9]])
    with pytest.raises(taut.MapFileError, match="costs.*lossy=True"):
        mud.save("mud.txt")
    assert not Path("mud.txt").exists()
    with pytest.warns(taut.MapWarning, match="left out the costs"):
        mud.save("mud.txt", lossy=True)
