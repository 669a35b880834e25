"""Reads points and shapes from `__geo_interface__`, and hands anything else to `_arrays`."""

import reprlib
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from . import _arrays
from ._arrays import Floats
from ._errors import InvalidInputError, MapWarning


class _Part(NamedTuple):
    """One point, line or polygon. It has no rings if its geometry is empty or missing."""

    kind: str
    rings: list[Floats]
    properties: Mapping[str, Any]


class Shape(NamedTuple):
    """What the native module makes an obstacle of. `place` says where in the input it was."""

    place: int
    kind: str
    rings: list[Floats]
    radius: float
    is_boundary: bool


def _interface(value: Any) -> Mapping[str, Any] | None:
    return value if isinstance(value, Mapping) else getattr(value, "__geo_interface__", None)


def _items(value: Any) -> list[Any]:
    """The members of a collection, as their interfaces where they have one."""
    geo = _interface(value)
    if geo is not None:
        return list(geo["features"]) if geo.get("type") == "FeatureCollection" else [geo]
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise TypeError(f"expected shapes or points, but got {reprlib.repr(value)}")
    return [_interface(item) or item for item in value]


def _ring(positions: Iterable[Any]) -> Floats:
    return _arrays.pairs([position[:2] for position in positions])


def _parts(geo: Mapping[str, Any] | None, properties: Mapping[str, Any]) -> Iterator[_Part]:
    if geo is None:
        yield _Part("Point", [], properties)
        return
    match geo:
        case {"type": "Feature"}:
            named = {str(k).strip().lower(): v for k, v in (geo.get("properties") or {}).items()}
            yield from _parts(geo.get("geometry"), named)
        case {"type": "FeatureCollection", "features": members} | {"geometries": members}:
            for member in members:
                yield from _parts(member, properties)
        case {"type": "MultiPoint" | "MultiLineString" | "MultiPolygon", "coordinates": members}:
            kind = geo["type"].removeprefix("Multi")
            for member in members:
                yield from _parts({"type": kind, "coordinates": member}, properties)
        case {"type": "Point", "coordinates": position}:
            yield _Part("Point", [_ring([position])] if len(position) else [], properties)
        case {"type": "LineString" | "LinearRing", "coordinates": line}:
            yield _Part("LineString", [_ring(line)] if len(line) else [], properties)
        case {"type": "Polygon", "coordinates": loops}:
            yield _Part("Polygon", [_ring(loop) for loop in loops if len(loop)], properties)
        case _:
            raise InvalidInputError(f"{reprlib.repr(geo)} is not a GeoJSON geometry or feature")


def _plain_or_items(value: Any) -> tuple[Any, list[Any]]:
    """Either the value as numbers and no items, or its items if any has an interface."""
    if isinstance(value, np.ndarray) and value.dtype.kind != "O":
        return value, []
    if hasattr(value, "columns") and not hasattr(type(value), "__geo_interface__"):
        return value, []  # Iterating over a table gives its columns' names, not its rows.
    items = _items(value)
    return (None, items) if any(isinstance(item, Mapping) for item in items) else (items, [])


def _rings_of(item: Any) -> list[Floats]:
    if item is not None and not isinstance(item, Mapping):
        return [_arrays.pairs([item])]
    return [ring for part in _parts(item, {}) for ring in part.rings]


def vertices(value: Any) -> Floats:
    """Every vertex of some geometries, or the rows of an array."""
    plain, items = _plain_or_items(value)
    if not items:
        return _arrays.pairs(plain)
    return np.concatenate([np.empty((0, 2)), *(ring for item in items for ring in _rings_of(item))])


def points(value: Any) -> Floats:
    """A row for each point. One that is missing is an error, or the answers would shift."""
    plain, items = _plain_or_items(value)
    if not items:
        is_single = len(plain) == 2 and _arrays.numbers(plain).ndim == 1
        return _arrays.pairs(_arrays.floats(plain)[np.newaxis] if is_single else plain)
    if items[0] is not None and len(items) == 1 and items[0].get("type") == "MultiPoint":
        return vertices(items)
    rows = [_rings_of(item) for item in items]
    for index, row in enumerate(rows):
        if [len(ring) for ring in row] != [1]:
            raise InvalidInputError(f"geometry {index} is not a single point")
    return np.concatenate([row[0] for row in rows])


def point(value: Any) -> tuple[float, float]:
    """One point."""
    array = _arrays.floats(value) if _interface(value) is None else points(value).squeeze()
    if array.shape != (2,):
        raise InvalidInputError(f"a point is an x and a y, but this has the shape {array.shape}")
    return array[0], array[1]


def rings(value: Any) -> list[Floats]:
    """The rings of one polygon, or the one ring that some vertices make."""
    geo = _interface(value)
    parts = list(_parts(geo, {})) if geo is not None else []
    if all(part.kind == "Point" for part in parts):
        return [vertices(value)]
    if len(parts) > 1:
        raise InvalidInputError(f"expected one shape, but got {len(parts)}; World.add takes many")
    return parts[0].rings or [np.empty((0, 2))]


def shapes(value: Any) -> list[Shape]:
    """Obstacles by the rules for GeoJSON files. An item without an interface is a polygon."""
    found: list[Shape] = []
    skipped: Counter[str] = Counter()
    for place, item in enumerate(_items(value)):
        try:
            is_geo = item is None or isinstance(item, Mapping)
            for part in _parts(item, {}) if is_geo else [_Part("Polygon", [vertices(item)], {})]:
                radius = part.properties.get("radius") if part.kind == "Point" else 0
                if not part.rings or radius is None:
                    skipped["point without a radius" if part.rings else "empty geometry"] += 1
                    continue
                role = str(part.properties.get("role")).strip().lower()
                is_boundary = role == "boundary" and part.kind == "Polygon"
                found.append(Shape(place, part.kind, part.rings, float(radius), is_boundary))
        except ValueError as error:
            raise InvalidInputError(f"shape {place}: {error}") from None
    for kind, count in skipped.items():
        warnings.warn(f"skipped {count} × {kind}", MapWarning, stacklevel=2)
    return found
