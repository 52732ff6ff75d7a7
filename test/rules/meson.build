test('rules', executable('test-rules', files('documents.cpp', 'faults.cpp', 'ids.cpp', 'judge.cpp',
    'sid_atlas.cpp'),
  dependencies: [test_dep, internals_dep], kwargs: test_options))
