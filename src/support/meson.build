support_sources = files(
  'helper_thread.cpp', 'json.cpp', 'loose_numbers.cpp', 'memory.cpp', 'number_writing.cpp', 'numbers.cpp',
  'parallel.cpp', 'text.cpp', 'text_cursor.cpp', 'unified_diff.cpp', 'unique_names.cpp')
# dtl 1.20 has an ill-formed member that nothing uses, which Clang 19 accepts only if it leaves it unread.
dtl_args = cpp.check_header('dtl/dtl.hpp') ? [] : ['-fdelayed-template-parsing', '-Wno-delayed-template-parsing-in-cxx20']
layers += static_library('daekit-support', support_sources, cpp_args: cpp.get_supported_arguments(dtl_args),
  kwargs: layer_options + {'dependencies': [document_deps, dragonbox_dep]})
# It needs meshoptimizer, which `daekit-document` does without.
vertex_cache = static_library('daekit-vertex-cache', 'vertex_cache.cpp',
  kwargs: layer_options + {'dependencies': meshoptimizer_dep})
