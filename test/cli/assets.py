"""Small glTF files, and the pixels of the PNG files that daekit writes."""

import base64
import json
import math
import struct
import zlib
from typing import Any

from models import png
from player import WIDTHS, Numbers
from rigs import TRIANGLE

COMPONENT_TYPES = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "I": 5125, "f": 5126}
TYPES = {width: name for name, width in WIDTHS.items()}


def about_z(degrees: float) -> Numbers:
    return [0, 0, math.sin(math.radians(degrees / 2)), math.cos(math.radians(degrees / 2))]


def data_uri(content: bytes, kind: str = "application/octet-stream") -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


class Asset:
    """It starts as the triangle, on the node `n`. Tests edit `json` as they like."""

    def __init__(self) -> None:
        self.binary = b""
        self.json: dict[str, Any] = {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}]}
        self.node = self.json.setdefault("nodes", [{"name": "n", "mesh": 0}])[0]
        self.attributes = {"POSITION": self.accessor(TRIANGLE)}
        self.primitive: dict[str, Any] = {"attributes": self.attributes}
        self.json["meshes"] = [{"primitives": [self.primitive]}]

    def add(self, kind: str, **members: Any) -> int:
        self.json.setdefault(kind, []).append(members)
        return len(self.json[kind]) - 1

    def view(self, content: bytes, **members: Any) -> int:
        index = self.add("bufferViews", buffer=0, byteOffset=len(self.binary), byteLength=len(content), **members)
        self.binary += content + bytes(-len(content) % 4)
        return index

    def accessor(self, rows: Any, kind: str = "f", **members: Any) -> int:
        rows = [row if isinstance(row, list) else [row] for row in rows]
        view = self.view(b"".join(struct.pack(f"<{len(row)}{kind}", *row) for row in rows))
        shape = {"count": len(rows), "type": TYPES[len(rows[0])], "componentType": COMPONENT_TYPES[kind]}
        return self.add("accessors", bufferView=view, **shape, **members)

    def animate(self, path: str, times: Numbers, values: Any, how: str = "LINEAR", node: int = 0, **more: Any) -> None:
        """Adds an animation with one channel."""
        sampler = {"input": self.accessor(times), "output": self.accessor(values), "interpolation": how}
        self.json["accessors"][sampler["input"]] |= {"min": times[:1], "max": times[-1:]}
        channel = {"sampler": 0, "target": {"node": node, "path": path}}
        self.add("animations", samplers=[sampler], channels=[channel], **more)

    def texture(self, red: int = 255, **members: Any) -> dict[str, Any]:
        """What a material names a new texture by. The triangle gets coordinates."""
        self.attributes["TEXCOORD_0"] = self.accessor([[0, 0], [1, 0], [0, 1]])
        image = self.add("images", bufferView=self.view(png(red)), mimeType="image/png")
        return {"index": self.add("textures", source=image, **members)}

    def paint(self, **members: Any) -> None:
        self.primitive["material"] = self.add("materials", **members)

    def text(self, uri: str = "") -> str:
        """Without a URI, the buffer is embedded."""
        buffers = [{"byteLength": len(self.binary), "uri": uri or data_uri(self.binary)}]
        return json.dumps({"buffers": buffers} | self.json, indent=1)

    def glb(self) -> bytes:
        text = json.dumps({"buffers": [{"byteLength": len(self.binary)}]} | self.json).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.binary), b"BIN")
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks) + len(self.binary)) + chunks + self.binary


def character() -> Asset:
    """A textured triangle whose tip follows the bone `tip`, with the morph `smile` and the clips `bow` and `grin`."""
    asset = Asset()
    asset.paint(pbrMetallicRoughness={"baseColorTexture": asset.texture(), "metallicFactor": 0})
    asset.json["scenes"][0]["nodes"].append(asset.add("nodes", name="hip", children=[2]))
    asset.add("nodes", name="tip", translation=[0, 1, 0])
    binds = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1] for y in (0, -1)]
    asset.node["skin"] = asset.add("skins", joints=[1, 2], inverseBindMatrices=asset.accessor(binds))
    asset.attributes["JOINTS_0"] = asset.accessor([[0, 0, 0, 0], [0, 1, 0, 0], [1, 0, 0, 0]], "B")
    asset.attributes["WEIGHTS_0"] = asset.accessor([[1, 0, 0, 0], [0.75, 0.25, 0, 0], [1, 0, 0, 0]])
    asset.primitive["targets"] = [{"POSITION": asset.accessor([[0, 0, 1], [0, 0, 0], [0, 0, 0]])}]
    asset.json["meshes"][0]["extras"] = {"targetNames": ["smile"]}
    asset.animate("rotation", [0, 2], [about_z(0), about_z(90)], node=2, name="bow")
    asset.animate("weights", [0, 1], [0, 1], name="grin")
    return asset


def texels(image: bytes) -> list[list[int]]:
    """Of an RGBA PNG with one chunk of data, row by row."""
    width = struct.unpack_from(">I", image, 16)[0] * 4
    data = zlib.decompressobj().decompress(image[image.index(b"IDAT") + 4 :])
    rows = [[0] * (4 + width)]
    for start in range(0, len(data), width + 1):
        row, above = [0] * 4, rows[-1]
        for k, byte in enumerate(data[start + 1 : start + 1 + width]):
            left, up, corner = row[k], above[k + 4], above[k]
            nearest = min((abs(left + up - corner - near), n, near) for n, near in enumerate((left, up, corner)))[2]
            row.append((byte + (0, left, up, (left + up) // 2, nearest)[data[start]]) % 256)
        rows.append(row)
    return [row[k : k + 4] for row in rows[1:] for k in range(4, 4 + width, 4)]
