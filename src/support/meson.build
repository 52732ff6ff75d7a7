support_sources = files(
  'helper_thread.cpp', 'loose_numbers.cpp', 'memory.cpp', 'number_writing.cpp', 'numbers.cpp', 'parallel.cpp',
  'text.cpp', 'text_cursor.cpp', 'unified_diff.cpp', 'unique_names.cpp')
layers += static_library('daekit-support', support_sources,
  kwargs: layer_options + {'dependencies': [private_deps, dragonbox_dep]})
# It needs meshoptimizer, which `daekit-document` does without.
vertex_cache = static_library('daekit-vertex-cache', 'vertex_cache.cpp', kwargs: layer_options)
