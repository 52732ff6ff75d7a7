support_layer = static_library('daekit-support',
  files('files.cpp', 'helper_thread.cpp', 'mapped_file.cpp', 'memory.cpp', 'numbers.cpp', 'parallel.cpp', 'text.cpp',
        'text_cursor.cpp'),
  include_directories: private_include, dependencies: threads_dep)
support_dep = declare_dependency(link_with: support_layer, include_directories: private_include,
  dependencies: threads_dep)
