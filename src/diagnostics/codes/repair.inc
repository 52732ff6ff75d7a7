// DAEKIT_CODE(identifier, name, severity, summary, hint)
DAEKIT_CODE(ambiguous_reference, "ambiguous-reference", error,
            "A reference names an id that two different elements of the right kind have.",
            "Give each element its own id, and name the one that you mean.")
DAEKIT_CODE(not_upgraded, "not-upgraded", warning, "A COLLADA 1.4 document holds something that 1.5 has no form for.",
            "If you need it, keep the document in 1.4: 'daekit fix' does, unless told to upgrade.")
DAEKIT_CODE(hint_not_upgraded, "hint-not-upgraded", note,
            "A COLLADA 1.4 document gives a hint, such as an image's pixel format, that 1.5 has no place for.",
            "Nothing that is drawn changes.")
DAEKIT_CODE(not_downgraded, "not-downgraded", warning,
            "A document holds something that COLLADA 1.4.1 has no form for. It is an error if 1.4 was asked for.",
            "Most other programs read only 1.4.1. Remove the element, or ask for 1.5.")
DAEKIT_CODE(name_respelt, "name-respelt", note,
            "A name has a space or another character that COLLADA 1.4.1 does not allow in it.",
            "An <extra> keeps the name for daekit. Other programs show the new spelling.")
DAEKIT_CODE(file_copied, "file-copied", note,
            "A file that a written document refers to was copied, so that it is found from the output.",
            "Keep the copy with the output.")
DAEKIT_CODE(path_changed, "path-changed", warning,
            "A relative path in a written document was changed, so that it leads to the same file from the output.",
            "Keep the output where it is, or move the file with it.")
DAEKIT_CODE(file_left_behind, "file-left-behind", warning,
            "A file that a written document refers to may not be read, so it did not go with the output.",
            "Copy the file yourself, or keep it in the document's folder and read with external_files.")
DAEKIT_CODE(fix_failed, "fix-failed", error, "A document has a fault with no clear repair, so nothing was written.",
            "Mend the errors that are listed with this one, or export the file again.")
DAEKIT_CODE(conditioned, "conditioned", note, "The meshes of a document were rewritten, and this is what they hold.",
            "Each pair of counts is from before and after.")
DAEKIT_CODE(not_conditioned, "not-conditioned", warning, "A mesh, or a part of it, stays as it is.",
            "'daekit validate' names a mesh's faults. Data that other elements use too is not welded.")
DAEKIT_CODE(harmless_repairs, "harmless-repairs", note,
            "Faults of a converted file were repaired in ways that cannot change the model.",
            "--verbose lists them, and 'daekit fix' mends them in the file.")
