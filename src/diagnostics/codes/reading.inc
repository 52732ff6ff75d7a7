// DAEKIT_CODE(identifier, name, severity, summary, hint)
DAEKIT_CODE(cannot_read, "cannot-read", error, "A path cannot be read.",
            "Check that the file exists and that you may read it.")
DAEKIT_CODE(would_overwrite, "would-overwrite", error,
            "The output would replace an input or another file that must be kept, so nothing is written.",
            "Write to another name or folder.")
DAEKIT_CODE(output_exists, "output-exists", error,
            "The output would replace a file that is not marked as written by daekit, so nothing is written.",
            "Add --force to replace it, or choose another name.")
DAEKIT_CODE(cannot_write, "cannot-write", error, "A path cannot be written.",
            "Check that the folder exists, that you may write to it, and that the disk has room.")
DAEKIT_CODE(cancelled, "cancelled", error, "The calling program stopped the operation, and nothing was written.",
            "Run it again, and let it finish.")
DAEKIT_CODE(findings_omitted, "findings-omitted", note,
            "A code occurred more than 1,000 times in one file; the rest are counted, not listed.",
            "Mend the listed findings and run again.")
DAEKIT_CODE(too_large, "too-large", error, "The XML is larger than the limit, which is 4 GiB unless it was changed.",
            "Split the file, or raise the limit if you trust it.")
DAEKIT_CODE(too_deep, "too-deep", error,
            "Elements are nested deeper than the limit, which is 1,000 levels unless it was changed.",
            "Continue long chains through <library_nodes> and <instance_node>, or raise the limit, up to 4,000.")
DAEKIT_CODE(too_many_names, "too-many-names", error,
            "Elements, attributes and namespaces have more than 10,000 different names between them.",
            "Keep data in text or in the values of attributes, and not in their names.")
DAEKIT_CODE(entity_declaration, "entity-declaration", error,
            "The DOCTYPE declares an entity. Entities are never expanded, as they can exhaust memory or read "
            "other files.",
            "Write the entities' text in their place, and remove the DOCTYPE.")
DAEKIT_CODE(not_well_formed, "not-well-formed", error, "The file breaks the syntax of XML.",
            "'daekit fix' mends unescaped characters and repeated attributes; anything else needs an editor.")
DAEKIT_CODE(truncated, "truncated", error, "The file ends before its XML does.",
            "Export or copy the file again: the rest of it is lost.")
DAEKIT_CODE(wrong_encoding, "wrong-encoding", error,
            "The bytes of the file are not in the encoding that it declares, or in UTF-8 if it declares none.",
            "Save the file as UTF-8, or run 'daekit fix'.")
DAEKIT_CODE(bad_archive, "bad-archive", error, "A zip archive is damaged, or holds no COLLADA document.",
            "A .zae is a zip of a .dae, its images, and a manifest.xml whose <dae_root> names the .dae.")
DAEKIT_CODE(archive_manifest, "archive-manifest", warning,
            "An archive does not say which of its documents is the root, so one was chosen.",
            "Add a manifest.xml that holds <dae_root>./NAME.dae</dae_root>.")
DAEKIT_CODE(not_collada, "not-collada", error, "The file is of another kind, or its root element is not <COLLADA>.",
            "Check that this is the file you meant.")
DAEKIT_CODE(wrong_namespace, "wrong-namespace", error, "<COLLADA> is not in the namespace of COLLADA 1.4 or 1.5.",
            "Set xmlns to http://www.collada.org/2005/11/COLLADASchema for 1.4, or to "
            "http://www.collada.org/2008/03/COLLADASchema for 1.5, or run 'daekit fix'.")
DAEKIT_CODE(cannot_bind, "cannot-bind", error, "XML and the generated classes for it do not fit each other.",
            "'daekit validate', with --profile for an extra, names the fault in a file.")
DAEKIT_CODE(invalid_extra, "invalid-extra", error,
            "An element in a <technique> breaks the MSim schema, or the schema given for its profile.",
            "Compare the element with its profile's schema.")
DAEKIT_CODE(unknown_extra, "unknown-extra", error,
            "A <technique> holds an element that its profile's schema does not declare. For MSim this is a "
            "warning, and the element is ignored.",
            "Check the element's spelling and namespace.")
DAEKIT_CODE(bad_profile_schema, "bad-profile-schema", error, "The schema given for a profile cannot be compiled.",
            "Mend the schema. All that it imports or includes, but for COLLADA's, must be local files.")
