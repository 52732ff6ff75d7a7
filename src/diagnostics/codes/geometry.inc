// DAEKIT_CODE(identifier, name, severity, summary, hint)
DAEKIT_CODE(invisible_material, "invisible-material", note, "A material has an opacity of zero.",
            "Some exporters write <transparency> the wrong way round. With opaque=\"A_ONE\", 1 is opaque.")
