# One program for each layer, built on demand by `meson test`. Test code is not optimised: it compiles faster.
test_options = {'build_by_default': false, 'override_options': ['optimization=0']}
test_main = static_library('test-main', 'support/main.cpp', dependencies: catch2_dep, kwargs: test_options)
test_dep = declare_dependency(link_with: test_main, dependencies: catch2_dep,
  include_directories: include_directories('..'),
  compile_args: '-DDAEKIT_SOURCE_DIR="@0@"'.format(meson.project_source_root()))

subdir('linkage')
subdir('scene')
subdir('formats')
subdir('document')
subdir('profiles')
subdir('schema')
subdir('rules')
subdir('repair')
subdir('geometry')
subdir('kinematics')
subdir('robustness')
subdir('mapping')
subdir('guest')
if lua_dep.found()
  subdir('script')
  subdir('fuzz')
endif
subdir('embedding')
subdir('codes')
subdir('tooling')
if python_built
  subdir('python')
endif
