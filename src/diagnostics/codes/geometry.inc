// DAEKIT_CODE(identifier, name, severity, summary, hint)
DAEKIT_CODE(invisible_material, "invisible-material", note, "A material has an opacity of zero.",
            "Some exporters write <transparency> the wrong way round. Try --transparency inverted.")
DAEKIT_CODE(image_substituted, "image-substituted", note,
            "An image is not where its path says, and a file with a matching name is taken in its place.",
            "If that is the wrong file, correct the path.")
DAEKIT_CODE(not_an_image, "not-an-image", warning, "What an <image> names is no image, and is not read.",
            "Put the real image there. For a Git LFS pointer, run 'git lfs pull'.")
DAEKIT_CODE(morph_approximated, "morph-approximated", warning,
            "A morph blends what a skin gives, or has a controller as a target, which a scene cannot hold.",
            "Make each target a geometry, and put skins on top of morphs.")
