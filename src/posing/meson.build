posing_sources = files(
  'mimics.cpp', 'names.cpp', 'open_loops.cpp', 'points.cpp', 'posing.cpp', 'request.cpp', 'sweeping.cpp')
layers += static_library('daekit-posing', posing_sources, kwargs: layer_options)
