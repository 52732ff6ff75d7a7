// DAEKIT_CODE(identifier, name, severity, summary, hint)
DAEKIT_CODE(no_scene, "no-scene", error, "The document instances no visual scene.",
            "Add <scene><instance_visual_scene url=\"#ID\"/></scene>, or choose a root with --root.")
DAEKIT_CODE(invalid_root, "invalid-root", error, "The root to load is missing, or cannot be a link.",
            "Name a node or a visual scene: ID, ID/SID/..., or ./SID/... inside <scene>.")
DAEKIT_CODE(too_many_links, "too-many-links", error, "Instancing would make more links than the limit allows.",
            "Load a part with --root, or raise the limit on links.")
DAEKIT_CODE(left_out, "left-out", note, "The document has content that a linkage does not hold.",
            "To keep the whole document, use 'daekit fix' rather than 'daekit convert'.")
DAEKIT_CODE(nested_asset, "nested-asset", warning,
            "A document has another unit or up axis than the linkage that it is loaded onto, and is not converted.",
            "Convert the part, or put a <scale> or <rotate> on the node that holds it.")
DAEKIT_CODE(non_rigid_transform, "non-rigid-transform", warning,
            "A transform is not rigid, and is ignored in whole or in part.",
            "Scale, shear and mirrors are kept with --non-rigid bake. Perspective is never kept.")
DAEKIT_CODE(msim_misplaced, "msim-misplaced", warning, "An MSim extra is where it has no meaning, and is ignored.",
            "Put one link, closure, subframe or skip in the <extra> of a <node>.")
DAEKIT_CODE(msim_list_length, "msim-list-length", error, "A list in an MSim joint does not fit the joint's DoF.",
            "Give a pair of limits, or one value, for each DoF, with NaN for none.")
DAEKIT_CODE(msim_invalid_value, "msim-invalid-value", error, "An MSim extra has a value that makes no sense.",
            "Numbers must be finite, a lower limit not above the upper, and a property given once.")
DAEKIT_CODE(msim_unknown_subframe, "msim-unknown-subframe", error, "A joint names a subframe that its link lacks.",
            "mobility_to_parent names a subframe of the parent link, and child_to_mobility one of the child.")
DAEKIT_CODE(msim_unknown_link, "msim-unknown-link", error, "A closure's child_link names no link.",
            "A path is '/', the names of the enclosing sublinkages, and the link's name: /leg/rocker.")
DAEKIT_CODE(msim_self_closure, "msim-self-closure", error, "A closure joins a link to itself.",
            "Its parent is the link that holds its node; name the other link in child_link.")
DAEKIT_CODE(msim_invalid_coupling, "msim-invalid-coupling", error, "A coupling between joints cannot be evaluated.",
            "Couple DoF of tree joints only, each once, and none to itself.")
DAEKIT_CODE(msim_off_axis, "msim-off-axis", warning, "A node's transform is no pose that its joint can take.",
            "Correct the node's transforms, or the joint's type and its two positioning transforms.")
DAEKIT_CODE(msim_stale_values, "msim-stale-values", warning,
            "A joint's dof_values disagree with the pose, and are ignored.",
            "Remove dof_values after moving a node in another tool.")
DAEKIT_CODE(msim_outside_limits, "msim-outside-limits", warning, "A joint's value or lock is outside its limits.",
            "Correct the pose or the limits. Angles in MSim extras are in radians.")
DAEKIT_CODE(msim_distorted_joint, "msim-distorted-joint", warning,
            "A joint lies under a shear or a scale that is not uniform.",
            "Scale the geometry in a leaf node, not the mechanism above the joint.")
DAEKIT_CODE(open_loop, "open-loop", warning, "A loop is not shut at the stored pose.",
            "Load with --solve to shut it, or correct the poses of the links.")
DAEKIT_CODE(unmatched_channel, "unmatched-channel", warning,
            "A channel of an added animation finds nothing to move in the character, and is left out.",
            "Nodes are matched by id, sid or name. 'daekit tree' lists those of each file.")
