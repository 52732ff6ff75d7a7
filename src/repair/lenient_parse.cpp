#include "repair/lenient_parse.hpp"

#include "diagnostics/codes/reading.hpp"
#include "diagnostics/findings.hpp"
#include "io/file_kinds.hpp"
#include "repair/repair.hpp"

namespace daekit {

bool require_collada(const xml::Tree& tree, Reporter& reporter) {
  if (tree.root->is("COLLADA")) return true;
  std::string message = "the root element is <" + std::string(tree.root->name()) + ">, not <COLLADA>";
  if (const FileKind* kind = kind_of_root_element(tree.root->name()))
    message.append("; this is ").append(kind->description);
  reporter.add(codes::not_collada, *tree.root, std::move(message));
  return false;
}

Parsed parse_leniently(SourceText& source, const Context& context, Reporter& reporter, Accepts accepts) {
  if (source.encoding_fault()) reporter.append(as_warnings({*source.encoding_fault()}));
  Reporter syntax;
  Parsed parsed = parse_collada(source.text(), {source.origin().name}, syntax, context);
  if (!parsed.tree && !parsed.refused) {
    std::string_view root = "COLLADA";
    for (const std::string_view other : split_words(accepts.beside_collada)) {
      const auto has_tag = [&](std::string_view name) {
        return source.text().find('<' + std::string(name)) != std::string_view::npos;
      };
      if (!has_tag(root) && has_tag(other)) root = other;
    }
    if (auto mended = mend_markup(source.text(), source.origin().name, reporter, root)) {
      source.replace_text(std::move(*mended));
      syntax = {};
      parsed = parse_collada(source.text(), {source.origin().name}, syntax, context);
      parsed.mended = true;
    }
  }
  reporter.append(syntax.take());
  if (parsed.tree && !accepts.is_other(*parsed.tree) && !require_collada(*parsed.tree, reporter))
    parsed.tree.reset();
  return parsed;
}

Index::Opener unbound_opener(const Context& context) {
  return [&context](const Origin& origin) -> std::shared_ptr<const ParsedDocument> {
    Reporter unheard;
    const auto source = open_source(origin, unheard);
    if (!source) return nullptr;
    Parsed parsed = parse_leniently(*source, Context(context.nested()), unheard);
    if (!parsed.tree) return nullptr;
    repair_tree(parsed, {}, unheard);
    return std::make_shared<ParsedDocument>(ParsedDocument{std::move(parsed.tree), source->origin()});
  };
}

}  // namespace daekit
