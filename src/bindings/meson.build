bindings_layer = static_library('daekit-bindings', collada_headers,
  files('custom_types.cpp', 'date_time.cpp', 'order.cpp', 'placement.cpp', 'quick_runtime.cpp'),
  include_directories: generated_include, dependencies: [support_dep, xerces_dep, fmt_dep])

collada_dep = declare_dependency(sources: collada_headers, include_directories: generated_include,
  link_with: [collada_generated, bindings_layer], dependencies: [support_dep, xerces_dep])
bindings_dep = declare_dependency(sources: msim_bindings[0], link_with: msim_generated, dependencies: collada_dep)
