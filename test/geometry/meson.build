test('geometry', executable('test-geometry',
  files('test_materials.cpp', 'test_meshes.cpp', 'test_triangulation.cpp'),
  dependencies: [test_dep, pipeline_dep, fmt_dep], kwargs: test_options))
