// A plugin that uses most of daekit, and exports one function.
#include <daekit/document/fix.hpp>
#include <daekit/pipeline/convert.hpp>
#include <daekit/pipeline/load.hpp>

extern "C" [[gnu::visibility("default")]] int count_links(const char* path) {
  const auto linkage = daekit::load_file(path);
  const bool works =
      linkage && daekit::fix_to_memory(path, "a.dae") && daekit::write_linkage_to_memory(*linkage, "a.glb");
  return works ? static_cast<int>(linkage->links().size()) : -1;
}
