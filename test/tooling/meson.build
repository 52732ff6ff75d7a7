# The scripts that the build itself runs.
foreach name : ['fetch', 'generate']
  test('tooling-' + name, python, args: ['-B', '-m', 'unittest', 'test_' + name], workdir: meson.current_source_dir(),
    env: {'XSDCXX': xsd.full_path(), 'PYTHONPATH': meson.project_source_root() / 'subprojects/collada-schema'})
endforeach
