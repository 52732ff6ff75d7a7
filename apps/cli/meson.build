cli_sources = [
  files('arguments.cpp', 'batch.cpp', 'commands.cpp', 'console.cpp', 'fixing.cpp', 'jobs.cpp',
        'loading.cpp', 'main.cpp', 'report.cpp', 'values.cpp', 'write_guard.cpp'),
  lua_dep.found() ? files('live.cpp', 'recipes.cpp') : files('no_scripts.cpp')]
if not get_option('wheel')
  install_man('daekit.1')
endif
