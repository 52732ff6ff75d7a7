"""Loading, posing and writing scenes."""

from __future__ import annotations

import html
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._calls import input_of, is_small, run
from ._diagnostics import Diagnostics, accept, value_of, warn_of
from ._linkage import Dof, Joint, Link, Named
from ._meshes import Floats
from ._options import (
    CallOptions,
    LoadOptions,
    Path,
    PoseOptions,
    Source,
    SweepOptions,
    WriteOptions,
    checked,
    path_of,
    suggestion,
)
from ._sweep import Sweep

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Clip:
    """An animation, which `Scene.pose` takes poses from."""

    name: str
    seconds: float


@dataclass(frozen=True, eq=False)
class Contact:
    """Two links that touch, how far they overlap, and the point in the world where they do so most."""

    first: Link
    second: Link
    depth: float
    point: Floats


@dataclass(frozen=True)
class Posed:
    """What `Scene.pose` gives. `reached` tells whether each frame got to its place."""

    reached: bool
    diagnostics: Diagnostics


class State:
    """A scene in one pose. It never changes, so its arrays stay true and other threads may use it."""

    def __init__(self, native: _native.Scene) -> None:
        self.native = native

    @cached_property
    def poses(self) -> Floats:
        return self.native.poses()

    @cached_property
    def values(self) -> Floats:
        return self.native.values()


class Scene:
    """Links that are connected by joints, with their meshes and clips. `load` makes one.

    Lengths are in the file's unit, of `meter` metres, and angles in radians. It prints as a tree, and a notebook shows
    it in the viewer.
    """

    def __init__(self, native: _native.Scene, diagnostics: Diagnostics, inputs: _native.FilesRead) -> None:
        self._state = State(native)
        self._inputs = inputs
        self.diagnostics: Diagnostics = diagnostics
        """All that loading found."""
        self.meter: float = native.meter
        self.up_axis: str = native.up_axis[0].lower()
        """One of "x", "y" and "z"."""

    @property
    def _current(self) -> _native.Scene:
        return self._state.native

    @property
    def links(self) -> Named[Link]:
        """The rigid bodies, as in `scene.links[0]` or `scene.links["hand"]`."""
        return Named(self._current.link_count, lambda index: Link(self, index), self._current.find_links)

    @property
    def joints(self) -> Named[Joint]:
        """The joints, with the fixed ones and the closures."""
        return Named(self._current.joint_count, lambda index: Joint(self, index), self._current.find_joints)

    @property
    def clips(self) -> tuple[Clip, ...]:
        """The animations."""
        return tuple(Clip(*clip) for clip in self._current.clips())

    @cached_property
    def _offsets(self) -> list[int]:
        return self._current.value_offsets()

    @cached_property
    def _free_dofs(self) -> dict[int, Dof]:
        """By their places among all values."""
        return {
            place: dof
            for joint in self.joints
            for place, dof in enumerate(() if joint.is_closure else joint.dofs, self._offsets[joint.index])
            if not dof.is_locked and not dof.is_coupled
        }

    @cached_property
    def _columns(self) -> NDArray[np.uint32]:
        return np.array(list(self._free_dofs), np.uint32)

    @property
    def dofs(self) -> tuple[Dof, ...]:
        """The degrees of freedom of the tree's joints, but for those that are locked or follow others."""
        return tuple(self._free_dofs.values())

    @property
    def values(self) -> Floats:
        """The present value of each of `dofs`. The array is read-only; `pose` changes the values."""
        values = self._state.values[self._columns]
        values.flags.writeable = False
        return values

    @property
    def poses(self) -> Floats:
        """The pose in the world of each link, as a read-only array of 4 × 4 matrices."""
        return self._state.poses

    def pose(self, values: Mapping[str, ArrayLike] | ArrayLike | None = None, **options: Unpack[PoseOptions]) -> Posed:
        """Sets joints, given by name or as one value for each of `dofs`, and perhaps solves for the others.

            scene.pose({"drive": 0.5}, solve=True)
            scene.pose(reach={"hand": (0.4, 0, 0.6)})
            scene.pose(clip="walk", time=0.25)

        A place that is missed is a warning. If a loop cannot be shut, it raises `Error` and nothing moves. Arrays
        that were taken from the scene keep showing the earlier pose.
        """
        how = checked(options, PoseOptions)
        if values is not None and not isinstance(values, Mapping):
            row = np.asarray(values, np.float64)
            if row.shape != self._columns.shape:
                raise ValueError(f"expected {len(self._columns)} values, one for each of dofs, not {row.shape}")
            values = dict(zip((dof.name for dof in self.dofs), row))
        (native, reached, _, _), found = self._posed({**how, "set": values}, is_quick=not how)
        self._state = State(native)
        return Posed(reached, found)

    def _posed(self, how: dict[str, Any], is_quick: bool = False) -> tuple[_native._PosedFields, Diagnostics]:
        native = self._current
        return accept(run(lambda call: native.posed(call, how), how, is_quick=is_quick))

    def efforts(self, held: Iterable[str] = ()) -> Floats:
        """The force or torque, in SI units, that each of `dofs` must exert to hold the pose.

        In a loop, the joints or DoF that are `held` bear the load. Without them daekit chooses, and the others have 0.
        """
        present = dict(zip((dof.name for dof in self.dofs), self.values))
        names = [held] if isinstance(held, str) else held
        values = {name: present[name] if name in present else self.joints[name].values for name in names}
        efforts = self._posed({"set": values, "efforts": True})[0][2]
        assert efforts is not None
        return efforts[self._columns]

    def contacts(self) -> list[Contact]:
        """The links that touch in the present pose, but for those that a joint connects."""
        found = self._posed({"contacts": True})[0][3] or []
        return [Contact(self.links[first], self.links[second], depth, point) for first, second, depth, point in found]

    def forward_kinematics(
        self,
        values: Mapping[str, ArrayLike] | ArrayLike,
        links: str | Iterable[str] | None = None,
        **options: Unpack[CallOptions],
    ) -> Floats:
        """The poses in the world of the links, for many joint values at once. The scene stays as it is.

        `values` has the shape `(..., len(dofs))`, or maps some of `dofs` by name to arrays that broadcast together.
        The result has the shape `(..., number of links, 4, 4)`, or `(..., 4, 4)` if `links` is one name. Coupled
        joints follow, but limits are not heeded and loops are not shut; `sweep` does that.
        """
        how, columns = checked(options, CallOptions), self._columns
        if isinstance(values, Mapping):
            columns = np.array([self._column_of(name) for name in values], np.uint32)
            values = np.stack(np.broadcast_arrays(*values.values()), -1) if values else ()
        rows = np.array(values, np.float64, order="C")
        if rows.shape[-1:] != columns.shape:
            raise ValueError(f"expected the shape (..., {len(columns)}), with a column for each DoF, not {rows.shape}")
        if not np.isfinite(rows).all():
            raise ValueError("a value is not finite")
        names = [links] if isinstance(links, str) else links
        wanted = np.array(range(len(self.links)) if names is None else [self.links[n].index for n in names], np.uint32)
        native, count = self._current, int(np.prod(rows.shape[:-1]))
        poses = run(lambda call: native.forward_kinematics(call, count, rows, columns, wanted), how)
        return poses.reshape(rows.shape[:-1] + ((4, 4) if isinstance(links, str) else (len(wanted), 4, 4)))

    def _column_of(self, name: str) -> int:
        columns = {dof.name: place for place, dof in self._free_dofs.items()}
        own = self.joints[name].dofs if name in self.joints else ()
        key = own[0].name if len(own) == 1 else name
        if key not in columns:
            raise KeyError(f"{name} is none of the scene's dofs. {suggestion(name, columns)}".rstrip())
        return columns[key]

    def sweep(self, joint: str, start: float, stop: float, steps: int, **options: Unpack[SweepOptions]) -> Sweep:
        """Drives a joint through `steps + 1` samples, and solves at each. The scene stays as it is.

            turn = scene.sweep("drive", 0, 2 * math.pi, 360, track="coupler:tracer")
            curve = turn.tracks["coupler:tracer"][:, :3, 3]
        """
        native = self._current
        return self._swept(lambda call, how: native.sweep(call, joint, start, stop, max(steps, 0), how), options)

    def follow(self, frame: str, points: ArrayLike, **options: Unpack[SweepOptions]) -> Sweep:
        """Leads a link, or `LINK:SUBFRAME`, through rows of x, y, z, and perhaps qw, qx, qy, qz. See `sweep`."""
        native, rows = self._current, np.array(points, np.float64, order="C")
        if rows.ndim != 2 or len(rows) == 0:
            raise ValueError(f"expected a row for each point, not the shape {rows.shape}")
        return self._swept(lambda call, how: native.follow(call, frame, rows, how), {"track": frame, **options})

    def _swept(
        self,
        work: Callable[[_native.Call, dict[str, Any]], _native._Outcome[_native.Sweep]],
        options: Mapping[str, Any],
    ) -> Sweep:
        how = checked(options, SweepOptions)
        track = how.get("track", ())
        how.update(track=[track] if isinstance(track, str) else list(track), set=how.get("hold"))
        native, found = accept(run(lambda call: work(call, how), how))
        return Sweep(self, native, how["track"], found)

    def flatten(self) -> tuple[Floats, NDArray[np.int64]]:
        """All meshes as one, in the world: a row of x, y, z for each vertex, and of three indices for each triangle."""
        positions: list[Floats] = [np.empty((0, 3))]
        triangles: list[NDArray[np.int64]] = [np.empty((0, 3), np.int64)]
        count = 0
        for link in self.links:
            for widget in link.widgets:
                transform = link.pose @ widget.link_from_mesh
                turn = -1 if np.linalg.det(transform[:3, :3]) < 0 else 1
                positions.append(widget.mesh.positions @ transform[:3, :3].T + transform[:3, 3])
                triangles.append(widget.mesh.triangles[:, ::turn].astype(np.int64) + count)
                count += len(widget.mesh.positions)
        return np.concatenate(positions), np.concatenate(triangles)

    def write(self, path: Path, **options: Unpack[WriteOptions]) -> Diagnostics:
        """Writes the scene, as it is posed, as .dae, .zae, .glb, .obj, .stl, .urdf, .html, or for MuJoCo .xml or .mjcf.

        Its meshes and images go beside it, and the folder must exist. A warning names what the format cannot hold.
        It replaces no file that the scene was read from. If it raises `Error`, no file has changed.
        """
        return accept(self._write(path_of(path), checked(options, WriteOptions)))[1]

    def _write(self, path: bytes, how: dict[str, Any]) -> _native._Outcome[bool]:
        native, how = self._current, {**how, "diagnostics": self.diagnostics}
        return run(lambda call: native.write(call, path, how), how, self._inputs)

    def write_to_memory(self, name: Path, **options: Unpack[WriteOptions]) -> dict[str, bytes]:
        """The files that `write` would put in an empty folder for this name, the main one first."""
        return accept(self._write_to_memory(path_of(name), checked(options, WriteOptions)))[0]

    def _write_to_memory(self, name: bytes, how: dict[str, Any]) -> _native._Outcome[dict[str, bytes]]:
        native = self._current
        return run(lambda call: native.write_to_memory(call, name, how), how)

    def to_dict(self) -> dict[str, Any]:
        """The document of `daekit tree --format json`, which also has the totals, the cameras and the lights."""
        document: dict[str, Any] = json.loads(self._current.render_json())
        del document["diagnostics"]
        return document

    def copy(self) -> Scene:
        """A scene that can be posed apart from this one. The two share their meshes."""
        return Scene(self._current, self.diagnostics, self._inputs)

    def __deepcopy__(self, memo: object) -> Scene:
        return self.copy()

    def __str__(self) -> str:
        return self._current.render_tree().rstrip("\n")

    def __repr__(self) -> str:
        return f"<Scene: {len(self.links)} links, {len(self.joints)} joints, {len(self.clips)} clips>"

    def _repr_html_(self) -> str | None:
        if not _native.has_viewer():
            return None
        page = accept(self._write_to_memory(b"scene.html", {}))[0]["scene.html"].decode()
        frame = 'title="daekit scene" sandbox="allow-scripts allow-downloads" style="width:100%;height:560px;border:0"'
        return f'<iframe {frame} srcdoc="{html.escape(page)}"></iframe>'


def load_quietly(source: Source, how: dict[str, Any]) -> Scene:
    given, inputs = input_of(source), _native.FilesRead()
    outcome = run(lambda call: _native.load(call, given, how), how, inputs, is_quick=is_small(given))
    return Scene(*value_of(outcome), inputs)


def load(source: Source, **options: Unpack[LoadOptions]) -> Scene:
    """Loads COLLADA, glTF, URDF, OBJ, STL or a recipe; the content tells which it is.

    It repairs what has a clear intent, and finds meshes and images as the command does. Raises `Error` if the file
    cannot be read, or lacks data that the scene needs.
    """
    scene = load_quietly(source, checked(options, LoadOptions))
    warn_of(scene.diagnostics)
    return scene
