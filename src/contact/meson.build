layers += static_library('daekit-contact',
  files('box_index.cpp', 'colliders.cpp', 'hull.cpp', 'interior.cpp', 'neighbours.cpp', 'overlap.cpp', 'pieces.cpp', 'search.cpp',
    'solids.cpp'),
  cpp_pch: '../pch/eigen.hpp', kwargs: layer_options)

# An engine has an object file of its own, which apps/startup can put another in the place of.
collision_engine = static_library('daekit-collision-engine', fcl_dep.found() ? 'fcl_engine.cpp' : 'no_engine.cpp',
  kwargs: layer_options)
layers += collision_engine
if fcl_dep.found()
  engines += {'collision': [collision_engine, fcl_deps]}
endif
