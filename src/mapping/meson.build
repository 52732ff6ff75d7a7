subdir('geometry')
subdir('kinematics')

scene_sources = files('scene/closures.cpp', 'scene/couplings.cpp', 'scene/expand.cpp', 'scene/extras.cpp',
  'scene/import.cpp', 'scene/joints.cpp', 'scene/paths.cpp', 'scene/plan.cpp', 'scene/root.cpp', 'scene/specs.cpp')
export_sources = files('export/extras.cpp', 'export/materials.cpp', 'export/meshes.cpp', 'export/nodes.cpp')

mapping_uses = [document_dep, bindings_dep, linkage_dep, fmt_dep]
mapping_layer = static_library('daekit-mapping',
  files('check.cpp', 'context.cpp', 'elements.cpp', 'load.cpp', 'transforms.cpp', 'views.cpp'),
  scene_sources, export_sources, geometry_sources, kinematics_sources,
  cpp_pch: '../pch/bindings.hpp', dependencies: mapping_uses)
mapping_dep = declare_dependency(link_with: mapping_layer, dependencies: mapping_uses)
