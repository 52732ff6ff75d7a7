scene_sources = files(
  'curves.cpp', 'deform.cpp', 'extent.cpp', 'joint_motion.cpp', 'joint_player.cpp', 'node_player.cpp', 'nodes.cpp',
  'resample.cpp', 'rigid_split.cpp', 'scene.cpp')
layers += static_library('daekit-scene', scene_sources, cpp_pch: '../pch/eigen.hpp', kwargs: layer_options)
