program_args = ['-DDAEKIT_VERSION="@0@"'.format(meson.project_version())]
if get_option('b_sanitize') != 'none' or get_option('b_coverage') or get_option('b_pgo') == 'generate'
  program_args += '-DDAEKIT_TEAR_DOWN'
endif

program_dep = lua_dep.found() ? script_dep : daekit_dep

subdir('cli')
if is_webassembly
  subdir('web')
  subdir_done()
endif

subdir('startup')
daekit_program = executable('daekit', cli_sources, 'cli/posix_host.cpp',
  cpp_args: program_args, dependencies: [quick_start_dep, program_dep],
  install: true, kwargs: engine_options)
meson.override_find_program('daekit', daekit_program)

subdir('python')
