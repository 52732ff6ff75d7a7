# Starting the process would be much of the time for a small file. These measures are for the program alone.
quick_start = get_option('quick_start')
quick_start_parts = []

# Xerces-C++ and ICU are linked statically, without libcurl.
static_icu = [cpp.find_library('icuuc', static: true, required: quick_start),
              cpp.find_library('icudata', static: true, required: quick_start)]
if has_static_xerces and static_icu[0].found() and static_icu[1].found()
  quick_start_parts += declare_dependency(sources: no_network_source, dependencies: [static_xerces, static_icu],
    link_args: drop_unused)
elif quick_start.enabled() and is_static
  error('There is no static Xerces-C++ that needs only ICU. Set up with -Dquick_start=disabled.')
endif

# The engines become modules, which the program loads when it first needs them. The linker then drops its own
# need of FCL. In a wheel they stay in the program, which cannot know where pip puts other files.
engine_options = {}
if quick_start.allowed() and is_static and host_machine.system() == 'linux' and not get_option('wheel')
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
