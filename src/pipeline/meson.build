pipeline_sources = files(
  'animations.cpp', 'baseline.cpp', 'batch.cpp', 'batch_report.cpp', 'collada_materials.cpp', 'collada_output.cpp',
  'convert.cpp', 'file_locator.cpp', 'loading.cpp', 'mesh_files.cpp', 'mesh_input.cpp', 'packages.cpp', 'posed.cpp',
  'urdf.cpp')
layers += static_library('daekit-pipeline', pipeline_sources, collada_headers, kwargs: layer_options)
