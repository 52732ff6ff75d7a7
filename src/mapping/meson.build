mapping_sources = files(
  'behaviours.cpp', 'check.cpp', 'context.cpp', 'elements.cpp', 'load.cpp', 'transforms.cpp', 'views.cpp', 'export/clips.cpp',
  'export/controllers.cpp', 'export/effects.cpp', 'export/extras.cpp', 'export/geometry.cpp', 'export/materials.cpp',
  'export/meshes.cpp', 'export/nodes.cpp', 'export/optics.cpp', 'geometry/build_mesh.cpp', 'geometry/controllers.cpp',
  'geometry/images.cpp', 'geometry/materials.cpp', 'geometry/read_mesh.cpp',
  'geometry/shader_source.cpp', 'geometry/shaders.cpp', 'geometry/sources.cpp', 'geometry/textures.cpp',
  'geometry/weld.cpp', 'geometry/widgets.cpp', 'kinematics/animated_axes.cpp',
  'kinematics/axis_settings.cpp', 'kinematics/import.cpp', 'kinematics/mathml.cpp', 'kinematics/node_binding.cpp',
  'kinematics/scene.cpp', 'kinematics/scopes.cpp', 'kinematics/structure.cpp',
  'kinematics/visual_scene.cpp', 'rig/bones.cpp', 'rig/channels.cpp', 'rig/clips.cpp', 'rig/morphs.cpp',
  'rig/nodes.cpp', 'rig/optics.cpp', 'rig/rig.cpp', 'rig/samplers.cpp', 'rig/shapes.cpp', 'rig/skins.cpp',
  'rig/tables.cpp', 'scene/closures.cpp', 'scene/couplings.cpp', 'scene/expand.cpp', 'scene/extras.cpp',
  'scene/import.cpp', 'scene/joints.cpp', 'scene/paths.cpp', 'scene/plan.cpp', 'scene/root.cpp', 'scene/specs.cpp',
  'export/kinematics.cpp', 'export/mathml.cpp', 'export/physics.cpp', 'kinematics/bound_widgets.cpp', 'open_loops.cpp',
  'physics/bodies.cpp', 'physics/constraints.cpp', 'physics/import.cpp', 'physics/scene.cpp', 'physics/shapes.cpp')
layers += static_library('daekit-mapping', mapping_sources, collada_headers, msim_bindings[0], cpp_pch: '../pch/bindings.hpp',
  kwargs: layer_options)
