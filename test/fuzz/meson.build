fuzz_deps = [test_dep, internals_dep, lua_dep, http_dep]
# test/fuzz/run has every source instrumented. The checks and the mutators are to be quick, and their branches are
# not what the fuzzer is after.
harness_options = is_fuzzing ? {'build_by_default': false, 'cpp_args': '-fno-sanitize=fuzzer-no-link,undefined'} : test_options
fuzz_targets = static_library('fuzz-targets', files('promises.cpp', 'targets.cpp'), dependencies: fuzz_deps,
  kwargs: harness_options)
fuzz_mutators = static_library('fuzz-mutators', files('libfuzzer.cpp', 'mutators.cpp', '../robustness/mutator.cpp'),
  dependencies: fuzz_deps, kwargs: harness_options)

fuzz_options = test_options + {'link_with': [fuzz_targets, script_layers], 'dependencies': fuzz_deps}
test('fuzz-inputs', executable('test-fuzz-inputs', 'replay.cpp', kwargs: fuzz_options), timeout: 120)
if is_fuzzing
  executable('daekit-fuzz', link_whole: fuzz_mutators, link_args: '-fsanitize=fuzzer', kwargs: fuzz_options)
endif
