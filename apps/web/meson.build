# The program as WebAssembly. It has no file system of Emscripten's: runtime/ answers its system calls.
executable('daekit', cli_sources, '../cli/wasm_host.cpp', cpp_args: [program_args, small_code], dependencies: program_dep,
  link_depends: 'host-imports.js',
  link_args: ['-sMODULARIZE', '-sENVIRONMENT=web', '-sFILESYSTEM=0', '-sINVOKE_RUN=0', '-sDYNAMIC_EXECUTION=0',
              '-sEXPORTED_RUNTIME_METHODS=callMain,ENV', '-sINCOMING_MODULE_JS_API=instantiateWasm,preRun,printErr',
              '-sALLOW_MEMORY_GROWTH', '-sMAXIMUM_MEMORY=4GB', '-sSTACK_SIZE=8MB', '-Wl,--stack-first,--strip-all,--compress-relocations',
              '-Wl,-Map=daekit.link-map', '--js-library=' + meson.current_source_dir() / 'host-imports.js'])
