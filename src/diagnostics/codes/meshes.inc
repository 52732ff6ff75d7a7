// DAEKIT_CODE(identifier, name, severity, summary, hint)
DAEKIT_CODE(invalid_mesh, "invalid-mesh", error,
            "An OBJ, MTL or STL file is malformed, or a file that is named as a mesh holds none.",
            "Correct the file, or export it again.")
DAEKIT_CODE(missing_material, "missing-material", error,
            "An OBJ file names a material library that is not found, or a material that no library defines.",
            "Put the MTL file beside the OBJ file, and check its 'newmtl' names against the 'usemtl' names.")
DAEKIT_CODE(unit_assumed, "unit-assumed", note, "An OBJ or STL file states neither a unit nor an up axis.",
            "To scale or turn the mesh, name it in a URDF file or a recipe.")
DAEKIT_CODE(invalid_gltf, "invalid-gltf", error,
            "A glTF file is malformed: a value has the wrong type, or an index or a range leads outside its data.",
            "Export the file again. The message names the place as a JSON pointer.")
DAEKIT_CODE(unsupported_gltf, "unsupported-gltf", error,
            "A glTF file is not of version 2, or requires an extension that daekit does not read.",
            "Export it as glTF 2.0, without compression and with PNG or JPEG images.")
DAEKIT_CODE(missing_buffer, "missing-buffer", error, "The file that holds a glTF model's numbers cannot be read.",
            "Put the .bin file beside the .gltf file. Letter case matters.")
