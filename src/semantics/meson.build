semantics_sources = files(
  'conventions.cpp', 'elements.cpp', 'files.cpp', 'index.cpp', 'instances.cpp', 'layout.cpp', 'link_paths.cpp',
  'mentions.cpp', 'references.cpp', 'selectors.cpp', 'sid_atlas.cpp', 'transparency.cpp')
layers += static_library('daekit-semantics', semantics_sources, kwargs: layer_options)
