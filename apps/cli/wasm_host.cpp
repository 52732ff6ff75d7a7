// The program's host in WebAssembly. apps/web/runtime supplies these imports.
#include "host.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdint>

#ifdef __EMSCRIPTEN__
// The layouts and numbers that apps/web/runtime/system-calls.js relies on.
static_assert(offsetof(struct stat, st_gid) == 16 && offsetof(struct stat, st_size) == 24);
static_assert(offsetof(struct stat, st_mtim) == 56 && offsetof(struct stat, st_ino) == 88);
static_assert(offsetof(dirent, d_reclen) == 16 && offsetof(dirent, d_name) == 19);
static_assert(O_CREAT == 0x40 && O_EXCL == 0x80 && O_TRUNC == 0x200 && O_DIRECTORY == 0x10000);
static_assert(ENOENT == 44 && EXDEV == 75);
#endif

extern "C" {
int host_hold_interrupts();
void host_release_interrupts();
void host_print_if_interrupted(const char* text);
int host_is_terminal(int descriptor);
void host_reach(daekit::Stage stage, double done);
void host_files_done(std::size_t done, std::size_t total);
int host_link(std::intptr_t existing, std::intptr_t added);

/// Emscripten's own is a weak stub, which always fails.
int __syscall_linkat(int, std::intptr_t existing, int, std::intptr_t added, int) {
  return host_link(existing, added);
}
}

namespace daekit::cli::host {

void defer_interrupts() {}
bool hold_interrupts() { return host_hold_interrupts() != 0; }
void release_interrupts() { host_release_interrupts(); }
std::shared_ptr<void> stop_at_interrupt(const std::stop_source&) { return nullptr; }
void print_if_interrupted(const std::string& text) { host_print_if_interrupted(text.c_str()); }
void print_nothing_if_interrupted() { host_print_if_interrupted(nullptr); }
char path_list_separator() { return ';'; }
bool is_terminal(int descriptor) { return host_is_terminal(descriptor) != 0; }
void tell_files_done(std::size_t done, std::size_t total) { host_files_done(done, total); }

const Monitor* monitor() {
  static const Monitor shown{.progress = [](Stage stage, double done) { host_reach(stage, done); }};
  return &shown;
}

}  // namespace daekit::cli::host
