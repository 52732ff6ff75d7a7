// Stands in for the library's engines, and loads each from a module when it is first asked for.
#include <dlfcn.h>

namespace {

/// Null if the module was not built or installed. The program's run path leads to it.
const void* engine_in(const char* module) {
  void* handle = dlopen(module, RTLD_NOW);
  void* entry = handle == nullptr ? nullptr : dlsym(handle, "daekit_engine");
  return entry == nullptr ? nullptr : reinterpret_cast<const void* (*)()>(entry)();
}

}  // namespace

extern "C" const void* daekit_collision_engine() {
  static const void* const engine = engine_in("libdaekit-collision.so");
  return engine;
}

extern "C" const void* daekit_http_engine() {
  static const void* const engine = engine_in("libdaekit-http.so");
  return engine;
}
