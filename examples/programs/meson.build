# The tests build these against the installable libraries, and run them.
paint_bindings = custom_target(input: 'paint/paint.xsd', output: ['paint.hpp', 'paint.cpp'],
  depend_files: [bindgen, bindgen_modules],
  command: [python, bindgen, '--namespace', 'acme', '--profile', 'Paint', '--output-dir', '@OUTDIR@', '@INPUT@'])
paint_library = static_library('paint', paint_bindings, dependencies: daekit_dep, cpp_args: '-w', kwargs: test_options)

example_programs = [
  executable('list-geometries', 'list_geometries.cpp', dependencies: daekit_dep, kwargs: test_options),
  executable('edit-document', 'edit_document.cpp', dependencies: daekit_dep, kwargs: test_options),
  executable('build-mechanism', 'build_mechanism.cpp', dependencies: daekit_dep, kwargs: test_options),
  executable('reach', 'reach.cpp', dependencies: linkage_dep, kwargs: test_options),
  executable('repaint', 'paint/repaint.cpp', paint_bindings[0], link_with: paint_library, dependencies: daekit_dep,
    kwargs: test_options),
]
foreach name : ['camera_and_light', 'delete_nodes', 'list_channels', 'merge', 'recolour', 'retarget_textures',
                'snap_vertices', 'textured_mesh']
  example_programs += executable(name.replace('_', '-'), 'cookbook' / name + '.cpp', dependencies: daekit_dep,
    kwargs: test_options)
endforeach
if lua_dep.found()
  example_programs += executable('foot-path', 'foot_path.cpp', dependencies: script_dep, kwargs: test_options)
endif
