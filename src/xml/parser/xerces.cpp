#include "xml/parser/xerces.hpp"

#include <utf8cpp/utf8.h>

#include <atomic>
#include <iterator>
#include <mutex>
#include <typeinfo>
#include <xercesc/internal/MemoryManagerImpl.hpp>
#include <xercesc/util/PlatformUtils.hpp>
#include <xercesc/validators/datatype/DatatypeValidatorFactory.hpp>
#include <xercesc/validators/schema/ComplexTypeInfo.hpp>

namespace daekit {

namespace {

constinit std::mutex start_mutex;
constinit std::atomic<bool> started_for_good = false;

}  // namespace

bool start_xerces() {
  if (started_for_good) return true;
  const std::scoped_lock lock(start_mutex);
  if (started_for_good) return true;
  const xercesc::MemoryManager* const manager = xercesc::XMLPlatformUtils::fgMemoryManager;
  if (manager && typeid(*manager) != typeid(xercesc::MemoryManagerImpl)) return false;
  with_bad_alloc([] { xercesc::XMLPlatformUtils::Initialize(); });
  started_for_good = true;
  return true;
}

void prepare_built_in_types() {
  const std::scoped_lock lock(start_mutex);
  // These three have patterns, and each value passes through every character class of its pattern.
  for (const auto& [type, value] : {std::pair(u"integer", u"+1"), {u"language", u"a-1"}, {u"NMTOKEN", u"a"}})
    xercesc::DatatypeValidatorFactory::getBuiltInRegistry()->get(type)->validate(value);
  xercesc::ComplexTypeInfo* const any = xercesc::ComplexTypeInfo::getAnyType(0);
  any->getContentModel();
  any->getFormattedContentModel();
}

void append_utf8(std::string& out, WideView text) {
  const std::size_t start = out.size();
  out.resize(start + text.size());
  char* const narrow = out.data() + start;
  unsigned all_bits = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    all_bits |= text[at];
    narrow[at] = static_cast<char>(text[at]);
  }
  if (all_bits < 0x80) return;

  out.resize(start);
  for (std::size_t at = 0; at < text.size(); ++at) {
    char32_t c = text[at];
    if (c >= 0xD800 && c < 0xE000) {
      const bool paired = c < 0xDC00 && at + 1 < text.size() && (text[at + 1] & 0xFC00) == 0xDC00;
      c = paired ? 0x10000 + ((c - 0xD800) << 10) + (text[++at] - 0xDC00U) : 0xFFFD;
    }
    utf8::unchecked::append(c, std::back_inserter(out));
  }
}

std::string to_utf8(const XMLCh* text) {
  std::string out;
  if (text) append_utf8(out, text);
  return out;
}

WideString widen(std::string_view text) {
  WideString out(text.size(), 0);
  unsigned all_bits = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    out[at] = static_cast<unsigned char>(text[at]);
    all_bits |= out[at];
  }
  if (all_bits < 0x80) return out;
  const std::string valid = utf8::replace_invalid(text);
  out.clear();
  utf8::unchecked::utf8to16(valid.begin(), valid.end(), std::back_inserter(out));
  return out;
}

}  // namespace daekit
