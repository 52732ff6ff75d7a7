# Bindings from daekit-bindgen: of a schema with one of each construct, and of three that a seed makes up.
run_bindgen = {'depend_files': [bindgen, bindgen_modules], 'build_by_default': false}
bindgen_command = [python, bindgen, '--output-dir', '@OUTDIR@']
stage_bindings = custom_target(input: 'stage.xsd', output: ['stage.hpp', 'stage.cpp'], kwargs: run_bindgen,
  command: bindgen_command + ['--namespace', 'stage', '--profile', 'Stage', '@INPUT@'])
random_profile = custom_target(input: 'random_profile.py', build_by_default: false,
  output: ['random_main.xsd', 'random_included.xsd', 'random_imported.xsd', 'random.dae', 'random.txt'],
  command: [python, '@INPUT@', '1', '@OUTDIR@'])
random_bindings = custom_target(input: [random_profile[0], random_profile[1], random_profile[2]], kwargs: run_bindgen,
  output: ['random_main.hpp', 'random_included.hpp', 'random_imported.hpp',
           'random_main.cpp', 'random_included.cpp', 'random_imported.cpp'],
  command: bindgen_command + ['--namespace', 'made_up', '--profile', 'Random', '@INPUT@'])
profile_bindings = static_library('test-profile-bindings', stage_bindings, random_bindings, cpp_args: '-w',
  dependencies: internals_dep, kwargs: test_options)

test('profiles', executable('test-profiles', files('test_extras.cpp', 'test_random_profile.cpp'),
  stage_bindings[0], random_bindings[0], random_bindings[1], random_bindings[2], link_with: profile_bindings,
  cpp_args: '-DRANDOM_PROFILE_DIR="@0@"'.format(meson.current_build_dir()),
  dependencies: [test_dep, internals_dep], kwargs: test_options), timeout: 120)

test('pvcollada', python, args: [files('pvcollada.py'), meson.project_build_root(), cpp.cmd_array()],
  depends: document_lib, timeout: 300)
