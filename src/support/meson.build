support_sources = files(
  'helper_thread.cpp', 'loose_numbers.cpp', 'memory.cpp', 'number_writing.cpp', 'numbers.cpp', 'parallel.cpp',
  'text.cpp', 'text_cursor.cpp', 'unified_diff.cpp', 'unique_names.cpp', 'vertex_cache.cpp')
layers += static_library('daekit-support', support_sources,
  kwargs: layer_options + {'dependencies': [private_deps, dragonbox_dep]})
