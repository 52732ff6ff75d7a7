bindings_sources = files(
  'checked_values.cpp', 'custom_types.cpp', 'date_time.cpp', 'exact_numbers.cpp', 'from_tree.cpp', 'members.cpp', 'order.cpp',
  'placement.cpp', 'quick_runtime.cpp', 'to_tree.cpp')
layers += static_library('daekit-bindings', bindings_sources, collada_headers, kwargs: layer_options)
