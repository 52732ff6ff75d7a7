# Defines python_built and, if that is true, python_package: the targets that put the package `daekit` in this folder.
python_option = get_option('python').disable_auto_if(meson.is_subproject() or get_option('b_sanitize') != 'none')
python_option = python_option.require(lua_dep.found(), error_message: 'The Python package needs the option scripts.')
interpreter = import('python').find_installation(modules: ['numpy'], pure: false, required: python_option)
pybind11_dep = dependency('pybind11', include_type: 'system', required: python_option)
python_built = interpreter.found() and pybind11_dep.found()
if python_built
  subdir('daekit')
endif
