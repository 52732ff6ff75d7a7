test('geometry', executable('test-geometry',
  files('test_materials.cpp', 'test_meshes.cpp', 'test_overlap.cpp', 'test_triangulation.cpp'),
  dependencies: [test_dep, internals_dep], kwargs: test_options))
