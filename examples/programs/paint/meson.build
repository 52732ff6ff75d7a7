# A project of its own. daekit may be installed, or a subproject.
project('repaint', 'cpp', default_options: ['cpp_std=c++20'])

daekit = dependency('daekit')
bindgen = find_program(daekit.get_variable('bindgen'))

paint = custom_target(input: 'paint.xsd', output: ['paint.hpp', 'paint.cpp'],
  command: [bindgen, '--namespace', 'acme', '--profile', 'Paint', '--output-dir', '@OUTDIR@', '@INPUT@'])
executable('repaint', 'repaint.cpp', paint, dependencies: daekit)
