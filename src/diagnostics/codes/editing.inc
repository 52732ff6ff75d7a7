// DAEKIT_CODE(identifier, name, severity, summary, hint)
DAEKIT_CODE(still_needed, "still-needed", error,
            "An element cannot be removed, as another that stays cannot do without it. Nothing is removed.",
            "Remove both in one call, or change the one that needs the other first.")
DAEKIT_CODE(also_removed, "also-removed", note,
            "An element went with one that was removed, as it referred to that or was left incomplete.",
            "To keep it, point it at another element first.")
DAEKIT_CODE(other_convention, "other-convention", warning,
            "An imported element keeps its unit and up axis in an <asset> of its own, which most programs ignore.",
            "Import a node or a visual scene that has one unit and up axis throughout, which gets a matrix instead.")
