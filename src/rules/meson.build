# The files are small and share their headers, so they compile several times faster as one.
rules_layer = static_library('daekit-rules',
  files('animation.cpp', 'controllers.cpp', 'cycles.cpp', 'declarations.cpp', 'effects.cpp', 'index_layout.cpp',
        'inputs.cpp', 'inspection.cpp', 'kinematics.cpp', 'materials.cpp', 'meshes.cpp', 'parameters.cpp',
        'physics.cpp', 'primitives.cpp', 'rules.cpp', 'sids.cpp', 'skeletons.cpp', 'sources.cpp', 'urls.cpp',
        'values.cpp'),
  dependencies: tree_dep, override_options: ['unity=on'])
rules_dep = declare_dependency(link_with: rules_layer, dependencies: tree_dep)
