#include "io/encoding.hpp"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <new>
#include <xercesc/framework/XMLRecognizer.hpp>

#include "support/text.hpp"

namespace daekit {
namespace {

constexpr std::string_view byte_order_mark = "\uFEFF";

/// ICU counts in 32 bits, and one byte can become three.
constexpr std::size_t most_converted_bytes = std::size_t{512} << 20;

/// Null if the encoding is unknown. ICU overruns a buffer on some names that are not ASCII, so only what XML
/// allows as a name reaches it.
icu::LocalUConverterPointer open_converter(std::string_view encoding) {
  constexpr std::size_t longest = 45;
  const std::string name = ascii_lower(encoding);
  const bool legal = name.size() <= longest &&
                     name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._-") == std::string::npos;
  UErrorCode status = U_ZERO_ERROR;
  icu::LocalUConverterPointer converter(legal ? ucnv_open(name.c_str(), &status) : nullptr);
  if (status == U_MEMORY_ALLOCATION_ERROR) throw std::bad_alloc();
  return converter;
}

void note_and_substitute(const void* has_substitutes, UConverterToUnicodeArgs* arguments, const char* bytes,
                         std::int32_t length, UConverterCallbackReason reason, UErrorCode* status) {
  if (reason <= UCNV_IRREGULAR) *static_cast<bool*>(const_cast<void*>(has_substitutes)) = true;
  UCNV_TO_U_CALLBACK_SUBSTITUTE(nullptr, arguments, bytes, length, reason, status);
}

std::string_view without_mark_and_nuls(std::string_view text) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  return text.substr(0, text.find_last_not_of('\0') + 1);
}

Decoded taken_as_utf8(std::string_view bytes, std::string fault = {}) {
  return {std::nullopt, without_mark_and_nuls(bytes), std::move(fault)};
}

bool names_utf8(std::string_view encoding) {
  return encoding.empty() || is_one_of(ascii_lower(encoding), "utf-8 utf8");
}

Decoded decode_from(std::string_view encoding, std::string_view bytes) {
  if (names_utf8(encoding)) return taken_as_utf8(bytes);
  if (bytes.size() > most_converted_bytes)
    return taken_as_utf8(bytes, "a file of more than 512 MiB must be in UTF-8");
  bool has_substitutes = false;
  const icu::LocalUConverterPointer converter = open_converter(encoding);
  if (!converter.isValid()) return taken_as_utf8(bytes, "the encoding " + quote(encoding) + " is unknown");
  // A line end or NUL of one byte may have been appended to UTF-16.
  if (ucnv_getMinCharSize(converter.getAlias()) > 1) bytes.remove_suffix(bytes.size() % 2);

  UErrorCode status = U_ZERO_ERROR;
  ucnv_setToUCallBack(converter.getAlias(), note_and_substitute, &has_substitutes, nullptr, nullptr, &status);
  const icu::UnicodeString wide(bytes.data(), static_cast<std::int32_t>(bytes.size()), converter.getAlias(),
                                status);
  std::string text;
  wide.toUTF8String(text);
  if (U_FAILURE(status) || wide.isBogus() || text.size() < static_cast<std::size_t>(wide.length()))
    throw std::bad_alloc();
  return {std::string(without_mark_and_nuls(text)),
          {},
          has_substitutes ? "some bytes are not in the file's encoding, " + std::string(encoding) : ""};
}

/// The form of UTF-16 or UTF-32 that the first bytes show; empty for any other encoding.
std::string_view wide_encoding(std::string_view bytes) {
  using xercesc::XMLRecognizer;
  switch (XMLRecognizer::basicEncodingProbe(reinterpret_cast<const XMLByte*>(bytes.data()), bytes.size())) {
    case XMLRecognizer::UTF_16B:
      return "UTF-16BE";
    case XMLRecognizer::UTF_16L:
      return "UTF-16LE";
    case XMLRecognizer::UCS_4B:
      return "UTF-32BE";
    case XMLRecognizer::UCS_4L:
      return "UTF-32LE";
    default:
      return {};
  }
}

std::string_view declared_encoding(std::string_view text) {
  text = trim(text.substr(0, 512));
  if (!text.starts_with("<?xml")) return {};
  text = text.substr(0, text.find("?>"));
  const std::size_t open = text.find_first_of("\"'", text.find("encoding"));
  if (open == std::string_view::npos) return {};
  return text.substr(open + 1, text.find(text[open], open + 1) - open - 1);
}

std::string wrongly_declared(std::string_view declared, std::string_view truth) {
  return "the file declares the encoding " + quote(declared) + ", but " + std::string(truth);
}

/// XML whose first bytes show its encoding. A declaration must agree with them.
Decoded decode_wide_xml(std::string_view encoding, std::string_view bytes) {
  Decoded decoded = decode_from(encoding, bytes);
  const std::string_view declared = declared_encoding(decoded.text());
  if (declared.empty() || !decoded.fault.empty()) return decoded;
  const icu::LocalUConverterPointer named = open_converter(declared);
  if (!named.isValid() || ucnv_getMinCharSize(named.getAlias()) == 1)
    decoded.fault = wrongly_declared(declared, "is " + std::string(encoding));
  return decoded;
}

/// XML that starts like ASCII. A declaration that is not true counts as none.
Decoded decode_narrow_xml(std::string_view bytes) {
  const std::string_view text = without_mark_and_nuls(bytes);
  const std::string_view declared = declared_encoding(text);
  if (names_utf8(declared)) return taken_as_utf8(bytes);
  Decoded decoded = decode_from(declared, text);
  if (!decoded.converted) return decoded;
  if (!decoded.fault.empty() || declared_encoding(decoded.text()) != declared)
    return taken_as_utf8(bytes, wrongly_declared(declared, "is not in it"));
  if (bytes.starts_with(byte_order_mark) && decoded.text() != text)
    return taken_as_utf8(bytes, wrongly_declared(declared, "starts with the mark of UTF-8"));
  return decoded;
}

/// A character that the encoding lacks becomes a character reference.
std::string convert_from_utf8(std::string_view text, std::string_view encoding) {
  const icu::LocalUConverterPointer converter = open_converter(encoding);
  UErrorCode status = U_ZERO_ERROR;
  ucnv_setFromUCallBack(converter.getAlias(), UCNV_FROM_U_CALLBACK_ESCAPE, UCNV_ESCAPE_XML_HEX, nullptr,
                        nullptr, &status);
  const auto wide = icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
  UErrorCode measuring = U_ZERO_ERROR;
  std::string bytes(static_cast<std::size_t>(wide.extract(nullptr, 0, converter.getAlias(), measuring)),
                    '\0');
  wide.extract(bytes.data(), static_cast<std::int32_t>(bytes.size()), converter.getAlias(), status);
  if (U_FAILURE(status) || wide.isBogus()) throw std::bad_alloc();
  return bytes;
}

}  // namespace

Decoded decode_text(std::string_view bytes) {
  const std::string_view start = bytes.substr(0, 8);
  UErrorCode status = U_ZERO_ERROR;
  const char* marked =
      ucnv_detectUnicodeSignature(start.data(), static_cast<std::int32_t>(start.size()), nullptr, &status);
  return decode_from(marked != nullptr ? marked : "UTF-8", bytes);
}

Decoded decode_xml(std::string_view bytes) {
  const std::string_view wide = wide_encoding(bytes);
  return wide.empty() ? decode_narrow_xml(bytes) : decode_wide_xml(wide, bytes);
}

std::string from_windows_1252(std::string_view bytes) {
  return std::string(decode_from("windows-1252", bytes.substr(0, most_converted_bytes)).text());
}

std::string encode_xml_like(std::string_view original, std::string text) {
  const std::string_view wide = wide_encoding(original);
  const std::string_view declared = declared_encoding(text);
  const bool sound = decode_xml(original).fault.empty() && text.size() <= most_converted_bytes;
  if (sound && !wide.empty()) {
    if (original.starts_with(convert_from_utf8(byte_order_mark, wide)) || declared.empty())
      text.insert(0, byte_order_mark);
    return convert_from_utf8(text, wide);
  }
  if (!names_utf8(declared)) {
    if (sound && !original.starts_with(byte_order_mark)) return convert_from_utf8(text, declared);
    text.replace(static_cast<std::size_t>(declared.data() - text.data()), declared.size(), "UTF-8");
  }
  if (original.starts_with(byte_order_mark)) text.insert(0, byte_order_mark);
  return text;
}

bool is_wide(std::string_view bytes) { return !wide_encoding(bytes).empty(); }

}  // namespace daekit
