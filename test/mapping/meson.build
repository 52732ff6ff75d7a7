test('mapping', executable('test-mapping',
  files('export.cpp', 'faults.cpp', 'joints.cpp', 'scene.cpp', 'state.cpp', 'views.cpp'),
  dependencies: [test_dep, pipeline_dep], kwargs: test_options), timeout: 300)
