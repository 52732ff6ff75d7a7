io_sources = files(
  'archive.cpp', 'context.cpp', 'encoding.cpp', 'extended_attributes.cpp',
  'file_kinds.cpp', 'file_search.cpp', 'files.cpp', 'held_files.cpp',
  'origin.cpp', 'files_read.cpp', 'file_names.cpp', 'replacing.cpp',
  'read_file.cpp', 'source_text.cpp', 'surroundings.cpp')
layers += static_library('daekit-io', io_sources, kwargs: layer_options)
