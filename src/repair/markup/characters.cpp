#include <utf8cpp/utf8.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "io/encoding.hpp"
#include "repair/markup/text_edits.hpp"
#include "support/lasting.hpp"
#include "support/text.hpp"
#include "xml/characters.hpp"

namespace daekit::repair {
namespace {

std::string as_utf8(std::uint32_t code) {
  std::string text;
  utf8::unchecked::append(code, std::back_inserter(text));
  return text;
}

/// HTML's names for Latin-1, and for the punctuation and letters that are usual in titles and part names.
const std::map<std::string_view, std::uint32_t>& html_entities() {
  return lasting([] {
    std::map<std::string_view, std::uint32_t> codes{
        {"OElig", 0x152},  {"oelig", 0x153},  {"Scaron", 0x160}, {"scaron", 0x161},  {"Delta", 0x394},
        {"Omega", 0x3A9},  {"alpha", 0x3B1},  {"beta", 0x3B2},   {"gamma", 0x3B3},   {"mu", 0x3BC},
        {"pi", 0x3C0},     {"ndash", 0x2013}, {"mdash", 0x2014}, {"lsquo", 0x2018},  {"rsquo", 0x2019},
        {"ldquo", 0x201C}, {"rdquo", 0x201D}, {"bull", 0x2022},  {"hellip", 0x2026}, {"prime", 0x2032},
        {"Prime", 0x2033}, {"euro", 0x20AC},  {"trade", 0x2122}};
    std::uint32_t code = 0xA0;
    for (const std::string_view name : split_words(
             "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn "
             "sup2 "
             "sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute "
             "Acirc "
             "Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde "
             "Ograve "
             "Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave "
             "aacute "
             "acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth "
             "ntilde "
             "ograve oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml")) {
      codes.emplace(name, code++);
    }
    return codes;
  });
}

/// Adds an edit, or extends the last if it is of the same kind and ends here.
void add_to_run(TextEdits& edits, TextEdit edit) {
  if (edits.empty() || edits.back().fault != edit.fault || edits.back().at + edits.back().length != edit.at) {
    edits.push_back(std::move(edit));
    return;
  }
  edits.back().length += edit.length;
  edits.back().replacement += edit.replacement;
}

}  // namespace

TextEdits character_edits(std::string_view text) {
  TextEdits edits;
  for (std::size_t at = 0; at < text.size();) {
    std::uint32_t code = static_cast<unsigned char>(text[at]);
    std::size_t length = 1;
    if (code >= 0x80) {
      length = code >= 0xF0 ? 4 : code >= 0xE0 ? 3 : 2;
      const std::string_view sequence = text.substr(at, length);
      if (!utf8::is_valid(sequence.begin(), sequence.end())) {
        add_to_run(edits, {at++, 1, "", MarkupFault::encoding});
        continue;
      }
      code = utf8::unchecked::peek_next(sequence.begin());
    }
    if (!xml::is_character(code)) add_to_run(edits, {at, length, " ", MarkupFault::control_character});
    at += length;
  }
  for (TextEdit& edit : edits) {
    if (edit.fault != MarkupFault::encoding) continue;
    edit.replacement = from_windows_1252(text.substr(edit.at, edit.length));
  }
  return edits;
}

std::optional<TextEdit> ampersand_edit(std::string_view text, std::size_t at) {
  constexpr std::size_t longest_reference = 32;
  TextEdit escape{at, 1, "&amp;", MarkupFault::unescaped};
  const std::size_t length = text.substr(at + 1, longest_reference).find(';');
  if (length == std::string_view::npos) return escape;
  const std::string_view name = text.substr(at + 1, length);
  if (const auto entity = html_entities().find(name); entity != html_entities().end()) {
    return TextEdit{at, length + 2, as_utf8(entity->second), MarkupFault::html_entity};
  }
  const std::optional<std::uint32_t> code = xml::referenced_by(name);
  if (!code) return escape;
  if (xml::is_character(*code)) return std::nullopt;
  return TextEdit{at, length + 2, " ", MarkupFault::control_character};
}

}  // namespace daekit::repair
