# The examples in the public headers must compile, and every entry point must have one.
header_examples_args = [files('header_examples.py'), meson.project_source_root() / 'include/daekit']
header_examples_source = custom_target(output: 'header_examples.cpp',
  command: [python, header_examples_args, '@OUTPUT@'], build_always_stale: true, build_by_default: false)
header_examples = static_library('test-header-examples', header_examples_source, dependencies: daekit_dep,
  kwargs: test_options)
test('header-examples', python, args: header_examples_args, depends: header_examples)
