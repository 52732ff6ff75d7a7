# Starting the process would be much of the time for a small file. These measures are for the program alone.
quick_start = get_option('quick_start')
quick_start_parts = []

# Xerces-C++ and ICU are linked statically, without libcurl, if a trial shows that this works.
static_archives = []
foreach name : ['xerces-c', 'icuuc', 'icudata']
  static_archives += cpp.find_library(name, static: true, required: quick_start)
endforeach
if (get_option('default_library') == 'static'
    and static_archives[0].found() and static_archives[1].found() and static_archives[2].found())
  uses = [static_archives, xerces_dep.partial_dependency(compile_args: true, includes: true), threads_dep]
  trial = fs.read('no_network.cpp') + '''
    #include <xercesc/util/PlatformUtils.hpp>
    int main() { xercesc::XMLPlatformUtils::Initialize(); }
  '''
  if cpp.links(trial, dependencies: uses, name: 'static Xerces-C++')
    quick_start_parts += declare_dependency(sources: files('no_network.cpp'), dependencies: uses,
      link_args: cpp.get_supported_link_arguments('-Wl,--gc-sections'))
  elif quick_start.enabled()
    error('The static Xerces-C++ needs more than ICU. Set up with -Dquick_start=disabled.')
  endif
endif

# The engines become modules, which the program loads when it first needs them. The linker then drops its own
# need of FCL.
engine_options = {}
if quick_start.allowed() and get_option('default_library') == 'static' and host_machine.system() == 'linux'
  module_dir = get_option('libdir') / 'daekit'
  modules = []
  foreach name, engine : engines
    modules += shared_module('daekit-' + name, 'engine_module.cpp',
      cpp_args: '-DDAEKIT_ENGINE=daekit_@0@_engine'.format(name),
      link_with: engine[0], dependencies: engine[1], install: true, install_dir: module_dir)
  endforeach
  quick_start_parts += declare_dependency(sources: files('on_demand.cpp'),
    dependencies: [cpp.find_library('qhullstatic_r', static: true, required: false),
                   lua_dep.found() ? cpp.find_library('lua5.4-c++', static: true, required: false) : []])
  from_bin = run_command(relative_path, prefix / module_dir, prefix / get_option('bindir'), check: true).stdout()
  engine_options = {'link_depends': modules, 'build_rpath': '$ORIGIN/startup', 'install_rpath': '$ORIGIN' / from_bin}
endif

# A sanitizer brings its own heap.
if quick_start.allowed() and get_option('b_sanitize') == 'none' and host_machine.system() == 'linux'
  mimalloc_dep = cpp.find_library('mimalloc', has_headers: 'mimalloc.h', required: false)
  if mimalloc_dep.found()
    quick_start_parts += declare_dependency(sources: files('heap.cpp'), dependencies: mimalloc_dep)
  endif
endif

quick_start_dep = declare_dependency(dependencies: quick_start_parts)
