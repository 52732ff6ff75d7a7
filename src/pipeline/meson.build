pipeline_sources = files(
  'baseline.cpp', 'batch.cpp', 'batch_report.cpp', 'convert.cpp', 'file_locator.cpp', 'fix.cpp', 'fixer.cpp',
  'mesh_files.cpp', 'mesh_input.cpp', 'packages.cpp', 'reading.cpp', 'urdf.cpp', 'validate.cpp')
layers += static_library('daekit-pipeline', pipeline_sources, collada_headers, kwargs: layer_options)
