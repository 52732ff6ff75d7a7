// DAEKIT_CODE(identifier, name, severity, summary, hint)

// Ids and references.
DAEKIT_CODE(duplicate_id, "duplicate-id", error, "Two elements have the same id.",
            "Give each element its own id, and update the references to the one that you rename.")
DAEKIT_CODE(duplicate_sid, "duplicate-sid", error, "Two children of one element have the same sid.",
            "Rename one of them: a reference can reach only the first.")
DAEKIT_CODE(unresolved_reference, "unresolved-reference", error, "A URL or an id reference names no element.",
            "Correct the reference, or add the element that it names. Ids are case-sensitive.")
DAEKIT_CODE(url_without_hash, "url-without-hash", error,
            "A URL spells an id of this document without '#', so it names a file.",
            "Put '#' before the id.")
DAEKIT_CODE(wrong_target, "wrong-target", error, "A reference leads to the wrong kind of element.",
            "Point it at an element of the kind that the message names.")
DAEKIT_CODE(unresolved_sid, "unresolved-sid", error, "A sid, or a path of an id and sids, names no element.",
            "A path starts with an id, and each step after a '/' is the sid of an element below the last.")
DAEKIT_CODE(unresolved_parameter, "unresolved-parameter", error, "A name refers to no parameter in scope.",
            "Declare it with a <newparam> that has this sid, or correct the name.")
DAEKIT_CODE(missing_document, "missing-document", error,
            "A URL names another document that does not exist or is not COLLADA.",
            "Put that document beside this one, or correct the URL. File names are case-sensitive.")
DAEKIT_CODE(outside_reference, "outside-reference", warning,
            "A URL leads out of the allowed folders or the archive, and is not followed.",
            "Copy what it names beside the file, or allow its folder with --search-path DIR.")
DAEKIT_CODE(reference_not_followed, "reference-not-followed", note,
            "A URL names another document, and other files were not to be read.",
            "Read the document from a path, with external files switched on.")
DAEKIT_CODE(instance_cycle, "instance-cycle", error, "An element contains or instances itself.",
            "Remove one of the references that form the cycle.")
DAEKIT_CODE(missing_image, "missing-image", warning, "An image file does not exist.",
            "Put the file where the path says, or name its folder with --search-path DIR. With --confine, only the "
            "document's own folder is searched.")
DAEKIT_CODE(inverted_transparency, "inverted-transparency", warning,
            "A file counts <transparency> backwards, with 0 for opaque, as old Blender, SketchUp and MeshLab do.",
            "Loading turns it round unless --transparency spec is given. For other programs, write 1 minus each "
            "value.")

// Arrays and meshes.
DAEKIT_CODE(array_count, "array-count", error, "An array holds more or fewer values than its count says.",
            "Correct the count, or restore the values. 'daekit fix' corrects the count.")
DAEKIT_CODE(accessor_range, "accessor-range", error, "An accessor reads past the end of its array.",
            "Correct the accessor's count, stride or offset.")
DAEKIT_CODE(accessor_stride, "accessor-stride", error, "An accessor's stride is too small for its params.",
            "Set the stride to the number of values in one item. It is 1 if left out.")
DAEKIT_CODE(source_shape, "source-shape", error, "A source does not hold the kind of data that an input needs.",
            "Give the source an accessor with one named param for each value, over an array of the right type.")
DAEKIT_CODE(missing_input, "missing-input", error, "An element lacks an input that it requires.",
            "Add an <input> with the semantic that the message names.")
DAEKIT_CODE(duplicate_input, "duplicate-input", warning, "Two inputs have the same semantic and set.",
            "Remove one, or tell them apart with the set attribute.")
DAEKIT_CODE(primitive_count, "primitive-count", error, "A count disagrees with the items that follow it.",
            "Correct the count attribute. 'daekit fix' does so.")
DAEKIT_CODE(index_count, "index-count", error, "An index list does not fit its inputs, count or vcount.",
            "Each corner takes one index for each offset from 0 to the largest that an input has.")
DAEKIT_CODE(index_range, "index-range", error, "An index is past the end of the source that it selects from.",
            "Indices start at 0. Check the inputs' offsets and the accessor's count.")
DAEKIT_CODE(degenerate_primitive, "degenerate-primitive", warning,
            "A polygon, fan or strip has too few corners to draw.", "Remove it.")
DAEKIT_CODE(not_finite, "not-finite", warning, "A value is NaN or infinite.",
            "Export again after removing faces without area and scales of zero, the usual causes.")
DAEKIT_CODE(invalid_transform, "invalid-transform", error, "The numbers of a transform give no matrix.",
            "A <lookat> needs two points and an up vector across them; a <skew> "
            "must not turn its first axis as far as its second.")
DAEKIT_CODE(zero_axis, "zero-axis", warning, "A rotation or a joint has an axis of length zero.",
            "Give the axis a direction, such as 0 0 1.")
DAEKIT_CODE(invalid_unit, "invalid-unit", warning, "The length of the document's unit is not a positive number.",
            "Set the meter attribute to the length of one unit in metres, such as 0.001.")

// Materials.
DAEKIT_CODE(unbound_material, "unbound-material", warning,
            "A mesh uses a material symbol that its instance does not bind.",
            "Add an <instance_material> with this symbol to the instance's <bind_material>.")
DAEKIT_CODE(duplicate_material_binding, "duplicate-material-binding", warning,
            "One instance binds a material symbol to two different materials.",
            "Remove one <instance_material>, or give the primitives different symbols.")
DAEKIT_CODE(unbound_texcoord, "unbound-texcoord", warning,
            "A textured material has no texture coordinates, or it is not clear which set it uses.",
            "Give the primitive a TEXCOORD input, and name its set in a <bind_vertex_input>.")
DAEKIT_CODE(texture_without_sampler, "texture-without-sampler", warning,
            "A texture names an image directly, not a sampler parameter.",
            "Most readers accept this. For the others, add a <newparam> with a <sampler2D> and name that.")

// Controllers and animation.
DAEKIT_CODE(source_length, "source-length", error, "Sources that are read side by side differ in length.",
            "Give each one item for every key, joint, morph target or vertex.")
DAEKIT_CODE(skin_vertex_count, "skin-vertex-count", error,
            "A skin or a morph target has another number of vertices than its base mesh.",
            "Export the mesh and its controller together, after the last change to the mesh.")
DAEKIT_CODE(unresolved_joint, "unresolved-joint", error, "A joint of a skin names no node of its skeleton.",
            "Give the joint's node this sid, and name a node above it in <skeleton>.")
DAEKIT_CODE(skin_weights, "skin-weights", warning, "The weights of a vertex are negative or all zero.",
            "Give each vertex weights that add up to 1.")
DAEKIT_CODE(singular_bind_matrix, "singular-bind-matrix", warning, "A bind matrix has no inverse.",
            "Remove the scale of zero from the bind pose, and export again.")
DAEKIT_CODE(key_order, "key-order", warning, "The keys of an animation go back in time.",
            "Sort the keys by their INPUT values.")
DAEKIT_CODE(unknown_interpolation, "unknown-interpolation", warning,
            "An interpolation is not one that COLLADA defines.",
            "Use LINEAR, BEZIER, HERMITE, CARDINAL, BSPLINE or STEP.")
DAEKIT_CODE(target_member, "target-member", error, "An animation selects a member that its target lacks.",
            "Select by a name such as .X or .ANGLE, or by indices from 0 such as (3) or (3)(0).")
DAEKIT_CODE(channel_width, "channel-width", warning,
            "An animation supplies more or fewer values for each key than its target holds.",
            "Correct the stride of the OUTPUT source, or select one member of the target.")

// Kinematics.
DAEKIT_CODE(reversed_limits, "reversed-limits", warning, "A lower limit is above its upper limit.",
            "Swap the two values.")
DAEKIT_CODE(axis_value_outside_limits, "axis-value-outside-limits", warning,
            "The initial value of a joint axis is outside its limits.",
            "Correct the value or the limits. Both are in degrees for a revolute axis.")
DAEKIT_CODE(unpaired_attachment, "unpaired-attachment", error, "Only one end of a closed loop is attached.",
            "A joint that closes a loop needs one <attachment_start> and one <attachment_end>.")
DAEKIT_CODE(joint_reused, "joint-reused", warning, "One joint connects more than one pair of links.",
            "Give each attachment its own <joint> or <instance_joint>.")
DAEKIT_CODE(idle_channel, "idle-channel", warning,
            "A channel has no effect: it sets a cell that moves nothing, or a later one in its clip overrides it.",
            "A cell is (column)(row), so the shift along x is (3)(0). Give motions that clash a clip each.")
