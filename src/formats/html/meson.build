# Defines viewer_page: the C++ source that holds the HTML viewer, or that says there is none.
viewer_option = get_option('viewer')
viewer_folder = meson.project_source_root() / 'apps/viewer'
node = find_program('node', required: viewer_option, native: true)
wasm_compiler = find_program('clang++', required: viewer_option, native: true)
wasm_arguments = ['--target=wasm32-wasi', '-std=c++20', '-mexec-model=reactor']

viewer_lacks = []
viewer_modules = viewer_folder / 'node_modules'
# pip builds from a fresh clone, where nobody could have run this.
npm = find_program('npm', required: false, native: true)
if get_option('wheel') and viewer_option.allowed() and npm.found() and not fs.is_dir(viewer_modules)
  run_command(npm, 'ci', '--prefix', viewer_folder, '--no-audit', '--no-fund', check: true)
endif
if not (node.found() and fs.is_dir(viewer_modules / 'three') and fs.is_dir(viewer_modules / 'esbuild'))
  viewer_lacks += 'three.js (run `npm ci --prefix apps/viewer`)'
endif
if not wasm_compiler.found() or run_command(wasm_compiler, wasm_arguments, '-include', 'cstddef', '-x', 'c++',
    '/dev/null', '-o', meson.current_build_dir() / 'probe.wasm', check: false).returncode() != 0
  viewer_lacks += ('clang for WebAssembly (Debian: clang lld wasi-libc libc++-dev-wasm32 '
    + 'libclang-rt-dev-wasm32)')
endif
viewer_message = 'The HTML viewer needs ' + ' and '.join(viewer_lacks)
viewer_built = viewer_option.require(viewer_lacks.length() == 0, error_message: viewer_message).allowed()
summary('HTML viewer', viewer_built or viewer_option.disabled() ? viewer_built : [false, viewer_message], bool_yn: true)

viewer_page = files('no_page.cpp')
if viewer_built
  # One translation unit, so that Eigen is parsed once and all that the page does not call is dropped.
  wasm_includes = []
  foreach source : linkage_sources + files('../../scene/curves.cpp', '../../scene/extent.cpp',
      '../../scene/joint_player.cpp', 'packing.cpp', 'sliders.cpp')
    wasm_includes += ['-include', source]
  endforeach
  foreach flag : run_command('pkg-config', '--cflags-only-I', 'eigen3', check: true).stdout().split()
    wasm_includes += ['-isystem', flag.substring(2)]
  endforeach
  solver_wasm = custom_target('viewer-solver',
    input: 'module.cpp', output: 'solver.wasm', depfile: 'solver.d',
    command: [wasm_compiler, wasm_arguments, '-Os', '-DNDEBUG', '-Wl,--strip-all,--stack-first,-z,stack-size=1048576',
      '-I' + meson.project_source_root() / 'include', '-I' + meson.project_source_root() / 'src', wasm_includes,
      '-MD', '-MF', '@DEPFILE@', '@INPUT@', '-o', '@OUTPUT@'])
  viewer_page = custom_target('viewer-page',
    input: [viewer_folder / 'build.js', solver_wasm], output: 'page.cpp', depfile: 'page.d',
    command: [node, '@INPUT@', '@OUTPUT@', '@DEPFILE@'])
endif
