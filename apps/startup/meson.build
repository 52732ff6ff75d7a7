# Most of the time for a small file goes to the dynamic linker, so the program takes Xerces-C++ and ICU from
# static libraries where the system has them.
quick_start_dep = declare_dependency()
static_archives = []
foreach name : ['xerces-c', 'icuuc', 'icudata']
  static_archives += cpp.find_library(name, static: true, required: get_option('quick_start'))
endforeach

no_network = files('no_network.cpp')
trial = fs.read('no_network.cpp') + '''
#include <xercesc/util/PlatformUtils.hpp>
int main() { xercesc::XMLPlatformUtils::Initialize(); }
'''
if static_archives[0].found() and static_archives[1].found() and static_archives[2].found()
  uses = [static_archives, xerces_dep.partial_dependency(compile_args: true, includes: true), threads_dep]
  if cpp.links(trial, dependencies: uses, name: 'static Xerces-C++')
    quick_start_dep = declare_dependency(sources: no_network, dependencies: static_archives,
      link_args: cpp.get_supported_link_arguments('-Wl,--gc-sections'))
  elif get_option('quick_start').enabled()
    error('The static Xerces-C++ needs more than ICU. Set up with -Dquick_start=disabled.')
  endif
endif
