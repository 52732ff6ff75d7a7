# The program and the examples, run as users run them.
program_env = {'DAEKIT': daekit_program.full_path(), 'DAEKIT_BUILD_ROOT': meson.project_build_root()}
robot_tests = fcl_dep.found() ? ['urdf', 'mjcf', 'statics', 'physics', 'paths'] : []
recipe_tests = lua_dep.found() ? ['recipes', 'sandbox', 'mechanisms'] : []
live_tests = lua_dep.found() and robot_tests != [] ? ['behaviours', 'crowds', 'events', 'vocabularies', 'guides'] : []
live_tests += http_dep.found() ? ['serve'] : []
foreach name : ['urdf_validation', 'usage', 'validate', 'posing', 'writing', 'codes', 'examples', 'layers', 'images', 'materials',
                'units', 'fixing', 'gate', 'safety', 'overwriting', 'limits', 'deformers', 'animation', 'optics',
                'collada', 'condition', 'mesh_files', 'manual', 'gltf', 'characters',
                'colours', 'conversion_report', 'sampling'] + robot_tests + recipe_tests + live_tests
  test('cli-' + name, python, args: ['-B', '-m', 'unittest', 'test_' + name], workdir: meson.current_source_dir(),
    env: program_env, suite: 'cli', timeout: 120,
    depends: [daekit_program] + {'examples': example_programs, 'codes': code_helpers}.get(name, []))
endforeach
