bindings_sources = files(
  'checked_values.cpp', 'custom_types.cpp', 'date_time.cpp', 'dom_view.cpp', 'exact_numbers.cpp', 'from_tree.cpp', 'keep_unedited.cpp',
  'members.cpp', 'order.cpp', 'placement.cpp', 'polymorphism.cpp', 'profile_tables.cpp', 'profile_values.cpp',
  'provenance.cpp', 'quick_runtime.cpp', 'read_extra.cpp', 'to_tree.cpp', 'wildcard_prints.cpp')
layers += static_library('daekit-bindings', bindings_sources, collada_headers, kwargs: layer_options)
