// Starting Xerces-C++, and its UTF-16 strings.
#pragma once

#include <new>
#include <string>
#include <string_view>
#include <xercesc/util/OutOfMemoryException.hpp>
#include <xercesc/util/XercesDefs.hpp>

namespace daekit {

using WideString = std::basic_string<XMLCh>;
using WideView = std::basic_string_view<XMLCh>;

/// Makes Xerces ready for the current call. Returns whether it stays so for good, in which case its objects
/// may be kept. It does not if the host started it with a memory manager of its own, which may go at any time
/// between calls; daekit then only borrows it.
bool start_xerces();

/// Builds the parts of Xerces's built-in types that it would build on first use, without a lock. Call it
/// before validating with a new pool.
void prepare_built_in_types();

/// Calls `use`, and reports a lack of memory in Xerces in the standard way.
template <class Use>
decltype(auto) with_bad_alloc(Use use) {
  try {
    return use();
  } catch (const xercesc::OutOfMemoryException&) {
    throw std::bad_alloc();
  }
}

/// False for a text that is not ASCII. Null counts as empty.
[[nodiscard]] inline bool is_ascii_equal(const XMLCh* wide, std::string_view narrow) {
  if (!wide) return narrow.empty();
  for (const char c : narrow) {
    if (*wide >= 0x80 || *wide++ != static_cast<unsigned char>(c)) return false;
  }
  return *wide == 0;
}

void append_utf8(std::string& out, WideView text);
/// Empty for null.
[[nodiscard]] std::string to_utf8(const XMLCh* text);
/// Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] WideString widen(std::string_view text);

}  // namespace daekit
