conditioning_sources = files(
  'assembly.cpp', 'condition.cpp', 'faces.cpp', 'meshes.cpp', 'normals.cpp', 'numbering.cpp', 'read_meshes.cpp',
  'steps.cpp', 'weld.cpp')
layers += static_library('daekit-conditioning', conditioning_sources, kwargs: layer_options)
