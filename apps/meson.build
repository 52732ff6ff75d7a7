program_args = ['-DDAEKIT_VERSION="@0@"'.format(meson.project_version())]
if get_option('b_sanitize') != 'none' or get_option('b_coverage') or get_option('b_pgo') == 'generate'
  program_args += '-DDAEKIT_TEAR_DOWN'
endif

subdir('startup')
subdir('cli')

daekit_program = executable('daekit', cli_sources,
  cpp_args: program_args, dependencies: [quick_start_dep, lua_dep.found() ? script_dep : daekit_dep],
  install: true, kwargs: engine_options)
meson.override_find_program('daekit', daekit_program)

subdir('python')
