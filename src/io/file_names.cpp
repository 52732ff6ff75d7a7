#include "io/file_names.hpp"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <utf8cpp/utf8.h>

#include <filesystem>
#include <iterator>
#include <new>

namespace daekit {

std::string portable_name(std::string_view text, std::size_t most_bytes) {
  std::string name;
  for (const char32_t c : utf8::utf8to32(utf8::replace_invalid(text))) {
    const bool is_kept =
        (U_GET_GC_MASK(static_cast<UChar32>(c)) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) != 0;
    const std::size_t before = name.size();
    utf8::append(is_kept || c == '-' || c == '.' ? c : U'_', std::back_inserter(name));
    if (name.size() > most_bytes) return name.substr(0, before);
  }
  return name;
}

std::string folded_name(std::string_view name) {
  UErrorCode status = U_ZERO_ERROR;
  std::string folded;
  icu::StringByteSink<std::string> sink(&folded);
  if (const icu::Normalizer2* folding = icu::Normalizer2::getNFKCCasefoldInstance(status))
    folding->normalizeUTF8(0, name, sink, nullptr, status);
  if (U_FAILURE(status)) throw std::bad_alloc();  // The tables are built in, so nothing else can fail.
  return folded;
}

std::string stem_or(const std::string& name, std::string_view otherwise) {
  const std::filesystem::path file(name);
  return file.has_extension() ? file.stem().string() : std::string(otherwise);
}

}  // namespace daekit
