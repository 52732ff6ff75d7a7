project('daekit', 'cpp',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['cpp_std=c++20', 'debug=false', 'optimization=2', 'b_ndebug=true', 'warning_level=2',
                    'default_library=static', 'unity_size=64', 'pkgconfig.relocatable=true'])

cpp = meson.get_compiler('cpp')
fs = import('fs')
python = find_program('python3')
is_webassembly = host_machine.system() == 'emscripten'
# A wheel takes only the program and the Python package, and npm only the program.
install_libraries = not get_option('wheel') and not is_webassembly

# Finds every dependency, and names the Debian packages of all that are missing in one message.
missing_packages = []

found = {}
foreach name, package : {
  'eigen3': 'libeigen3-dev',
  'xerces-c': 'libxerces-c-dev',
  'fmt': 'libfmt-dev',
  'icu-uc': 'libicu-dev',
  'libdeflate': 'libdeflate-dev',
  'libzip': 'libzip-dev',
  'qhull_r': 'libqhull-dev',
  'stb': 'libstb-dev',
}
  found += {name: dependency(name, required: false, include_type: 'system')}
  if not found[name].found()
    missing_packages += package
  endif
endforeach

foreach header, package : {
  'CLI/CLI.hpp': 'libcli11-dev',
  'dtl/dtl.hpp': 'libdtl-dev',
  'fast_float/fast_float.h': 'libfast-float-dev',
  'meshoptimizer.h': 'libmeshoptimizer-dev',
  'nlohmann/json.hpp': 'nlohmann-json3-dev',
  'squish.h': 'libsquish-dev',
  'tiny_gltf.h': 'libtinygltf-dev',
  'utf8cpp/utf8.h': 'libutfcpp-dev',
}
  if not cpp.has_header(header)
    missing_packages += package
  endif
endforeach

# Only its CMake file tells where its header is.
dragonbox_dep = dependency('dragonbox', modules: 'dragonbox::dragonbox', required: false, include_type: 'system')
if not dragonbox_dep.found()
  missing_packages += ['cmake', 'libdragonbox-dev']
endif

xsd = find_program('xsdcxx', 'xsd', required: false, native: true)
if not xsd.found()
  missing_packages += 'xsdcxx'
endif

if missing_packages.length() > 0
  error('Missing dependencies. On Debian or Ubuntu: apt-get install ' + ' '.join(missing_packages))
endif

eigen_dep = found['eigen3']
# Eigen's types are part of the interface, so <daekit/eigen.hpp> refuses a program that aligns them otherwise.
eigen_alignment = '-DDAEKIT_EIGEN_ALIGNMENT=' + cpp.compute_int('EIGEN_MAX_STATIC_ALIGN_BYTES', guess: 16,
  prefix: '#include <Eigen/src/Core/util/Macros.h>\n#include <Eigen/src/Core/util/ConfigureVectorization.h>',
  dependencies: eigen_dep).to_string()
xerces_dep = found['xerces-c']
fmt_dep = found['fmt']
icu_dep = found['icu-uc']
zip_deps = [found['libzip'], found['libdeflate']]
stb_dep = found['stb']
qhull_dep = found['qhull_r']
# Threads in a browser need headers that not every web server sends.
threads_dep = is_webassembly ? declare_dependency() : dependency('threads')
meshoptimizer_dep = cpp.find_library('meshoptimizer')
squish_dep = cpp.find_library('squish')
tinygltf_dep = cpp.find_library('tinygltf')
# Its pkg-config file asks for C++11, and for more libraries than daekit uses.
fcl_dep = cpp.find_library('fcl', has_headers: 'fcl/config.h', required: get_option('contacts'))
fcl_deps = fcl_dep.found() ? [fcl_dep, cpp.find_library('ccd')] : []
# Compiled as C++, Lua raises its errors as exceptions, which run daekit's destructors.
lua_dep = dependency('lua5.4-c++', 'lua++5.4', include_type: 'system', required: get_option('scripts'))
http_dep = dependency('libmicrohttpd', include_type: 'system',
  required: get_option('serve').require(lua_dep.found(), error_message: 'Serving needs the option scripts.'))
summary({'Contacts': fcl_dep.found(), 'Recipes and behaviours': lua_dep.found(), 'Serving': http_dep.found()},
  bool_yn: true)
catch2_dep = dependency('catch2', include_type: 'system',
  required: get_option('tests').disable_auto_if(meson.is_subproject()),
  not_found_message: 'The tests need Catch2 2 or 3 (Debian: catch2).')

public_include = include_directories('include')
private_include = [public_include, include_directories('src')]

# Only what <daekit/api.hpp> marks is exported, and only by a shared library.
if get_option('default_library') != 'static'
  add_project_arguments('-DDAEKIT_EXPORTS', language: 'cpp')
endif

# Options structs are filled with designated initialisers that leave most fields at their defaults.
add_project_arguments(cpp.get_supported_arguments('-Wno-missing-field-initializers', '-Wshadow=local',
  '-ffunction-sections', '-fdata-sections'), language: 'cpp')
# A unity build includes the sources, so GCC takes their anonymous namespaces for those of a header.
if get_option('unity') != 'off'
  add_project_arguments(cpp.get_supported_arguments('-Wno-subobject-linkage'), language: 'cpp')
endif
# Clang 19 warns of a deprecated call inside the `stable_sort` of libstdc++ 12.
if not cpp.compiles('#include <algorithm>\nvoid sort(int* p) { std::stable_sort(p, p + 2); }', name: 'quiet stable_sort',
    args: ['-std=c++20', '-Werror=deprecated-declarations'])
  add_project_arguments(cpp.get_supported_arguments('-Wno-deprecated-declarations'), language: 'cpp')
endif

# A download should be small. -Oz would halve the speed, so it is for the code that few files spend their time in.
add_project_arguments(is_webassembly ? ['-Os'] : [], language: 'cpp')
small_code = is_webassembly ? ['-Oz'] : []

subdir('schema')
subdir('generated')
subdir('src')
subdir('packaging')
subdir('apps')
if is_webassembly
  subdir_done()
endif
if lua_dep.found() and not meson.is_subproject() and install_libraries
  subdir('bench/recipes')
endif
if catch2_dep.found()
  subdir('test')
  subdir('examples/programs')
  subdir('test/cli')
endif

# The scripts end by printing this file, which names the parts that were wanted and could not be had.
left_out = []
foreach option, part : {
  'contacts': [fcl_dep.found(), 'Contacts need FCL (Debian: libfcl-dev)'],
  'python': [python_built or python_option.disabled(),
             'The Python package needs pybind11 and NumPy (Debian: pybind11-dev python3-dev python3-numpy)'],
  'scripts': [lua_dep.found(), 'Recipes and behaviours need Lua 5.4 compiled as C++ (Debian: liblua5.4-dev)'],
  'serve': [http_dep.found(), 'Serving needs Lua and libmicrohttpd (Debian: libmicrohttpd-dev)'],
  'tests': [catch2_dep.found(), 'The tests need Catch2 (Debian: catch2)'],
  'viewer': [viewer_built, viewer_message],
}
  if get_option(option).allowed() and not part[0]
    left_out += part[1]
  endif
endforeach
configure_file(output: 'left-out.txt', capture: true,
  command: [python, '-c', 'import sys; sys.stdout.writelines(f"  {part}." + chr(10) for part in sys.argv[1:])', left_out])
