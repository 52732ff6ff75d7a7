"""glTF on its way to COLLADA and back, and the brightness of its lights."""

from __future__ import annotations

import json
from pathlib import Path

import numpy as np
from assets import character
from collada_outputs import check_convert
from models import model
from subject import ROOT, Subject, require, run

DIFFUSE = np.array([0.8, 0.5, 0.2])
WHITE = "<color>1 1 1</color>"
FADING = "<constant_attenuation>0.5</constant_attenuation><quadratic_attenuation>0.01</quadratic_attenuation>"
SPOT = "<falloff_angle>120</falloff_angle><falloff_exponent>4</falloff_exponent>"
ABOVE = "<translate>0.3 0.5 10</translate>"
# A light, its node's transforms, and what COLLADA's lighting equation multiplies the diffuse colour by.
LIGHTS = [
    (f"<directional>{WHITE}</directional>", "", 1.0),
    ("<directional><color>0.8 0.8 0.8</color></directional>", "<rotate>1 0 0 60</rotate>", 0.4),
    (f"<point>{WHITE}</point>", ABOVE, 1.0),
    (f"<point>{WHITE}{FADING}</point>", ABOVE, 1 / 1.5),
    (f"<spot>{WHITE}{SPOT}</spot>", ABOVE, 1.0),
    (f"<spot>{WHITE}{SPOT}</spot>", ABOVE + "<rotate>1 0 0 61</rotate>", 0.0),
]


def write_character(folder: Path) -> Path:
    (folder / "character.glb").write_bytes(character().glb())
    return folder / "character.glb"


def check_way_back(subject: Subject) -> None:
    there = Subject(subject.daekit, subject.convert("there.glb"), subject.folder)
    check_convert(there)
    back = Subject(subject.daekit, subject.folder / "converted.dae", subject.folder)
    run("node", ROOT / "apps/viewer/test/validate-glb.js", there.path, back.convert("back.glb"))


def lit_triangle(light: str, transforms: str) -> str:
    libraries = (
        f'<library_lights><light id="l"><technique_common>{light}</technique_common></light></library_lights>'
        '<library_cameras><camera id="c"><optics><technique_common><perspective><yfov>1</yfov><znear>1</znear>'
        "<zfar>20</zfar></perspective></technique_common></optics></camera></library_cameras>"
    )
    nodes = f'<node>{transforms}<instance_light url="#l"/></node><node>{ABOVE}<instance_camera url="#c"/></node>'
    text: str = model(shader=f"<lambert><diffuse><color>{' '.join(map(str, DIFFUSE))} 1</color></diffuse></lambert>")
    return text.replace("<library_effects>", libraries + "<library_effects>").replace("</node>", "</node>" + nodes)


def check_lights(subject: Subject) -> None:
    """A glTF surface also reflects about a hundredth of the light."""
    outputs = []
    for number, (light, transforms, _) in enumerate(LIGHTS):
        (path := subject.folder / f"{number}.dae").write_text(lit_triangle(light, transforms))
        outputs.append(Subject(subject.daekit, path, subject.folder).convert(f"{number}.glb"))
    shades = json.loads(run("node", ROOT / "apps/viewer/test/shade-glb.js", *outputs))
    for (light, _, factor), shade in zip(LIGHTS, shades, strict=True):
        require(np.abs(shade - factor * DIFFUSE).max() < 0.04, f"{light} gives {shade}, not {factor * DIFFUSE}")
