#include "test/rules/judge.hpp"

#include <stdexcept>

#include "rules/rules.hpp"
#include "test/support/diagnostics.hpp"
#include "xml/parser/parse.hpp"

namespace test {
namespace {

daekit::Parsed parse_or_throw(const std::string& text) {
  daekit::Reporter reporter;
  auto parsed = daekit::parse_collada(text, {}, reporter);
  if (!parsed.tree) throw std::invalid_argument(listing(reporter.take()));
  return parsed;
}

std::shared_ptr<const daekit::ParsedDocument> open_parsed(const daekit::Origin& origin) {
  const std::optional<std::string> text = origin.read({daekit::Access::found, origin.member}).bytes;
  if (!text) return nullptr;
  return std::make_shared<const daekit::ParsedDocument>(
      daekit::ParsedDocument{parse_or_throw(*text).tree, origin});
}

}  // namespace

std::string Judgement::summary() const {
  std::string text = schema_valid ? "" : "schema";
  for (const auto& finding : found) {
    text +=
        (text.empty() ? "" : " ") + finding.code + (finding.severity == daekit::Severity::error ? "" : "?");
  }
  return text;
}

Judgement judge(const std::string& text, const std::filesystem::path& folder) {
  const auto parsed = parse_or_throw(text);
  daekit::Origin origin;
  origin.folder = folder;
  origin.member = "main.dae";
  origin.external_files = !folder.empty();
  origin.max_bytes = 1U << 20U;
  daekit::Reporter reporter;
  daekit::check_rules(daekit::Index(*parsed.tree, origin, open_parsed), reporter);
  return {parsed.schema_valid(), reporter.take()};
}

std::string document(const std::string& content) {
  return R"(<COLLADA xmlns="http://www.collada.org/2008/03/COLLADASchema" version="1.5.0"><asset>)"
         "<created>2024-01-01T00:00:00Z</created><modified>2024-01-01T00:00:00Z</modified></asset>" +
         content + "</COLLADA>";
}

}  // namespace test
