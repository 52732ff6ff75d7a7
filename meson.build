project('daekit', 'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['cpp_std=c++20', 'debug=false', 'optimization=2', 'b_ndebug=true', 'warning_level=2',
                    'default_library=static', 'unity_size=64', 'pkgconfig.relocatable=true'])

cpp = meson.get_compiler('cpp')
fs = import('fs')
python = find_program('python3')

subdir('meson')
subdir('schema')
subdir('generated')
subdir('src')
subdir('apps')
subdir('packaging')
if catch2_dep.found()
  subdir('test')
  subdir('examples/programs')
  subdir('test/cli')
endif
