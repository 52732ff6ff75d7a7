versions_sources = files(
  'upgrade.cpp', 'upgrade_images.cpp', 'upgrade_parameters.cpp', 'upgrade_passes.cpp', 'upgrade_samplers.cpp')
layers += static_library('daekit-versions', versions_sources, kwargs: layer_options)
