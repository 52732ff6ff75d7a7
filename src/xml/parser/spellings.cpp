#include "xml/parser/spellings.hpp"

#include <utility>

#include "xml/characters.hpp"
#include "xml/version.hpp"

namespace daekit::parser {
namespace {

bool is_ascii_name(std::string_view name) {
  return !name.empty() && xml::starts_ascii_name(name[0]) &&
         std::ranges::all_of(name, xml::continues_ascii_name);
}

}  // namespace

Spellings::Spellings(xml::Tree& tree) : tree_(tree), namespaces_{{"xml", {xml_namespace_uri}}} {}

Spelling& Spellings::find_or_add(std::string_view text) {
  Spelling& spelling = all_[text];
  if (!spelling.text.empty()) return spelling;
  const std::size_t colon = text.find(':');
  const bool has_prefix = colon != std::string_view::npos;
  spelling.text = text;
  spelling.prefix = text.substr(0, has_prefix ? colon : 0);
  spelling.local = text.substr(has_prefix ? colon + 1 : 0);
  spelling.is_plain = is_ascii_name(spelling.local) && (!has_prefix || is_ascii_name(spelling.prefix));
  spelling.declares = (has_prefix ? spelling.prefix : spelling.local) == "xmlns";
  return spelling;
}

const xml::Name* Spellings::resolve(Spelling& spelling, bool is_element) {
  if (std::exchange(spelling.scope, scope_) != scope_) spelling.as_element = spelling.as_attribute = nullptr;
  const auto bound =
      is_element || !spelling.prefix.empty() ? namespaces_.find(spelling.prefix) : namespaces_.end();
  const std::string_view uri =
      bound == namespaces_.end() || bound->second.empty() ? "" : bound->second.back();
  return (is_element ? spelling.as_element : spelling.as_attribute) =
             tree_.intern(spelling.local, uri, spelling.prefix);
}

bool Spellings::declare(const xml::Declaration& declaration) {
  const auto& [prefix, uri] = declaration;
  all_.try_emplace(uri);  // It only counts: a spelling points into the text, and `uri` may not.
  namespaces_[prefix].push_back(uri);
  ++scope_;
  return prefix != "xmlns" && uri != "http://www.w3.org/2000/xmlns/" &&
         (prefix == "xml") == (uri == xml_namespace_uri) && (prefix.empty() || !uri.empty());
}

void Spellings::withdraw(const xml::Declaration& declaration) {
  namespaces_[declaration.prefix].pop_back();
  ++scope_;
}

}  // namespace daekit::parser
