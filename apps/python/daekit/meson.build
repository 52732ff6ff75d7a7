native_sources = files('../call.cpp', '../contents.cpp', '../conversions.cpp', '../documents.cpp', '../files.cpp',
  '../module.cpp', '../motion.cpp', '../options.cpp', '../scenes.cpp', '../schemas.cpp')
# Visibility does not reach the standard library's templates, nor other libraries' archives.
exports = meson.current_source_dir() / '../exports.map'
native_module = interpreter.extension_module('_native', native_sources,
  cpp_args: program_args, dependencies: [interpreter.dependency(), pybind11_dep, script_dep],
  link_args: [drop_unused, cpp.get_supported_link_arguments(f'-Wl,--version-script=@exports@')], link_depends: exports,
  gnu_symbol_visibility: 'inlineshidden', subdir: 'daekit', install: get_option('wheel'))

package_files = msim_xsd + files(
  '__init__.py', '_calls.py', '_classes.py', '_diagnostics.py', '_document.py', '_element.py', '_files.py',
  '_linkage.py', '_members.py', '_meshes.py', '_native.pyi', '_options.py', '_profile.py', '_recipes.py', '_scene.py',
  '_schema.py', '_stubs.py', '_sweep.py', '_tree.py', '_values.py', 'collada.py', 'msim.py', 'py.typed')
python_package = [native_module]
foreach file : package_files
  python_package += fs.copyfile(file)
endforeach
if get_option('wheel')
  interpreter.install_sources(package_files, subdir: 'daekit')
endif

python_package += custom_target('Python stubs', output: ['collada.pyi', 'msim.pyi'], depends: python_package,
  command: [interpreter, '-B', files('../write_stubs.py'), '@OUTDIR@'], build_by_default: true,
  install: get_option('wheel'), install_dir: interpreter.get_install_dir() / 'daekit', install_tag: 'python-runtime')
