test('formats', executable('test-formats',
  files('meshes.cpp', 'reports.cpp', 'text_output.cpp', 'textures.cpp', 'urdf.cpp', 'viewer.cpp'),
  dependencies: [test_dep, internals_dep], kwargs: test_options))
