script_options = test_options + {'link_with': script_layers, 'dependencies': [test_dep, internals_dep, lua_dep, http_dep]}
script_tests = executable('test-script', files('patterns.cpp', 'recipes.cpp', 'worlds.cpp'), kwargs: script_options)
test('crowds', executable('test-crowds', files('crowds.cpp', '../linkage/allocations.cpp'), kwargs: script_options),
  timeout: 120)
test('script', script_tests, timeout: 120)
if is_variable('german_locale')
  test('script-locale', script_tests, args: ['[locale]'], depends: german_locale, env: german_environment)
endif
