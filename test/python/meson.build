python_env = {'PYTHONPATH': meson.project_build_root() / 'apps/python', 'DAEKIT_BUILD_ROOT': meson.project_build_root()}
test('python', interpreter, args: ['-B', '-m', 'pytest', '-q', '-rs', '-p', 'no:cacheprovider'],
  workdir: meson.current_source_dir(), env: python_env, depends: python_package, timeout: 120)
test('python-types', interpreter, args: ['-B', files('check_types.py')], env: python_env, depends: python_package,
  timeout: 120)
