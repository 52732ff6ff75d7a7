diagnostics_sources = files(
  'catalogue.cpp', 'diagnostic.cpp', 'findings.cpp', 'json_writer.cpp', 'render.cpp', 'repairs.cpp', 'reporter.cpp',
  'sarif.cpp')
layers += static_library('daekit-diagnostics', diagnostics_sources,
  cpp_args: '-DDAEKIT_VERSION="@0@"'.format(meson.project_version()), kwargs: layer_options)
