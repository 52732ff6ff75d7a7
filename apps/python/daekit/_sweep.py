"""The samples of a sweep."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._diagnostics import Diagnostics
from ._meshes import Floats

if TYPE_CHECKING:
    from ._scene import Scene


class Sweep:
    """What `Scene.sweep` and `Scene.follow` give. Each array has a row for each sample.

    A notebook shows the paths of its tracks.
    """

    def __init__(self, scene: Scene, native: _native.Sweep, tracks: list[str], diagnostics: Diagnostics) -> None:
        states, values, poses, efforts = native.tables()
        self._scene = scene
        self._native = native
        self.diagnostics: Diagnostics = diagnostics
        self.driven: Floats = states[:, 0]
        """The value of the driven joint, or the place in the path."""
        self.assembled: NDArray[np.bool_] = states[:, 1] > 0
        """Where this is false, the other arrays describe the nearest miss."""
        self.reached: NDArray[np.bool_] = states[:, 2] > 0
        """Whether the frame that follows a path is at its point."""
        self.values: Floats = values[:, scene._columns]
        """With a column for each of `Scene.dofs`."""
        self.efforts: Floats | None = None if efforts is None else efforts[:, scene._columns]
        """Likewise, if they were asked for."""
        matrices = poses.reshape(len(states), len(tracks), 4, 4)
        self.tracks: dict[str, Floats] = {name: matrices[:, place] for place, name in enumerate(tracks)}
        """The poses in the world of each frame that was tracked."""

    def __len__(self) -> int:
        return len(self.driven)

    def __repr__(self) -> str:
        return f"<Sweep: {len(self)} samples, {np.count_nonzero(self.assembled)} assembled>"

    def to_csv(self) -> str:
        """The table that `daekit sweep` prints."""
        return self._native.render_csv()

    def to_svg(self) -> str:
        """The tracked paths, drawn to scale."""
        return self._native.render_svg()

    def animate(self, seconds: float = 4) -> Scene:
        """A scene whose only clip passes through the samples in this time."""
        return type(self._scene)(self._native.animate(seconds), self._scene.diagnostics, self._scene._inputs)

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if self.tracks else None
