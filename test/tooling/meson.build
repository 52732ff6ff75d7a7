# The scripts that the build and the packaging run.
tooling_path = [meson.project_source_root() / 'subprojects/collada-schema', meson.project_source_root() / 'packaging/portable']
foreach name : ['fetch', 'generate'] + (host_machine.system() == 'linux' ? ['portable'] : [])
  test('tooling-' + name, python, args: ['-B', '-m', 'unittest', 'test_' + name], workdir: meson.current_source_dir(),
    env: {'XSDCXX': xsd.full_path(), 'PYTHONPATH': ':'.join(tooling_path)})
endforeach
