#include "formats/html/findings.hpp"

#include "support/text.hpp"

namespace daekit {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

std::string_view last_name(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

bool starts_absolute(std::string_view text) {
  const bool has_drive = text.size() > 2 && text[1] == ':' && (text[2] == '/' || text[2] == '\\');
  return (text.size() > 1 && (text[0] == '/' || text[0] == '\\') && text[1] != ' ') || has_drive ||
         ascii_lower(text.substr(0, 5)) == "file:";
}

/// Also with the component of a joint, or the subframe of a link.
bool is_in_linkage(std::string_view path, const Linkage& linkage) {
  for (const std::string_view own : {path, path.substr(0, path.find_last_of(".:"))}) {
    if (own.starts_with('/') &&
        (linkage.find_link(own) || linkage.find_joint(own) || linkage.find_sublinkage(own)))
      return true;
  }
  return false;
}

/// In quotes, a path runs to the quote that ends a word. Without them it may still hold spaces, so it runs to
/// the end of the last word with a slash that comes before a comma, a quote or another path.
std::size_t length_of_path(std::string_view text, char before) {
  if (before == '\'' || before == '"') {
    std::size_t end = text.find(before);
    while (end != nowhere && end + 1 < text.size() &&
           std::string_view(" ,.;:)").find(text[end + 1]) == nowhere)
      end = text.find(before, end + 1);
    return std::min(end, text.size());
  }
  text = text.substr(0, std::min({text.find(", "), text.find("; "), text.find(" '"), text.find(" /")}));
  return std::min(text.find(' ', text.find_last_of("/\\")), text.size());
}

std::string without_folders(std::string_view text, const Linkage& linkage) {
  std::string kept;
  while (!text.empty()) {
    const char before = kept.empty() ? ' ' : kept.back();
    const bool starts_path = std::string_view(" '\"(=").find(before) != nowhere && starts_absolute(text);
    const std::string_view part = text.substr(0, starts_path ? length_of_path(text, before) : 1);
    text.remove_prefix(part.size());
    if (!starts_path || is_in_linkage(part, linkage)) {
      kept.append(part);
    } else {
      // A path that was cut short may end in a folder.
      kept.append(part.ends_with("…") ? "…" : last_name(part));
    }
  }
  return kept;
}

}  // namespace

Diagnostics without_folders(Diagnostics diagnostics, const Linkage& linkage) {
  for (Diagnostic& diagnostic : diagnostics) {
    diagnostic.location = {std::string(last_name(diagnostic.location.file)), diagnostic.location.line,
                           diagnostic.location.column};
    diagnostic.message = without_folders(diagnostic.message, linkage);
    // A hint with a path tells what to do on the maker's machine.
    if (without_folders(diagnostic.hint, linkage) != diagnostic.hint) diagnostic.hint.clear();
  }
  return diagnostics;
}

}  // namespace daekit
