# What other projects use: the libraries, their headers, daekit-bindgen, pkg-config files and a CMake package.
# The layers that stand on Lua need more of daekit than a shared library exports, so that one holds them too.
is_static = get_option('default_library') == 'static'
daekit_lib = library('daekit', link_whole: layers + (is_static ? [] : script_layers),
  dependencies: [linkage_dep, private_deps, is_static ? [] : [lua_dep, http_dep]],
  version: meson.project_version(), install: install_libraries)
# A part of `daekit`, for a program to link in its place.
document_lib = library('daekit-document', link_whole: document_layers, dependencies: document_deps,
  version: meson.project_version(), install: install_libraries)

bindings_options = {'sources': [collada_headers, msim_bindings[0]],
  'include_directories': [public_include, generated_include],
  'variables': {'bindgen': meson.current_build_dir() / 'daekit-bindgen'}}
drop_unused = cpp.get_supported_link_arguments('-Wl,--gc-sections')
daekit_dep = declare_dependency(link_with: daekit_lib, dependencies: [linkage_dep, xerces_dep, threads_dep],
  kwargs: bindings_options)
document_dep = declare_dependency(link_with: document_lib, dependencies: [eigen_dep, xerces_dep, threads_dep],
  compile_args: eigen_alignment, link_args: drop_unused, kwargs: bindings_options)
meson.override_dependency('daekit', daekit_dep)
meson.override_dependency('daekit-document', document_dep)
meson.override_dependency('daekit-linkage', linkage_dep)

if lua_dep.found()
  script_lib = []
  if is_static
    script_lib = static_library('daekit-script', link_whole: script_layers, install: install_libraries)
  endif
  script_dep = declare_dependency(link_with: script_lib, dependencies: [daekit_dep, is_static ? [lua_dep, http_dep] : []])
  meson.override_dependency('daekit-script', script_dep)
endif

# A shared Xerces-C++ may bring libcurl, and thirty libraries with that. A program that has no other use for them can
# link it statically, with stand-ins for libcurl, if a trial shows that this works.
static_xerces = cpp.find_library('xerces-c', static: true, required: false)
has_static_xerces = is_static and static_xerces.found() and cpp.links(fs.read('no_network.cpp') + '''
    #include <xercesc/util/PlatformUtils.hpp>
    int main() { xercesc::XMLPlatformUtils::Initialize(); }
  ''', name: 'static Xerces-C++',
  dependencies: [static_xerces, xerces_dep.partial_dependency(compile_args: true, includes: true), icu_dep, threads_dep])
no_network_source = files('no_network.cpp')

if not install_libraries
  subdir_done()
endif

install_subdir('../include/daekit', install_dir: get_option('includedir'))
data_dir = get_option('datadir') / 'daekit'
install_data(msim_xsd, scene_vocabulary, install_dir: data_dir)
foreach _, schema : script_schemas
  install_data(schema, install_dir: data_dir)
endforeach

# Installed files find each other by relative paths, so that the prefix can be moved.
prefix = get_option('prefix')
cmake_dir = get_option('libdir') / 'cmake/daekit'
relative_path = [python, '-c', 'import os, sys; print(os.path.relpath(*sys.argv[1:]), end="")']
layout = {
  'DATA_FROM_BIN': run_command(relative_path, prefix / data_dir, prefix / get_option('bindir'), check: true).stdout(),
  'BIN_FROM_CMAKE': run_command(relative_path, prefix / get_option('bindir'), prefix / cmake_dir, check: true).stdout(),
}

# These are made while configuring, so that a parent project can run daekit-bindgen from the build folder.
bindgen = configure_file(input: 'bindgen.py', output: 'daekit-bindgen', configuration: layout,
  install_dir: get_option('bindir'), install_mode: 'rwxr-xr-x')
foreach data : common_options + generator + bindgen_modules + xml_xsd + mathml_xsd
  configure_file(input: data, output: '@PLAINNAME@', install_dir: data_dir,
    command: [python, '-c', 'import shutil, sys; shutil.copyfile(*sys.argv[1:])', '@INPUT@', '@OUTPUT@'])
endforeach
configure_file(input: official_1_5_xsd, output: 'collada.xsd', install_dir: data_dir,
  command: [python, files('../schema/apply_errata.py'), '@INPUT@', '@OUTPUT@'])

# Visibility does not reach the standard library's templates, which a plugin would export from a static daekit.
# Not every linker can hide them.
hide_archive = {}
foreach name : ['daekit', 'daekit-document', 'daekit-linkage', 'daekit-script']
  hide_archive += {name: cpp.get_supported_link_arguments(f'-Wl,--exclude-libs=lib@name@.a')}
endforeach
pkgconfig = import('pkgconfig')
bindgen_variable = ['bindgen=' + '${prefix}' / get_option('bindir') / 'daekit-bindgen']
pkgconfig.generate(linkage_lib, requires: 'eigen3', libraries: hide_archive['daekit-linkage'],
  extra_cflags: eigen_alignment,
  description: 'Kinematic linkages with closed loops: poses and a solver (C++20)')
pkgconfig.generate(daekit_lib, requires: ['daekit-linkage', 'xerces-c'], libraries: hide_archive['daekit'],
  variables: bindgen_variable, description: 'Read, validate, repair, write and convert COLLADA (C++20)')
pkgconfig.generate(document_lib, requires: ['eigen3', 'xerces-c'],
  libraries: [hide_archive['daekit-document'], drop_unused], variables: bindgen_variable, extra_cflags: eigen_alignment,
  description: 'Validate, read, edit, fix and write COLLADA (C++20)')

if has_static_xerces and cpp.has_link_argument('-l:libxerces-c.a')
  no_network_lib = static_library('daekit-no-network', no_network_source, install: true)
  pkgconfig.generate(name: 'daekit-document-standalone', requires: ['eigen3', 'fmt', 'icu-uc', 'libdeflate', 'libzip'],
    libraries: ['-L${libdir}', '-ldaekit-document', '-l:libxerces-c.a', '-ldaekit-no-network', drop_unused, threads_dep],
    extra_cflags: eigen_alignment,
    description: 'daekit-document with Xerces-C++ inside, for a program that uses no libcurl and no other Xerces (C++20)')
endif

if lua_dep.found()
  pkgconfig.generate(name: 'daekit-script', requires: is_static ? ['daekit', lua_dep, http_dep] : 'daekit',
    libraries: is_static ? ['-L${libdir}', '-ldaekit-script', hide_archive['daekit-script']] : [],
    description: 'Recipes, behaviours and live worlds for daekit (C++20)')
endif

configure_file(input: 'daekitConfig.cmake.in', output: 'daekitConfig.cmake', format: 'cmake@', configuration: layout,
  install_dir: cmake_dir)
configure_file(input: 'daekitConfigVersion.cmake.in', output: 'daekitConfigVersion.cmake', format: 'cmake@',
  configuration: {'VERSION': meson.project_version()}, install_dir: cmake_dir)
