test('document', executable('test-document',
  files('test_attachments.cpp', 'test_editing.cpp', 'test_fast_path.cpp', 'test_monitor.cpp', 'test_numbers.cpp',
        'test_parallel.cpp', 'test_plain_tree.cpp', 'test_reading.cpp', 'test_rendering.cpp',
        'test_digest.cpp', 'test_typed_tree.cpp'),
  dependencies: [test_dep, internals_dep], kwargs: test_options), timeout: 300)
differential = executable('daekit-differential', 'differential.cpp', dependencies: internals_dep,
  include_directories: include_directories('../..'), kwargs: test_options)
test('differential', differential, workdir: meson.project_source_root(), args: ['3000', 'examples', 'test/fixtures'],
  timeout: 300)
rewrite = executable('daekit-rewrite', 'rewrite.cpp', dependencies: daekit_dep, kwargs: test_options)
test('editing', executable('test-editing', files('test_edited_files.cpp', 'test_importing.cpp', 'test_references.cpp'),
  dependencies: [test_dep, internals_dep], kwargs: test_options), timeout: 300)
test('document-lossless', python, depends: [daekit_program, rewrite], workdir: meson.project_source_root(),
  args: [files('lossless.py'), daekit_program.full_path(), rewrite.full_path(), 'examples', 'test/fixtures'])
