geometry_sources = files('build_mesh.cpp', 'images.cpp', 'materials.cpp', 'plane_sweep.cpp', 'read_mesh.cpp',
  'sources.cpp', 'triangulate.cpp', 'weld.cpp', 'widgets.cpp')
