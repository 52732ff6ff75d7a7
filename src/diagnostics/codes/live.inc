// DAEKIT_CODE(identifier, name, severity, summary, hint)
DAEKIT_CODE(invalid_behaviour, "invalid-behaviour", error, "A behaviour breaks the rules of its format.",
            "docs/reference/behaviours.md describes the format.")
DAEKIT_CODE(unknown_script_type, "unknown-script-type", error, "A behaviour's script is in another language than Lua.",
            "Write it in Lua, and set type=\"lua\".")
DAEKIT_CODE(unknown_function, "unknown-function", warning, "A handler names a function that no script in its file names.",
            "Define the function in a <script> of this object or of one above it, or correct the name.")
DAEKIT_CODE(invalid_event, "invalid-event", error, "An event that was given to a world cannot be used.",
            "Write one object on each line, such as {\"time\": 1, \"type\": \"GRAB\", \"object\": \"hand\"}.")
DAEKIT_CODE(invalid_vocabulary, "invalid-vocabulary", error, "A LODS vocabulary breaks the rules of its format.",
            "docs/reference/vocabularies.md describes the format.")
DAEKIT_CODE(type_syntax, "type-syntax", error, "A type expression of a vocabulary cannot be read.",
            "Write a name, or one of vec(COUNT,TYPE), float(32), float(64), int(LOW,HIGH) and uint(LOW,HIGH).")
DAEKIT_CODE(undefined_type, "undefined-type", error, "A vocabulary uses a type or an interface that it does not define.",
            "Add a <typedef> or an <interface> of that name, or correct the name.")
DAEKIT_CODE(duplicate_iid, "duplicate-iid", error, "Two interfaces of a vocabulary have the same iid.",
            "Give one of them a number that no other interface has.")
DAEKIT_CODE(duplicate_pid, "duplicate-pid", error, "Two properties of an interface have the same pid.",
            "Give one of them another number. The inherited properties count too.")
DAEKIT_CODE(definition_cycle, "definition-cycle", error, "An interface inherits from itself, or a type is defined by itself.",
            "Remove one step of the cycle.")
DAEKIT_CODE(invalid_object, "invalid-object", error, "The description of an object does not fit its vocabulary.",
            "docs/reference/vocabularies.md shows how an object is written.")
DAEKIT_CODE(cannot_listen, "cannot-listen", error, "The server cannot listen on its port.",
            "Choose another with --port, or leave that out to get a free one.")
