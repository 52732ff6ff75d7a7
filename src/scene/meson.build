scene_sources = files(
  'baked_clips.cpp', 'borrowed_clips.cpp', 'breaks.cpp', 'chained_bones.cpp', 'colours.cpp', 'curves.cpp', 'deform.cpp',
  'extent.cpp', 'joint_motion.cpp', 'joint_player.cpp', 'key_allowance.cpp', 'node_player.cpp', 'nodes.cpp',
  'resample.cpp', 'rigid_split.cpp', 'scene.cpp', 'source_elements.cpp', 'tolerances.cpp')
layers += static_library('daekit-scene', scene_sources, cpp_pch: '../pch/eigen.hpp', kwargs: layer_options,
  cpp_args: is_fuzzing ? ['-DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION'] : [])
