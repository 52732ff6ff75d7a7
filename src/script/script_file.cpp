#include "script/script_file.hpp"

#include "diagnostics/codes/scripts.hpp"

namespace daekit::script {

Chunk chunk_of(const xml::Element& element, const ParsedFile* file) {
  Chunk chunk{std::string(trim(element.text())), std::max<std::size_t>(element.line, 1)};
  const bool is_at_hand = file && file->source->origin().name == element.tree().file;
  const std::span tags = is_at_hand ? std::span(file->parsed.tags) : std::span<const TextPlace>();
  const auto tag = std::partition_point(tags.begin(), tags.end(), [&](const TextPlace& place) {
    return std::pair(place.line, place.column) < std::pair(element.line, element.column);
  });
  if (tag == tags.end() || tag->line != element.line || tag->column != element.column) {
    const std::string_view space = element.text().substr(0, element.text().find_first_not_of(" \t\n"));
    chunk.first_line += static_cast<std::size_t>(std::count(space.begin(), space.end(), '\n'));
    return chunk;
  }
  const std::string_view text = file->source->text();
  std::string_view rest = text.substr(tag->offset);
  for (std::string_view end = ">"; !end.empty() && rest.size() >= end.size();) {
    rest = trim(rest.substr(std::min(rest.find(end), rest.size() - end.size()) + end.size()));
    end = rest.starts_with("<!--") ? "-->" : rest.starts_with("<![CDATA[") ? "CDATA[" : "";
  }
  TextCursor cursor(text, *tag);
  cursor.move_to(static_cast<std::size_t>(rest.data() - text.data()));
  chunk.first_line = cursor.line();
  return chunk;
}

Location locate_line(const SourceText& source, std::size_t line) {
  TextCursor cursor(source.text());
  cursor.move_to(line, 1);
  const std::size_t indent = source.text().substr(cursor.offset()).find_first_not_of(" \t");
  return {source.origin().name, line, indent == std::string_view::npos ? 1 : indent + 1};
}

std::optional<std::size_t> line_of_key(const SourceText& source, std::size_t table, std::string_view key) {
  const std::string_view text = source.text();
  const auto sets_key = [&](std::size_t at) {
    if (text.substr(at, key.size()) != key ||
        std::string_view("{,;\"' \t\r\n").find(text[at - 1]) == text.npos)
      return false;
    const std::size_t after = text.find_first_not_of("\"'] \t", at + key.size());
    return after != text.npos && text[after] == '=';
  };
  TextCursor cursor(text);
  cursor.move_to(table, 1);
  const std::size_t first_end = text.find_first_of("\r\n", cursor.offset());
  // Any table on the first line may be the one. After that, it is taken for the innermost that stays open.
  int depth = 0;
  for (std::size_t at = cursor.offset(); at < text.size() && (at < first_end || depth > 0); ++at) {
    if (at == first_end) depth = 1;
    if (text[at] == '{') ++depth;
    if (text[at] == '}') depth = std::max(depth - 1, 0);
    if (depth == 0 || (depth > 1 && at > first_end) || !sets_key(at)) continue;
    cursor.move_to(at);
    return cursor.line();
  }
  return std::nullopt;
}

Diagnostic describe(const Failure& failure, const Code& code, Location location) {
  const bool names_a_byte = failure.message.find("near '<\\") != std::string::npos;
  return make_diagnostic(Severity::error, failure.is_past_limit ? codes::script_limit : code,
                         std::move(location), failure.message,
                         names_a_byte ? "Outside strings and comments, Lua takes only ASCII. Look for curly "
                                        "quotes and non-breaking spaces."
                                      : "");
}

std::string printed(std::string_view text) {
  constexpr std::size_t longest = 1000;
  return printable(text.substr(0, longest)) + (text.size() > longest ? "…" : "");
}

}  // namespace daekit::script
