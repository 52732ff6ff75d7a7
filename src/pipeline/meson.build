pipeline_sources = files(
  'baseline.cpp', 'batch.cpp', 'batch_report.cpp', 'convert.cpp', 'fix.cpp', 'fixer.cpp', 'posing.cpp',
  'posing_names.cpp', 'posing_request.cpp', 'reading.cpp', 'sweeping.cpp', 'urdf.cpp', 'packages.cpp',
  'file_locator.cpp', 'mesh_files.cpp', 'mesh_input.cpp', 'validate.cpp', 'conditioning/faces.cpp',
  'conditioning/meshes.cpp',
  'conditioning/normals.cpp', 'conditioning/numbering.cpp', 'conditioning/read_meshes.cpp', 'conditioning/steps.cpp',
  'conditioning/weld.cpp')
layers += static_library('daekit-pipeline', pipeline_sources, collada_headers, kwargs: layer_options)
