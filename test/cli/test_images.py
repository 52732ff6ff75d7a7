"""Which file an image's URL leads to, and which files may be read."""

import base64
from typing import Any

from models import PAINTED, TEXTURE, geometry, gltf, model, pack, png, put
from support import ProgramTest, codes, document


class Images(ProgramTest):
    def convert(self, url: str, *flags: str, to: str = "out.glb") -> Any:
        self.write("db/cart/meshes/a.dae", model(url))
        return self.report("convert", "db/cart/meshes/a.dae", to, *flags)["files"][0]

    def embeds(self, image: bytes, name: str = "out.glb") -> bool:
        return image in (self.folder / name).read_bytes()

    def test_a_path_that_is_right_needs_no_word(self) -> None:
        self.write("db/cart/model.config", "")
        own = self.folder / "db/cart/meshes"
        for path, url in (
            ("a#b.png", "a#b.png"),
            ("c.png", f"file://localhost{own}/c.png"),
            ("../textures/d.png", "../textures/d.png"),
            ("../art/e.png", "../art/e.png"),
            ("unused.png", "data:image/png;base64," + base64.b64encode(png()).decode().rstrip("=")),
        ):
            with self.subTest(url):
                own.mkdir(parents=True, exist_ok=True)
                put(own / path, png())
                self.assertEqual(codes(self.convert(url)), [])
                self.assertTrue(self.embeds(png()))

    def test_a_wrong_path_is_searched_by_its_tail_and_the_choice_is_named(self) -> None:
        put(self.folder / "db/cart/materials/textures/oak.png", png(1))
        put(self.folder / "db/cart/meshes/old/Pine.PNG", png(2))
        put(self.folder / "db/cart/meshes/pine.png", png(3))
        for url, red, taken in (
            ("oak.png", 1, "../materials/textures/oak.png"),
            ("C:\\work\\oak.png", 1, "../materials/textures/oak.png"),
            ("file:///C:/work/old/Pine.PNG", 2, "old/Pine.PNG"),
            ("OAK.png", 1, "../materials/textures/oak.png"),
        ):
            with self.subTest(url):
                said = [d["message"] for d in self.convert(url)["diagnostics"] if d["code"] == "image-substituted"]
                self.assertIn(f"'{taken}'", said[0])
                self.assertTrue(self.embeds(png(red)))
        self.assertEqual(codes(self.report("validate", "db/cart/meshes/a.dae")["files"][0]), ["missing-image"])

    def test_the_name_of_a_guess_has_no_control_character(self) -> None:
        put(self.folder / "OAK\x1b.png", png())
        (found,) = self.report("validate", self.write("a.dae", model("oak%1B.png")))["files"][0]["diagnostics"]
        self.assertRegex(found["message"], r"loading takes 'OAK[^\x1b]+\.png'$")

    def test_nothing_is_guessed_among_files_that_differ(self) -> None:
        put(self.folder / "db/cart/textures/oak.png", png(1))
        put(self.folder / "db/cart/materials/textures/oak.png", png(1))
        self.assertEqual(codes(self.convert("oak.png")), ["image-substituted"])
        put(self.folder / "db/cart/textures/oak.png", png(2))
        self.assertEqual(codes(self.convert("oak.png")), ["missing-image", "texture-left-out"])

    def test_a_refusal_names_the_flag_that_allows_the_file(self) -> None:
        put(self.folder / "db/common/oak.png", png())
        self.assertIn("--search-path", self.convert("../../common/oak.png")["diagnostics"][0]["hint"])
        self.assertFalse(self.embeds(png()))
        self.assertEqual(codes(self.convert("../../common/oak.png", "--search-path", "db/common")), [])
        self.daekit("convert", "db", "--out-dir", "all", "--to", "glb")
        self.assertTrue(self.embeds(png(), "all/cart/meshes/a.glb"))
        self.daekit("convert", "db", "--out-dir", "all", "--to", "glb", "--confine")
        self.assertFalse(self.embeds(png(), "all/cart/meshes/a.glb"))

    def test_links_do_not_lead_out(self) -> None:
        put(self.folder / "private/oak.png", png())
        (self.folder / "db/cart/meshes").mkdir(parents=True)
        (self.folder / "db/cart/textures").symlink_to("../../private")
        (self.folder / "db/cart/meshes/oak.png").symlink_to("../../../private/oak.png")
        for url in ("oak.png", "../textures/oak.png", "C:/OAK.png"):
            self.convert(url)
            self.assertFalse(self.embeds(png()), url)

    def test_only_images_are_taken(self) -> None:
        self.write("db/cart/model.sdf", "a secret")
        self.assertIn("not-an-image", codes(self.convert("../model.sdf", to="out.dae")))
        self.daekit("fix", "db", "--out-dir", "fixed")
        self.assertEqual([name for name in self.files() if self.embeds(b"a secret", name)], ["db/cart/model.sdf"])

    def test_xml_base_moves_relative_urls_unless_it_is_of_another_disk(self) -> None:
        put(self.folder / "oak.png", png(1))
        put(self.folder / "maps/oak.png", png(2))
        for base, red in (("maps/", 2), ("file:///C:/work/", 1)):
            self.write("a.dae", model("oak.png").replace("<COLLADA", f'<COLLADA xml:base="{base}"'))
            self.daekit("convert", "a.dae", "out.glb")
            self.assertTrue(self.embeds(png(red)))

    def test_one_image_under_many_names_is_written_once(self) -> None:
        put(self.folder / "a.png", png())
        put(self.folder / "b.png", png())
        glowing = PAINTED.replace("<lambert>", f"<lambert><emission>{TEXTURE.replace('s0', 's1')}</emission>")
        self.write("a.dae", model("./a.png", "b.png", shader=glowing))
        self.daekit("convert", "a.dae", "out.glb")
        self.assertEqual(len(gltf(self.folder / "out.glb")["images"]), 1)

    def test_archives_hold_archives_and_a_manifest_picks_a_node(self) -> None:
        inner = pack(self.folder / "inner", {"p.dae": document(libraries=geometry())})
        nodes = "".join(
            f'<node id="{name}"><instance_geometry url="{url}#g"/></node>'
            for name, url in (("one", "in.zip/p.dae"), ("two", "in.zip"))
        )
        for fragment, triangles in (("", 2), ("#two", 1), ("#nothing", 2)):
            manifest = f"<dae_root>a.dae{fragment}</dae_root>"
            pack(self.folder / "a.zae", {"manifest.xml": manifest, "a.dae": document(nodes), "in.zip": inner})
            self.daekit("fix", "a.zae", "b.zae", "--reformat", "--force")
            for name in ("a.zae", "b.zae"):
                self.assertEqual(self.report("tree", name)["summary"]["triangles"], triangles)

    def test_a_folder_search_takes_kmz_files(self) -> None:
        self.write("in/a.dae", document())
        pack(self.folder / "in/a.kmz", {"doc.kml": "<kml/>", "models/a.dae": model("OAK.png"), "images/oak.png": png()})
        self.daekit("convert", "in", "--out-dir", "out", "--to", "glb")
        self.assertEqual(self.files("out"), ["a.glb", "a_kmz.glb"])
        self.assertTrue(self.embeds(png(), "out/a_kmz.glb"))
