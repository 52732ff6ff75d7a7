test('rules', executable('test-rules', files('documents.cpp', 'faults.cpp', 'judge.cpp'),
  dependencies: [test_dep, rules_dep], kwargs: test_options))
