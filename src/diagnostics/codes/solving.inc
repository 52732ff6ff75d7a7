// DAEKIT_CODE(identifier, name, severity, summary, hint)
DAEKIT_CODE(wrong_usage, "wrong-usage", error, "The command line is wrong.",
            "Run 'daekit COMMAND --help' for the options and examples.")
DAEKIT_CODE(out_of_memory, "out-of-memory", error, "The work on a file needs more memory than there is.",
            "Use fewer threads (-j), leave out the meshes (--no-geometry), or lower the limits.")
DAEKIT_CODE(internal_error, "internal-error", error, "daekit failed in a way that it never should.",
            "This is a bug in daekit. Please report it, with the file if you can.")
DAEKIT_CODE(unknown_format, "unknown-format", error, "The output's extension names no format that daekit writes.",
            "Use .dae, .zae, .glb, .obj, .stl, .urdf, .xml, .mjcf or .html.")
DAEKIT_CODE(option_unused, "option-unused", warning, "An option has no effect on the chosen format.",
            "Leave the option out.")
DAEKIT_CODE(unknown_name, "unknown-name", error,
            "A request names a joint, link, subframe or degree of freedom that the linkage lacks.",
            "'daekit tree FILE' lists the joints and links.")
DAEKIT_CODE(ambiguous_name, "ambiguous-name", error, "A request uses a name that several sublinkages have.",
            "Give the path, such as /leg/knee, in place of the name.")
DAEKIT_CODE(invalid_request, "invalid-request", error,
            "A request to set, reach or sweep has the wrong number of values, or values that make no sense.",
            "Give one finite value for each degree of freedom, in the file's length unit or in radians.")
DAEKIT_CODE(setting_overridden, "setting-overridden", warning,
            "A joint that was set does not keep the value, as it follows a formula or closes a loop.",
            "Set the joints that drive it. A closure can be set when solving.")
DAEKIT_CODE(setting_outside_limits, "setting-outside-limits", warning,
            "A joint was set to a value outside its limits, and keeps that value.",
            "Angles are in radians, and lengths in the file's unit.")
DAEKIT_CODE(setting_opens_loop, "setting-opens-loop", warning, "Setting joints has opened a loop.",
            "Solve as well (--solve), so that the other joints move to shut it.")
DAEKIT_CODE(setting_without_value, "setting-without-value", warning,
            "A coupled joint's formula has no finite value at the pose that was set, so the joint has not moved.",
            "Keep the joints that drive it within the range of its formula.")
DAEKIT_CODE(cannot_assemble, "cannot-assemble", error,
            "No pose near the loaded one meets all limits, locks and closures.",
            "Check the link lengths, limits and locks in the loop, and the values that were set.")
DAEKIT_CODE(singular_pose, "singular-pose", error,
            "The way to the set values leads through a pose in which the actuators lose their hold.",
            "Beyond it lies another assembly. Stay short of it, or take another way.")
DAEKIT_CODE(target_missed, "target-missed", warning, "The solver got as near to a target as it could, but not there.",
            "The target is out of reach within the limits, locks and closures, or yields to another target.")
DAEKIT_CODE(cannot_settle, "cannot-settle", error, "The linkage comes to no rest under gravity and its springs.",
            "Hold a free slide with --set, or give it a limit or a spring.")
DAEKIT_CODE(too_many_dofs, "too-many-dofs", error,
            "Too many degrees of freedom move together for statics: 1,000 may, or 10,000 in loops that leave few free.",
            "Hold some with --set, or load a part with --root.")
DAEKIT_CODE(load_bearer_chosen, "load-bearer-chosen", note,
            "The joints that are set do not hold a loop still, so others bear the load too.",
            "Set the joints that have motors.")
