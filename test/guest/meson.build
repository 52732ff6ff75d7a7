# daekit inside a host: programs that use the public library alone, and that each need a process of their own.
guest_dep = declare_dependency(dependencies: [test_dep, daekit_dep])

# The wrapped function counts the threads that daekit starts, which only a static library lets the linker do.
wrap_argument = '-Wl,--wrap=pthread_create'
if get_option('default_library') == 'static' and cpp.has_link_argument(wrap_argument)
  test('guest-threads', executable('test-guest-threads', 'threads.cpp', link_args: wrap_argument,
    dependencies: guest_dep, kwargs: test_options))
endif
test('guest-start', executable('test-guest-start', 'start.cpp', dependencies: guest_dep, kwargs: test_options),
  timeout: 120, is_parallel: false)
test('guest-document', executable('test-guest-document', 'document_library.cpp',
  dependencies: [test_dep, document_dep], kwargs: test_options))
test('guest-globals', executable('test-guest-globals', 'globals.cpp', dependencies: guest_dep, kwargs: test_options))

# A sanitizer has its own `operator new`.
if get_option('b_sanitize') == 'none'
  test('guest-memory', executable('test-guest-memory', 'memory.cpp', dependencies: guest_dep, kwargs: test_options),
    timeout: 120)
endif

host_bindings = custom_target(input: 'host.xsd', output: ['host.hxx', 'host.cxx'],
  command: [xsd, 'cxx-tree', '--std', 'c++11', '--generate-serialization', '--output-dir', '@OUTDIR@', '@INPUT@'])
host_library = static_library('host-bindings', host_bindings, dependencies: xerces_dep, cpp_args: '-w',
  kwargs: test_options)
test('guest-bindings', executable('test-guest-bindings', 'bindings.cpp', host_bindings[0], link_with: host_library,
  dependencies: guest_dep, kwargs: test_options))
