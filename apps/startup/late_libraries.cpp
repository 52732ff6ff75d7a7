// Stands in for libzip and meshoptimizer, and loads each when it is first called. With the libraries behind
// them, such as OpenSSL, loading takes longer than reading a small file, and most runs need neither.
#include <dlfcn.h>
#include <meshoptimizer.h>
#include <zip.h>

#include <stdexcept>
#include <string>

namespace {

void* find_function(const std::string& name) {
  const std::string file = name.starts_with("zip_") ? DAEKIT_LIBZIP : DAEKIT_LIBMESHOPTIMIZER;
  void* const library = ::dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* const function = library ? ::dlsym(library, name.c_str()) : nullptr;
  if (!function) throw std::runtime_error("cannot load " + name + " from " + file);
  return function;
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)
#define DAEKIT_FORWARD(Result, name, parameters, ...)                                      \
  Result name parameters {                                                                 \
    static const auto real = reinterpret_cast<Result(*) parameters>(find_function(#name)); \
    return real(__VA_ARGS__);                                                              \
  }

DAEKIT_FORWARD(size_t, meshopt_generateVertexRemapMulti,
               (unsigned* a, const unsigned* b, size_t c, size_t d, const meshopt_Stream* e, size_t f), a, b,
               c, d, e, f)
DAEKIT_FORWARD(void, meshopt_optimizeVertexCache, (unsigned* a, const unsigned* b, size_t c, size_t d), a, b,
               c, d)
DAEKIT_FORWARD(int, zip_close, (zip_t * a), a)
DAEKIT_FORWARD(void, zip_discard, (zip_t * a), a)
DAEKIT_FORWARD(int, zip_error_code_zip, (const zip_error_t* a), a)
DAEKIT_FORWARD(void, zip_error_fini, (zip_error_t * a), a)
DAEKIT_FORWARD(void, zip_error_init, (zip_error_t * a), a)
DAEKIT_FORWARD(const char*, zip_error_strerror, (zip_error_t * a), a)
DAEKIT_FORWARD(int, zip_fclose, (zip_file_t * a), a)
DAEKIT_FORWARD(zip_int64_t, zip_file_add, (zip_t * a, const char* b, zip_source_t* c, zip_flags_t d), a, b, c,
               d)
DAEKIT_FORWARD(int, zip_file_set_dostime,
               (zip_t * a, zip_uint64_t b, zip_uint16_t c, zip_uint16_t d, zip_flags_t e), a, b, c, d, e)
DAEKIT_FORWARD(zip_file_t*, zip_fopen_index, (zip_t * a, zip_uint64_t b, zip_flags_t c), a, b, c)
DAEKIT_FORWARD(zip_int64_t, zip_fread, (zip_file_t * a, void* b, zip_uint64_t c), a, b, c)
DAEKIT_FORWARD(const char*, zip_get_name, (zip_t * a, zip_uint64_t b, zip_flags_t c), a, b, c)
DAEKIT_FORWARD(zip_int64_t, zip_get_num_entries, (zip_t * a, zip_flags_t b), a, b)
DAEKIT_FORWARD(zip_t*, zip_open_from_source, (zip_source_t * a, int b, zip_error_t* c), a, b, c)
DAEKIT_FORWARD(int, zip_set_file_compression, (zip_t * a, zip_uint64_t b, zip_int32_t c, zip_uint32_t d), a,
               b, c, d)
DAEKIT_FORWARD(zip_source_t*, zip_source_buffer, (zip_t * a, const void* b, zip_uint64_t c, int d), a, b, c,
               d)
DAEKIT_FORWARD(zip_source_t*, zip_source_buffer_create,
               (const void* a, zip_uint64_t b, int c, zip_error_t* d), a, b, c, d)
DAEKIT_FORWARD(void, zip_source_free, (zip_source_t * a), a)
DAEKIT_FORWARD(void, zip_source_keep, (zip_source_t * a), a)
DAEKIT_FORWARD(int, zip_source_open, (zip_source_t * a), a)
DAEKIT_FORWARD(zip_int64_t, zip_source_read, (zip_source_t * a, void* b, zip_uint64_t c), a, b, c)
DAEKIT_FORWARD(int, zip_source_stat, (zip_source_t * a, zip_stat_t* b), a, b)
DAEKIT_FORWARD(int, zip_stat_index, (zip_t * a, zip_uint64_t b, zip_flags_t c, zip_stat_t* d), a, b, c, d)
// NOLINTEND(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)
