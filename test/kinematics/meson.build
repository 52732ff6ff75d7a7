test('kinematics', executable('test-kinematics',
  files('test_bodies.cpp', 'test_formulas.cpp', 'test_models.cpp'),
  dependencies: [test_dep, pipeline_dep, fmt_dep], kwargs: test_options))
