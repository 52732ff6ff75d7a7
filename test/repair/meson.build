test('repair', executable('test-repair', files('downgrade.cpp', 'fix.cpp', 'markup.cpp', 'repairs.cpp', 'upgrade.cpp'),
  dependencies: [test_dep, internals_dep], kwargs: test_options), timeout: 300)
