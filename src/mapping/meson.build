layers += static_library('daekit-mapping-common', files('common/foreign_extra.cpp', 'common/joints.cpp'),
  collada_headers, kwargs: layer_options)

mapping_options = layer_options + {'cpp_pch': '../pch/bindings.hpp'}

import_sources = files(
  'import/behaviours.cpp', 'import/check.cpp', 'import/common/context.cpp', 'import/common/extras.cpp',
  'import/common/loaded_tree.cpp', 'import/common/source_elements.cpp', 'import/common/transforms.cpp',
  'import/elements.cpp', 'import/geometry/build_mesh.cpp', 'import/geometry/collision.cpp',
  'import/geometry/controllers.cpp', 'import/geometry/images.cpp', 'import/geometry/materials.cpp',
  'import/geometry/read_mesh.cpp', 'import/geometry/shader_source.cpp', 'import/geometry/shaders.cpp',
  'import/geometry/sources.cpp', 'import/geometry/textures.cpp', 'import/geometry/weld.cpp',
  'import/geometry/widgets.cpp', 'import/kinematics/animated_axes.cpp', 'import/kinematics/axis_settings.cpp',
  'import/kinematics/import.cpp', 'import/kinematics/mathml.cpp', 'import/kinematics/node_binding.cpp',
  'import/kinematics/scene.cpp', 'import/kinematics/scopes.cpp', 'import/kinematics/structure.cpp', 'import/load.cpp',
  'import/nodes/closures.cpp', 'import/nodes/couplings.cpp', 'import/nodes/expand.cpp', 'import/nodes/import.cpp',
  'import/nodes/joints.cpp', 'import/nodes/paths.cpp', 'import/nodes/plan.cpp', 'import/nodes/roles.cpp',
  'import/nodes/root.cpp', 'import/nodes/specs.cpp', 'import/physics/bodies.cpp', 'import/physics/constraints.cpp',
  'import/physics/import.cpp', 'import/physics/scene.cpp', 'import/physics/shapes.cpp', 'import/rig/bones.cpp',
  'import/rig/chains.cpp', 'import/rig/channels.cpp', 'import/rig/clips.cpp', 'import/rig/morphs.cpp',
  'import/rig/nodes.cpp', 'import/rig/optics.cpp', 'import/rig/rig.cpp', 'import/rig/samplers.cpp',
  'import/rig/shapes.cpp', 'import/rig/skins.cpp', 'import/rig/tables.cpp', 'import/rig/takes.cpp',
  'import/visual/bound_widgets.cpp', 'import/visual/visual_scene.cpp')
layers += static_library('daekit-import', import_sources, collada_headers, msim_bindings[0], kwargs: mapping_options)

export_sources = files(
  'export/behaviours.cpp', 'export/clips.cpp', 'export/context.cpp', 'export/controllers.cpp', 'export/effects.cpp',
  'export/export.cpp', 'export/extras.cpp', 'export/geometry.cpp', 'export/ids.cpp', 'export/kinematics.cpp',
  'export/materials.cpp', 'export/mathml.cpp', 'export/meshes.cpp', 'export/node_plan.cpp', 'export/nodes.cpp',
  'export/optics.cpp', 'export/overflow.cpp', 'export/physics.cpp', 'export/widgets.cpp')
layers += static_library('daekit-export', export_sources, collada_headers, msim_bindings[0], kwargs: mapping_options)
