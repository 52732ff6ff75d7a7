"""COLLADA 1.4.1 from `convert` and from `write_document`, against assimp, pycollada and three.js."""

from __future__ import annotations

import itertools
import re
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import numpy as np
from awkward import AWKWARD, BANNER, IMAGES
from collada_readers import Moment, Reading, read_with_assimp, read_with_pycollada, read_with_three
from subject import Array, Subject, require, run

DIRECTIONS = np.array([way for way in itertools.product((-1.0, 0.0, 1.0), repeat=3) if any(way)])
DIRECTIONS /= np.linalg.norm(DIRECTIONS, axis=1, keepdims=True)
# Of the model's size. Sampling a clip may take 0.001.
TOLERANCE = 0.002


def write_models(folder: Path) -> list[Path]:
    """The first is textured and skinned, and all three programs read it as it is."""
    for name, content in IMAGES.items():
        (folder / name).write_bytes(content)
    paths = {folder / f"{name}.dae": text for name, text in {"banner": BANNER, **AWKWARD}.items()}
    for path, text in paths.items():
        path.write_text(text, encoding="utf-8")
    return list(paths)


def read_obj(path: Path) -> tuple[Array, Array]:
    """The corners of the triangles, and their coordinates on a colour texture."""
    library = path.with_suffix(".mtl")
    entries = library.read_text("utf-8").split("newmtl ")[1:] if library.exists() else []
    painted = {entry.split()[0] for entry in entries if re.search("^map_Kd ", entry, re.MULTILINE)}
    lists: dict[str, list[list[str]]] = {"v": [], "vt": []}
    corners, texcoords, material = [], [], ""
    for keyword, *words in (line.split() for line in path.read_text("utf-8").splitlines() if line):
        if keyword in lists:
            lists[keyword].append(words)
        elif keyword == "usemtl":
            material = words[0]
        elif keyword == "f":
            for position, texcoord, *_ in ((word + "/").split("/") for word in words):
                corners.append(lists["v"][int(position) - 1][:3])
                texcoords.append(lists["vt"][int(texcoord) - 1] if texcoord and material in painted else ["nan"] * 2)
    return np.array(corners, dtype=float).reshape(-1, 3), np.array(texcoords, dtype=float).reshape(-1, 2)


def areas_of(corners: Array) -> Array:
    first, second, third = corners.reshape(-1, 3, 3).transpose(1, 0, 2)
    return np.array(np.linalg.norm(np.cross(second - first, third - first), axis=1))


def outline(corners: Array) -> Array:
    """Lengths that do not depend on the order of the triangles: how far they reach, their centre and their size."""
    areas = areas_of(corners)
    centre = areas @ corners.reshape(-1, 3, 3).mean(axis=1) / max(areas.sum(), 1e-300)
    return np.array([*(corners @ DIRECTIONS.T).max(axis=0), *centre, np.sqrt(areas.sum()) / 4])


def paint(corners: Array, texcoords: Array) -> Array:
    """The share of the area that has a colour texture, and the mean of the coordinates on it."""
    middles, areas = texcoords.reshape(-1, 3, 2).mean(axis=1), areas_of(corners)
    rows = np.column_stack([np.isfinite(middles[:, 0]), np.nan_to_num(middles)])
    return np.array(areas @ rows / max(areas.sum(), 1e-300))


def moments_of(subject: Subject, output: Path) -> dict[Moment, str]:
    """With the name of each one's clip. None of the programs plays the weights of a morph."""
    tree = subject.tree()
    animations = ElementTree.parse(output).findall("{*}library_animations/{*}animation")
    morphing = {
        index
        for index, animation in enumerate(animations)
        if any("/weights" in channel.attrib["target"] for channel in animation.findall("{*}channel"))
    }
    # assimp drops a clip in which no node moves.
    clips = tree["clips"][: min(morphing, default=None)]
    return {
        (index, share * (clip["end"] - clip["start"])): clip["name"]
        for index, clip in enumerate(clips)
        for share in (0.23, 0.61, 0.97)
    }


def compare(subject: Subject, output: Path) -> None:
    """Each program must find the triangles, textures and motion that daekit finds in the subject."""
    moments = moments_of(subject, output)
    options: list[list[str]] = [[]]
    options += [[f"--clip={clip}", f"--time={seconds}"] for (_, seconds), clip in moments.items()]
    stills = [read_obj(subject.convert("still.obj", "--up-axis", "y", *moment)) for moment in options]
    readings: dict[str, Reading] = {
        "assimp": read_with_assimp(output, list(moments)),
        "pycollada": read_with_pycollada(output),
        "three.js": read_with_three(output, list(moments)),
    }
    for program, reading in readings.items():
        for found, (wanted, _), moment in zip(reading.poses, stills, options):
            require(len(found) == len(wanted), f"{program} finds {len(found) // 3} triangles, not {len(wanted) // 3}")
            if len(wanted) > 0:
                off = np.abs(outline(found) - outline(wanted)).max() / np.linalg.norm(np.ptp(wanted, axis=0))
                require(off <= TOLERANCE, f"{program} is off by {off:.3g} of the model's size {' '.join(moment)}")
        shown, meant = paint(reading.poses[0], reading.texcoords), paint(*stills[0])
        require(np.allclose(shown, meant, rtol=1e-3, atol=1e-3), f"{program} has the paint {shown}, not {meant}")
        missing = [name for name in reading.images if not (output.parent / unquote(name)).is_file()]
        require(not missing, f"{program} asks for the images {missing}")


def check_convert(subject: Subject) -> None:
    output = subject.convert("converted.dae", "--collada", "1.4")
    run(subject.daekit, "validate", output)
    compare(subject, output)


def check_rewrite(subject: Subject) -> None:
    """The test program is in the build folder that has daekit."""
    output = subject.folder / "rewritten.dae"
    run(Path(subject.daekit).parents[1] / "test/document/daekit-rewrite", subject.path, output)
    compare(subject, output)
