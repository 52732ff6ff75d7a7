versions_sources = files(
  'conversion.cpp', 'downgrade.cpp', 'edits.cpp', 'images.cpp', 'names.cpp', 'originals.cpp', 'parameters.cpp',
  'passes.cpp', 'physics.cpp', 'renders.cpp', 'samplers.cpp', 'surfaces.cpp', 'upgrade.cpp')
layers += static_library('daekit-versions', versions_sources, kwargs: layer_options)
