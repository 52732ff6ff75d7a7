// Replaces the global allocator with one that counts.
#include "test/linkage/allocations.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace {
thread_local std::size_t allocation_count = 0;
thread_local std::size_t allocation_size = 0;
}  // namespace

std::size_t daekit::test::allocations() { return allocation_count; }
std::size_t daekit::test::allocated_bytes() { return allocation_size; }

[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  ++allocation_count;
  allocation_size += size;
  return std::malloc(std::max<std::size_t>(size, 1));
}

void* operator new(std::size_t size) {
  void* memory = operator new(size, std::nothrow);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
