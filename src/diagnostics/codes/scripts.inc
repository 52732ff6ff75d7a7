// DAEKIT_CODE(identifier, name, severity, summary, hint)
DAEKIT_CODE(not_a_recipe, "not-a-recipe", error, "The file's root element is not <entityrecipes>.",
            "Name an .entityrecipe file.")
DAEKIT_CODE(invalid_recipe, "invalid-recipe", error, "A recipe breaks the rules of its format.",
            "docs/reference/recipes.md describes the format.")
DAEKIT_CODE(unbound_placeholder, "unbound-placeholder", error, "No binding gives a value for a placeholder.",
            "Add a <bind> with the placeholder's name, without the $.")
DAEKIT_CODE(unknown_adapter, "unknown-adapter", error, "A binding names an adapter that its recipe lacks.",
            "Add the <adapter> to <adapters>, or correct the name.")
DAEKIT_CODE(recipe_chosen, "recipe-chosen", note, "The file has several recipes, and none was named.",
            "Choose one with --recipe NAME. 'daekit recipe FILE --list' shows them.")
DAEKIT_CODE(script_syntax, "script-syntax", error, "A script is not valid Lua 5.4.", "Correct it at or before this line.")
DAEKIT_CODE(script_error, "script-error", error, "A script raises an error, or gives a result that cannot be used.",
            "print(...) in the script shows its values. docs/reference/scripts.md lists what the sandbox has.")
DAEKIT_CODE(script_limit, "script-limit", error, "A script passes a limit on time, memory or the size of its result.",
            "Look for a loop that never ends. docs/reference/scripts.md lists the limits.")
DAEKIT_CODE(script_output, "script-output", note, "A script has called print.", "")
DAEKIT_CODE(invalid_linkage, "invalid-linkage", error, "A recipe's entity does not describe a linkage.",
            "docs/reference/mechanisms.md lists the keys. 'daekit recipe FILE' shows the entity.")
DAEKIT_CODE(unconnectable, "unconnectable", error, "A recipe joins two subframes whose connectable types disagree.",
            "Join other subframes, or add the type to the subframe's 'connects' or 'joint_types'.")
DAEKIT_CODE(position_guessed, "position-guessed", note,
            "Nothing in a recipe says roughly where a point lies, so the mechanism may be on another branch.",
            "Give the point a rough position in 'near'.")
