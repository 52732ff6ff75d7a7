// Tells Emscripten's linker of the imports in apps/cli/wasm_host.cpp. runtime/ supplies them when it starts the program.
const names = "hold_interrupts release_interrupts print_if_interrupted is_terminal reach files_done link";
addToLibrary(Object.fromEntries(names.split(" ").map((name) => [`host_${name}`, () => {}])));
