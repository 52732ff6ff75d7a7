// The program's heap: mimalloc, in huge pages. Xerces-C++ and the bindings make many small objects, and a
// page fault for every 4 KiB of them would take a sixth of the time.
#include <mimalloc.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <memory>
#include <new>

namespace {

bool address_space_is_limited() {
  rlimit data{};
  rlimit all{};
  return ::getrlimit(RLIMIT_DATA, &data) != 0 || ::getrlimit(RLIMIT_AS, &all) != 0 ||
         data.rlim_cur != RLIM_INFINITY || all.rlim_cur != RLIM_INFINITY;
}

/// Runs before any static object is made. Only the pages that are touched take memory.
[[gnu::constructor(101)]] void prepare_heap() {
  if (address_space_is_limited()) return mi_option_disable(mi_option_eager_commit);
  constexpr std::size_t alignment = std::size_t{64} << 20;  // At least that of mimalloc's segments.
  constexpr std::size_t size = (sizeof(void*) < 8 ? 4 : 256) * alignment;
  std::size_t room = size + alignment;
  void* start =
      ::mmap(nullptr, room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED || !std::align(alignment, size, start, room)) return;
  ::madvise(start, size, MADV_HUGEPAGE);
  mi_manage_os_memory(start, size, /*is_committed=*/true, /*is_large=*/false, /*is_zero=*/true,
                      /*numa_node=*/-1);
}

void* or_throw(void* block) {
  if (!block) throw std::bad_alloc();
  return block;
}

}  // namespace

// mimalloc's own `new` ends the process when memory runs out, and a static mimalloc may replace nothing.
void* operator new(std::size_t size) { return or_throw(mi_malloc(size)); }
void* operator new[](std::size_t size) { return or_throw(mi_malloc(size)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return or_throw(mi_malloc_aligned(size, static_cast<std::size_t>(alignment)));
}
void* operator new[](std::size_t size, std::align_val_t alignment) { return operator new(size, alignment); }
void operator delete(void* block) noexcept { mi_free(block); }
void operator delete(void* block, std::size_t) noexcept { mi_free(block); }
void operator delete(void* block, std::align_val_t) noexcept { mi_free(block); }
void operator delete[](void* block) noexcept { mi_free(block); }
void operator delete[](void* block, std::size_t) noexcept { mi_free(block); }
