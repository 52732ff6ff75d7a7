test('mapping', executable('test-mapping',
  files('export.cpp', 'faults.cpp', 'joints.cpp', 'paths.cpp', 'posed.cpp', 'scene.cpp', 'state.cpp', 'statics.cpp', 'views.cpp'),
  dependencies: [test_dep, internals_dep], kwargs: test_options), timeout: 300)

test('mapping-assimp', python, depends: daekit_program, workdir: meson.project_source_root(),
  args: [files('assimp_reads_exports.py'), daekit_program.full_path(),
    'examples/four-bar.dae', 'examples/stewart-platform.dae', 'examples/walker.dae'])
