// DAEKIT_CODE(identifier, name, severity, summary, hint)
DAEKIT_CODE(not_in_format, "not-in-format", warning,
            "The output format cannot hold a part of the linkage, which is left out.",
            "Convert to .dae to keep everything, or to .urdf to keep joints and masses.")
DAEKIT_CODE(clip_sampled, "clip-sampled", note,
            "In COLLADA 1.4.1, a moving node gets one matrix with linear keys, which other programs play.",
            "--collada 1.5 keeps the curves.")
DAEKIT_CODE(urdf_approximation, "urdf-approximation", warning,
            "URDF cannot say what the linkage does, and holds the nearest thing that it can.",
            "Check the named joint or link in the URDF file before you rely on it.")
DAEKIT_CODE(urdf_open_loop, "urdf-open-loop", warning,
            "URDF cannot close a loop, so a closure becomes a pair of frames.",
            "daekit reads the loop back. Other programs need a constraint between the frames, or MJCF in its place.")
DAEKIT_CODE(texture_left_out, "texture-left-out", warning,
            "A texture cannot be written, so its material has a plain colour.",
            "Keep the image in an allowed folder or the archive, as PNG, JPEG, TGA, BMP, GIF, PSD or PNM.")
DAEKIT_CODE(primitive_left_out, "primitive-left-out", warning,
            "A triangle or line has a corner that is not finite in single precision, and is left out.",
            "Look for INF, NaN or a huge number in the mesh, in its transforms and in <unit>.")
DAEKIT_CODE(empty_output, "empty-output", warning, "The output format holds only geometry, and there is none.",
            "Check that the scene instances a geometry, and that --no-geometry is not given.")
DAEKIT_CODE(output_too_large, "output-too-large", error,
            "The output would pass 400,000,000 vertices and indices, 4 GiB of GLB, or the range of a number.",
            "Write .glb without --flatten, which shares meshes, or convert a part with --root.")
DAEKIT_CODE(viewer_not_built, "viewer-not-built", error, "This build of daekit cannot write HTML pages.",
            "Build daekit with -Dviewer=enabled; docs/reference/viewer.md lists what that needs.")
DAEKIT_CODE(mjcf_approximation, "mjcf-approximation", warning,
            "MJCF cannot say what the linkage does, and holds the nearest thing that it can.",
            "Check the named joint or link in MuJoCo before you rely on it.")
DAEKIT_CODE(inertia_estimated, "inertia-estimated", warning,
            "A simulator needs a mass or an inertia that the file lacks or has wrong, so it is estimated.",
            "Give the link its true mass and inertia, if its dynamics matter.")
DAEKIT_CODE(limit_estimated, "limit-estimated", note,
            "The output needs a limit of effort or speed that the file does not give.",
            "An effort limit is twice what the joint needs to hold its links, or to carry the whole model.")
DAEKIT_CODE(meshes_as_shapes, "meshes-as-shapes", note,
            "A model has no collision shape at all, so its links collide by the meshes that show them.",
            "Give it collision shapes, such as <collision> in URDF, for contacts that are faster and truer.")
DAEKIT_CODE(hollow_filled, "hollow-filled", warning,
            "MuJoCo collides a mesh as its convex hull, which fills a large hollow of this one.",
            "If things are to enter the hollow, cut the mesh into convex pieces, as V-HACD and CoACD do.")
DAEKIT_CODE(contacts_excluded, "contacts-excluded", note,
            "Some pairs of links cannot part, so MuJoCo is told to let them pass through each other.",
            "The file's <contact> lists them. If the pose makes two links overlap, choose another with --set.")
DAEKIT_CODE(actuator_chosen, "actuator-chosen", note, "These are the effort limit and the gains of an actuator.",
            "Choose others with --gain JOINT=KP,KV, or none with --passive JOINT.")
DAEKIT_CODE(feature_not_built, "feature-not-built", error, "This build of daekit lacks the part that was asked for.",
            "Build and install daekit with -Dcontacts=enabled -Dscripts=enabled -Dserve=enabled; "
            "docs/reference/building.md lists what they need.")
DAEKIT_CODE(invalid_urdf, "invalid-urdf", error, "A URDF file breaks the rules of URDF.",
            "Correct the named link or joint. ROS refuses it too.")
DAEKIT_CODE(unknown_urdf_version, "unknown-urdf-version", error, "A <robot> declares a version of URDF that is not known.",
            "The versions are 1.0, 1.1 and 1.2. The attribute does not number the robot itself.")
DAEKIT_CODE(mimic_outside_limits, "mimic-outside-limits", warning,
            "A <mimic> takes its joint outside that joint's own limits.",
            "Correct the multiplier's sign or size, the offset, or the limits of either joint.")
DAEKIT_CODE(impossible_inertia, "impossible-inertia", warning, "A link has an inertia that no solid can have.",
            "Compute it again about the centre of mass. Simulators refuse it, or replace it.")
DAEKIT_CODE(implausible_inertia, "implausible-inertia", warning,
            "A link's inertia or centre of mass is absurd for its size.",
            "Look for a placeholder, or a wrong unit: lengths are in m, and inertias in kg m^2.")
DAEKIT_CODE(massless_link, "massless-link", warning,
            "A link moves, and neither it nor any link that is fixed to it has a mass.",
            "Give it an <inertial>. Simulators drop such a link, or refuse the robot.")
DAEKIT_CODE(unexpanded_xacro, "unexpanded-xacro", error, "The file is a xacro macro, and not yet the URDF that it stands for.",
            "Expand it first: xacro robot.urdf.xacro > robot.urdf")
DAEKIT_CODE(missing_mesh, "missing-mesh", error, "A mesh that a URDF file or a recipe names cannot be found.",
            "Name the folder that holds its package with --search-path DIR, or go on without it: --keep-going or "
            "--no-geometry.")
DAEKIT_CODE(invalid_points, "invalid-points", error, "A table of points cannot be read.",
            "Each row holds x, y and z, and may go on with qw, qx, qy and qz. The first row may name the columns.")
