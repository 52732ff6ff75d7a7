test('linkage', executable('test-linkage', files('allocations.cpp', 'goals.cpp', 'kinematics.cpp', 'loops.cpp', 'model.cpp'),
  include_directories: private_include, dependencies: [test_dep, linkage_dep], kwargs: test_options))
