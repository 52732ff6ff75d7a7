#include "support/memory.hpp"

#include <sys/mman.h>

#include <memory>

namespace daekit {

void prepare_to_fill([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#if defined(MADV_HUGEPAGE) && defined(MADV_POPULATE_WRITE)
  constexpr std::size_t page = 4096;
  if (bytes < 16 * page || !std::align(page, page, block, bytes)) return;
  bytes -= bytes % page;
  if (bytes >= 1024 * page) ::madvise(block, bytes, MADV_HUGEPAGE);
  ::madvise(block, bytes, MADV_POPULATE_WRITE);
#endif
}

}  // namespace daekit
