// A trial for the build: prints the compiler options that tell late_libraries.cpp which files to load.
#include <dlfcn.h>
#include <meshoptimizer.h>
#include <zip.h>

#include <filesystem>
#include <iostream>

namespace {

bool print_option(const char* macro, const char* function) {
  Dl_info found{};
  if (::dladdr(::dlsym(RTLD_NEXT, function), &found) == 0) return false;
  std::cout << "-D" << macro << '=' << std::filesystem::path(found.dli_fname).filename() << '\n';
  return true;
}

}  // namespace

int main() {
  // These calls keep the libraries in the link.
  zip_source_free(nullptr);
  meshopt_optimizeVertexCache(nullptr, nullptr, 0, 0);
  const bool found = print_option("DAEKIT_LIBZIP", "zip_source_free") &&
                     print_option("DAEKIT_LIBMESHOPTIMIZER", "meshopt_optimizeVertexCache");
  return found ? 0 : 1;
}
