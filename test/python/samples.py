"""Small documents, and ways to look at findings."""

import os
import subprocess
import sys
from pathlib import Path

import daekit

ROOT = Path(__file__).resolve().parents[2]
ARM_URDF = "examples/robots_description/urdf/arm.urdf"
QUADRUPED = "examples/robots_description/urdf/quadruped.urdf"

TRIANGLE = """<library_geometries><geometry id="g"><mesh>
<source id="s"><float_array id="a" count="9">0 0 0 1 0 0 0 1 0</float_array><technique_common>
<accessor source="#a" count="3" stride="3">
<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor>
</technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>"""


def collada(node='<instance_geometry url="#g"/>', libraries=TRIANGLE, version="1.5.0"):
    """A document whose scene has one node, `n`, with this content."""
    year = "2008/03" if version == "1.5.0" else "2005/11"
    return f"""<COLLADA xmlns="http://www.collada.org/{year}/COLLADASchema" version="{version}">
<asset><created>2026-01-01T00:00:00Z</created><modified>2026-01-01T00:00:00Z</modified></asset>
{libraries}
<library_visual_scenes><visual_scene id="scene">
<node id="n">{node}</node>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>""".encode()


def codes(holder):
    """Of anything with diagnostics, or of a list of them."""
    return [found.code for found in getattr(holder, "diagnostics", holder)]


def start_python(*arguments, **options):
    """Another interpreter, which imports the same `daekit`."""
    environment = {**os.environ, "PYTHONPATH": str(Path(daekit.__file__).parents[1])}
    return subprocess.Popen([sys.executable, "-B", *arguments], env=environment, text=True, **options)
