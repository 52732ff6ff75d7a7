kinematics_sources = files('axis_settings.cpp', 'import.cpp', 'mathml.cpp', 'node_binding.cpp', 'physics.cpp',
  'scene.cpp', 'scopes.cpp', 'structure.cpp', 'visual_scene.cpp')
