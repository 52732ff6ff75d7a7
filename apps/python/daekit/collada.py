"""The classes of COLLADA 1.5's elements, named as in C++: `collada.node_type(id="arm", name="Arm")`."""

from ._element import Element
from ._schema import collada_schema


def __getattr__(name: str) -> type[Element]:
    """A class is made when it is first needed."""
    if name.startswith("_"):
        raise AttributeError(name)
    return collada_schema().class_named(name)


def __dir__() -> list[str]:
    return sorted(collada_schema().classes)
