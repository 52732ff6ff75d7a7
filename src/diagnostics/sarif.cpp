#include "diagnostics/sarif.hpp"

#include <cctype>
#include <daekit/diagnostics/catalogue.hpp>

#include "support/text.hpp"

namespace daekit {
namespace {

constexpr JsonWriter::Layout in_lines = JsonWriter::Layout::lines;

/// Braces would be placeholders, and brackets links (SARIF 2.1.0, 3.11.5 and 3.11.6).
std::string escaped_message(std::string_view text) {
  std::string escaped;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const std::size_t mark = text.find_first_not_of('\\', at);
    if (c == '{' || c == '}') escaped += c;
    if (mark != std::string_view::npos && (text[mark] == '[' || text[mark] == ']')) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

/// The length of the start of a file's path that names an archive; 0 if none does.
std::size_t archive_in(const std::string& file, const std::string& input, bool input_is_archive) {
  if (input_is_archive && (file + '/').starts_with(input + '/')) return input.size();
  const std::string lower = ascii_lower(file) + '/';
  const std::size_t name = input.rfind('/') + 1;
  const std::size_t from = file.starts_with(input.substr(0, name)) ? name : 0;
  const std::size_t end = std::min(lower.find(".zae/", from), lower.find(".kmz/", from));
  return end == std::string::npos ? 0 : end + 4;
}

/// A path that starts with a drive, as `C:/`, is absolute too.
std::string uri_of(std::string_view file) {
  if (file.size() > 2 && std::isalpha(static_cast<unsigned char>(file[0])) != 0 && file.substr(1, 2) == ":/")
    return "file:///" + std::string(file.substr(0, 2)) + percent_encode(file.substr(2));
  return (file.starts_with('/') ? "file://" : "") + percent_encode(file);
}

}  // namespace

SarifWriter::SarifWriter(std::ostream& out) : json_(out) {
  json_.object(in_lines)
      .field("version", "2.1.0")
      .field("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
  json_.key("runs").array(in_lines).object(in_lines).field("columnKind", "unicodeCodePoints");
  json_.key("results").array(in_lines);
}

void SarifWriter::add(std::span<const Diagnostic> diagnostics, const std::string& input, bool in_archive) {
  for (const Diagnostic& diagnostic : diagnostics) {
    used_.insert(diagnostic.code);
    json_.object().field("ruleId", diagnostic.code);
    finding(diagnostic, input, in_archive);
    json_.end();
  }
}

void SarifWriter::finish(std::span<const Diagnostic> general, bool successful) {
  json_.end().key("tool").object(in_lines).key("driver").object(in_lines);
  json_.field("name", "daekit").field("version", DAEKIT_VERSION).key("rules").array(in_lines);
  for (const Code& code : catalogue()) {
    if (!used_.contains(code.name)) continue;
    json_.object().field("id", code.name);
    message("shortDescription", code.summary);
    message("fullDescription",
            std::string(code.summary).append(code.hint.empty() ? "" : " ").append(code.hint));
    message("help", code.hint);
    json_.key("defaultConfiguration").object().field("level", to_string(code.severity)).end().end();
  }
  json_.end().end().end();

  json_.key("invocations").array(in_lines).object(in_lines);
  json_.field("executionSuccessful", successful);
  json_.key("toolExecutionNotifications").array(in_lines);
  for (const Diagnostic& diagnostic : general) {
    json_.object().key("descriptor").object().field("id", diagnostic.code).end();
    finding(diagnostic, "", false);
    json_.end();
  }
  json_.end().end().end();
  json_.end().end().end();  // The run, the runs and the log.
}

void SarifWriter::message(std::string_view name, std::string_view text) {
  json_.key(name).object().field("text", escaped_message(text)).end();
}

void SarifWriter::finding(const Diagnostic& diagnostic, const std::string& input, bool in_archive) {
  Location at = diagnostic.location;
  std::string file = at.file.empty() ? input : at.file;
  std::string text = diagnostic.message;
  // A viewer would take the line for one of the zip file.
  if (const std::size_t archive = archive_in(file, input, in_archive); archive > 0 && at.line > 0) {
    text += " (line " + std::to_string(at.line) + " of " +
            (archive < file.size() ? file.substr(archive + 1) : "the archive's document") + ')';
    file.resize(archive);
    at.line = 0;
  }
  json_.field("level", to_string(diagnostic.severity));
  message("message", text);
  json_.key("properties").object().field("hint", diagnostic.hint).end();

  if (file.empty()) return;
  json_.key("locations").array().object().key("physicalLocation").object();
  json_.key("artifactLocation").object().field("uri", uri_of(file)).end();
  if (at.line != 0) {
    json_.key("region").object().field("startLine", at.line);
    if (at.column != 0) json_.field("startColumn", at.column);
    json_.end();
  }
  json_.end();
  if (!at.element.empty()) {
    json_.key("logicalLocations").array().object();
    json_.field("fullyQualifiedName", at.element).field("kind", "element").end().end();
  }
  json_.end().end();
}

}  // namespace daekit
