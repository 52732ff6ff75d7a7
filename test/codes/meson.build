# What test/cli/test_codes.py runs for the codes that no command gives.
code_helpers = [
  executable('library-call', 'library_call.cpp', dependencies: daekit_dep, kwargs: test_options),
  shared_module('faulty-libzip', 'faulty_libzip.cpp', name_prefix: '', name_suffix: 'so',
    dependencies: found['libzip'].partial_dependency(compile_args: true, includes: true), kwargs: test_options),
]
