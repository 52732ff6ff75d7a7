diagnostics_layer = static_library('daekit-diagnostics', files('catalogue.cpp', 'diagnostic.cpp', 'reporter.cpp'),
  dependencies: support_dep)
diagnostics_dep = declare_dependency(link_with: diagnostics_layer, dependencies: support_dep)
