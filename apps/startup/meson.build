# Starting the process would be most of the time for a small file. Each measure here cuts that for the program
# alone, and is taken only where a trial shows that it works.
quick_start = get_option('quick_start')
quick_start_parts = []

# Xerces-C++ and ICU are linked statically, without libcurl and with regex tables that are filled on first use.
quick_xerces_dep = dependency('', required: false)
static_archives = []
foreach name : ['xerces-c', 'icuuc', 'icudata']
  static_archives += cpp.find_library(name, static: true, required: quick_start)
endforeach
if static_archives[0].found() and static_archives[1].found() and static_archives[2].found()
  uses = [static_archives, xerces_dep.partial_dependency(compile_args: true, includes: true), threads_dep]
  trial = fs.read('no_network.cpp') + '''
    #include <xercesc/util/PlatformUtils.hpp>
    int main() { xercesc::XMLPlatformUtils::Initialize(); }
  '''
  wraps = ['-Wl,--wrap=_ZN11xercesc_3_214XMLInitializer23initializeRangeTokenMapEv',
           '-Wl,--wrap=_ZN11xercesc_3_214XMLInitializer27initializeRegularExpressionEv']
  if cpp.links(trial + fs.read('regex_ranges.cpp'), dependencies: uses, args: wraps, name: 'static Xerces-C++ 3.2')
    quick_xerces_dep = declare_dependency(sources: files('no_network.cpp', 'regex_ranges.cpp'), dependencies: uses,
      link_args: wraps + cpp.get_supported_link_arguments('-Wl,--gc-sections'))
    quick_start_parts += quick_xerces_dep
  elif quick_start.enabled()
    error('The static Xerces-C++ is not 3.2, or needs more than ICU. Set up with -Dquick_start=disabled.')
  endif
endif

# libzip and meshoptimizer are loaded on first use. One trial finds their file names; the other loads them so.
loads_late = false
if quick_start.allowed() and meson.can_run_host_binaries()
  dl_dep = dependency('dl', required: false)
  names = cpp.run(files('library_names.cpp')[0], dependencies: [zip_dep, meshoptimizer_dep, dl_dep],
    name: 'the names of shared libraries')
  if names.compiled() and names.returncode() == 0
    trial = cpp.run(fs.read('late_libraries.cpp') + '''
      int main() { return find_function("zip_close") == find_function("meshopt_optimizeVertexCache"); }
    ''', args: ['-std=c++20', names.stdout().split()], name: 'loading libraries late',
      dependencies: [zip_dep.partial_dependency(compile_args: true, includes: true), dl_dep])
    loads_late = trial.compiled() and trial.returncode() == 0
  endif
  if loads_late
    quick_start_parts += declare_dependency(sources: files('late_libraries.cpp'), compile_args: names.stdout().split(),
      dependencies: dl_dep)
  endif
endif

# A sanitizer brings its own heap, and needs the shared C++ runtime.
if quick_start.allowed() and get_option('b_sanitize') == 'none' and host_machine.system() == 'linux'
  mimalloc_dep = cpp.find_library('mimalloc', has_headers: 'mimalloc.h', required: false)
  if mimalloc_dep.found()
    quick_start_parts += declare_dependency(sources: files('heap.cpp'), dependencies: mimalloc_dep)
  endif

  # With fmt and TinyGLTF built in, no shared library needs the C++ runtime, so that can be static too.
  static_stb = cpp.find_library('stb', static: true, required: false)
  static_runtime = ['-static-libstdc++', '-static-libgcc']
  if (quick_xerces_dep.found() and loads_late and static_stb.found() and fmt_dep.version().startswith('9.')
      and cpp.has_multi_link_arguments(static_runtime))
    built_in = static_library('built-in', files('built_in_fmt.cpp', 'built_in_tinygltf.cpp'),
      dependencies: [fmt_dep, stb_dep], override_options: ['unity=off'])
    quick_start_parts += declare_dependency(link_whole: built_in, dependencies: static_stb,
      link_args: static_runtime + cpp.get_supported_link_arguments('-Wl,-z,pack-relative-relocs'))
  endif
endif

quick_start_dep = declare_dependency(dependencies: quick_start_parts)
