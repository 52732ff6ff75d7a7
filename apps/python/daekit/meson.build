native_module = interpreter.extension_module('_native', files('../module.cpp'),
  cpp_args: program_args, dependencies: [interpreter.dependency(), pybind11_dep, lua_dep.found() ? script_dep : daekit_dep],
  link_args: [drop_unused, cpp.get_supported_link_arguments('-Wl,--exclude-libs=ALL')],
  gnu_symbol_visibility: 'inlineshidden', subdir: 'daekit', install: get_option('wheel'))

python_package = [native_module]
foreach name : ['__init__.py', 'py.typed']
  python_package += fs.copyfile(name)
  if get_option('wheel')
    interpreter.install_sources(name, subdir: 'daekit')
  endif
endforeach
