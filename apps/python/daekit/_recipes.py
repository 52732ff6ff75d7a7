"""Recipes as such. `load` builds the linkage that one describes."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _native
from ._calls import input_of, run
from ._diagnostics import Diagnostics, accept
from ._options import ReadOptions, RecipeOptions, Source, checked

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Adapter:
    """An input of a recipe. `default` is as it would be typed, and `items` has the label of each value on offer."""

    name: str
    type: str
    title: str
    tooltip: str
    default: str
    min: float | None
    max: float | None
    step: float | None
    items: dict[str, str]
    allows_random: bool


@dataclass(frozen=True)
class Recipe:
    """A recipe's inputs, and the type of the entity that it makes."""

    name: str
    type: str
    author: str
    description: str
    adapters: tuple[Adapter, ...]


@dataclass(frozen=True)
class Entity:
    """What a recipe makes. What its script printed is among the `diagnostics`, as notes."""

    type: str
    attributes: dict[str, Any]
    diagnostics: Diagnostics


def adapter_of(fields: dict[str, Any]) -> Adapter:
    plain = (fields[name] for name in ("name", "type", "title", "tooltip", "default", "min", "max", "step"))
    values: list[Any] = [*plain, {item["value"]: item["label"] for item in fields["items"]}, fields["allowrandom"]]
    return Adapter(*values)


def list_recipes(source: Source, **options: Unpack[ReadOptions]) -> list[Recipe]:
    """The recipes of an `.entityrecipe` file. It runs no script, and leaves out a faulty recipe with a warning."""
    how, given = checked(options, ReadOptions), input_of(source)
    text = accept(run(lambda call: _native.list_recipes(call, given), how))[0]
    return [
        Recipe(own["name"], own["type"], own["author"], own["description"], tuple(map(adapter_of, own["adapters"])))
        for own in json.loads(text)["recipes"]
    ]


def run_recipe(source: Source, **options: Unpack[RecipeOptions]) -> Entity:
    """Runs a recipe in the sandbox, as in `run_recipe("jansen.entityrecipe", inputs={"crank": 14})`."""
    how, given = checked(options, RecipeOptions), input_of(source)
    text, found = accept(run(lambda call: _native.run_recipe(call, given, how), how))
    entity = json.loads(text)["entity"]
    return Entity(entity["type"], entity["attributes"], found)
