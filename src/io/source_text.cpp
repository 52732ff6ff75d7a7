#include "io/source_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <istream>

#include "diagnostics/codes/reading.hpp"
#include "io/encoding.hpp"
#include "io/file_kinds.hpp"
#include "io/files.hpp"
#include "support/memory.hpp"
#include "support/text.hpp"
#include "support/utf8.hpp"

namespace daekit {
namespace {

/// Stops soon after the limit. False if the stream fails.
bool read_stream(std::istream& stream, const Context& context, std::string& bytes) {
  if (stream.fail()) return false;
  std::array<char, 65536> block;
  try {
    while (bytes.size() <= context.max_bytes) {
      context.check_stop();
      const std::streamsize count = stream.rdbuf()->sgetn(block.data(), block.size());
      if (count <= 0) break;
      bytes.append(block.data(), static_cast<std::size_t>(count));
    }
  } catch (const std::ios_base::failure&) {
    return false;
  }
  return true;
}

/// The line around `offset`, without its indentation, and cut with ellipses where it is long.
void add_excerpt(Diagnostic& diagnostic, std::string_view text, std::size_t offset) {
  constexpr std::size_t bytes_before = 40;
  constexpr std::size_t bytes_in_all = 110;
  const auto ends_line = [&](std::size_t at) {
    return at >= text.size() || text[at] == '\n' || text[at] == '\r';
  };
  std::size_t start = offset;
  while (start > 0 && !ends_line(start - 1) && offset - start < bytes_before) --start;
  const bool cut_before = start > 0 && !ends_line(start - 1) && !is_xml_space(text[start - 1]);
  while (start < offset && (is_xml_space(text[start]) || is_continuation_byte(text[start]))) ++start;
  std::size_t end = offset;
  while (!ends_line(end) && end - start < bytes_in_all) ++end;
  if (end > offset) end = offset + truncate_utf8(text.substr(offset), end - offset).size();

  const std::string before = (cut_before ? "..." : "") + printable(text.substr(start, offset - start));
  diagnostic.excerpt = before + printable(text.substr(offset, end - offset)) + (ends_line(end) ? "" : "...");
  diagnostic.excerpt_column = diagnostic.excerpt.empty() ? 0 : measure(before, ' ').columns + 1;
}

}  // namespace

SourceText::SourceText(Origin origin, std::string text)
    : owned_(std::move(text)), text_(owned_), origin_(std::move(origin)) {}

std::unique_ptr<SourceText> SourceText::open(const Input& input, const Context& context,
                                             const ManifestReader& read_manifest, Reporter& reporter,
                                             MeshInput meshes) {
  context.reach(Stage::reading);
  auto source = std::make_unique<SourceText>(
      Origin{.name = input.name,
             .external_files = context.external_files,
             .max_bytes = context.max_bytes,
             .supplied = input.files ? std::make_shared<SuppliedFiles>(input.files) : nullptr,
             .attachments = std::make_shared<Attachments>(),
             .files_read = context.protect.inputs});
  if (const auto* path = std::get_if<std::filesystem::path>(&input.source)) {
    if (!input.files) source->origin_.folder = folder_of(*path);
    source->origin_.member = path->filename().string();
    const auto progress = [&](std::size_t done, std::size_t total) {
      context.reach(Stage::reading, done, total);
    };
    if (!source->read_path(*path, progress, reporter)) return nullptr;
  } else if (const auto* bytes = std::get_if<std::string_view>(&input.source)) {
    source->text_ = *bytes;
  } else if (read_stream(*std::get<std::istream*>(input.source), context, source->owned_)) {
    source->text_ = source->owned_;
  } else {
    reporter.add(codes::cannot_read, Location{input.name}, "cannot read the stream");
    return nullptr;
  }
  source->origin_.surroundings = std::make_shared<Surroundings>(source->origin_.folder, context);
  return source->finish(read_manifest, reporter, meshes) ? std::move(source) : nullptr;
}

std::unique_ptr<SourceText> SourceText::open(const Origin& origin, const ManifestReader& read_manifest,
                                             Reporter& reporter) {
  const SharedBytes held = origin.held(origin.member);
  auto source = std::make_unique<SourceText>(origin, held ? *held : "");
  if (!held && origin.archive) {
    if (!source->read_member(read_manifest, reporter)) return nullptr;
    source->decode();
    return source;
  }
  if (origin.is_private(origin.member)) {
    reporter.add(codes::not_collada, Location{origin.name},
                 "this is no model, by its name or by its content");
    return nullptr;
  }
  if (!held && !source->read_path(origin.folder / origin.member, {}, reporter)) return nullptr;
  if (Archive::starts_like_one(source->text_)) source->origin_.attachments = nullptr;
  return source->finish(read_manifest, reporter) ? std::move(source) : nullptr;
}

bool SourceText::finish(const ManifestReader& read_manifest, Reporter& reporter, MeshInput meshes) {
  if (!within_limit(text_.size() <= origin_.max_bytes, reporter)) return false;
  if (Archive::starts_like_one(text_) && !unpack(read_manifest, reporter)) return false;
  if (const FileKind* kind = kind_of_file(origin_.member.empty() ? origin_.name : origin_.member, text_)) {
    if (meshes == MeshInput::accept && kind->is_mesh()) {
      mesh_kind_ = kind;
      return true;
    }
    reporter.add(codes::not_collada, Location{origin_.name},
                 fmt::format("this is {}, not COLLADA", kind->description));
    return false;
  }
  decode();
  return true;
}

bool SourceText::within_limit(bool within, Reporter& reporter) const {
  if (!within) {
    reporter.add(codes::too_large, Location{origin_.name},
                 fmt::format("the document has more than {} bytes", origin_.max_bytes));
  }
  return within;
}

bool SourceText::read_path(const std::filesystem::path& path, const ReadProgress& progress,
                           Reporter& reporter) {
  FileBytes file = read_file(path, origin_.max_bytes, origin_.files_read.get(), progress);
  replace_text(std::move(file.bytes));
  if (within_limit(file.error != std::errc::file_too_large, reporter) && file.error)
    reporter.add(codes::cannot_read, Location{origin_.name}, "cannot read the file: " + file.error.message());
  return !file.error;
}

bool SourceText::unpack(const ManifestReader& read_manifest, Reporter& reporter) {
  std::string problem;
  origin_.archive = Archive::open(owned_.empty() ? std::string(text_) : std::exchange(owned_, {}), problem,
                                  origin_.max_bytes);
  if (!origin_.archive) {
    reporter.add(codes::bad_archive, Location{origin_.name}, "the zip archive cannot be opened: " + problem);
    return false;
  }
  const auto root = find_root_document(*origin_.archive, origin_.name, read_manifest, reporter);
  if (!root) return false;
  origin_.member = root->member;
  origin_.fragment = root->fragment;
  origin_.is_named_by_manifest = root->is_named;
  return read_member(read_manifest, reporter);
}

bool SourceText::read_member(const ManifestReader& read_manifest, Reporter& reporter) {
  Archive::Outcome outcome = origin_.archive->read(origin_.member, origin_.max_bytes, owned_);
  while (outcome == Archive::Outcome::read && Archive::starts_like_one(owned_)) {
    const Archive* inner = origin_.archive->inner(origin_.member);
    if (!inner) {
      reporter.add(
          codes::bad_archive, Location{origin_.name},
          quote(origin_.member) + " is an archive that is damaged, too large, or nested more than 4 deep");
      return false;
    }
    const auto root = find_root_document(*inner, origin_.name, read_manifest, reporter);
    if (!root) return false;
    origin_.member += '/' + root->member;
    if (origin_.fragment.empty()) origin_.fragment = root->fragment;
    outcome = origin_.archive->read(origin_.member, origin_.max_bytes, owned_);
  }
  text_ = owned_;
  if (outcome == Archive::Outcome::damaged) {
    reporter.add(codes::bad_archive, Location{origin_.name},
                 quote(origin_.member) +
                     " cannot be unzipped: it is damaged, encrypted, or packed by an unknown method");
    return false;
  }
  return within_limit(outcome == Archive::Outcome::read, reporter);
}

void SourceText::decode() {
  Decoded decoded = decode_xml(text_);
  if (decoded.converted) unconverted_ = text_;
  bytes_ = decoded.converted ? std::string_view(unconverted_) : text_;
  text_ = decoded.unchanged;
  if (decoded.converted) replace_text(std::move(*decoded.converted));
  if (decoded.fault.empty()) return;
  Reporter reporter;
  reporter.add(codes::wrong_encoding, Location{origin_.name, 1, 1}, decoded.fault);
  encoding_fault_ = reporter.take().front();
}

void SourceText::replace_text(std::string text) {
  owned_ = std::move(text);
  text_ = owned_;
}

void SourceText::discard_between(std::span<const TextPlace> places) {
  constexpr std::size_t margin = 1024;  // More than an excerpt takes.
  if (owned_.empty()) return;
  char* const start = owned_.data() + (text_.data() - owned_.data());
  for (std::size_t next = 1; next < places.size(); ++next) {
    const std::size_t gap = places[next].offset - places[next - 1].offset;
    if (gap > 2 * margin) discard_pages(start + places[next - 1].offset + margin, gap - 2 * margin);
  }
}

void SourceText::annotate(Diagnostics& diagnostics, std::span<const TextPlace> known) const {
  add_excerpts(diagnostics, origin_.name, text_, known);
}

void add_excerpts(Diagnostics& diagnostics, const std::string& file, std::string_view text,
                  std::span<const TextPlace> known) {
  std::vector<Diagnostic*> here;
  for (Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.location.file.empty()) diagnostic.location.file = file;
    if (diagnostic.location.file == file && diagnostic.location.line > 0 && diagnostic.excerpt.empty()) {
      here.push_back(&diagnostic);
    }
  }
  std::sort(here.begin(), here.end(), [](const Diagnostic* a, const Diagnostic* b) {
    return std::pair(a->location.line, a->location.column) < std::pair(b->location.line, b->location.column);
  });
  TextCursor cursor(text);
  for (Diagnostic* diagnostic : here) {
    const std::pair<std::size_t, std::size_t> wanted(diagnostic->location.line,
                                                     std::max<std::size_t>(diagnostic->location.column, 1));
    const auto later = std::partition_point(known.begin(), known.end(), [&](const TextPlace& place) {
      return decltype(wanted)(place.line, place.column) <= wanted;
    });
    if (later != known.begin() && later[-1].offset > cursor.offset()) cursor = TextCursor(text, later[-1]);
    cursor.move_to(wanted.first, wanted.second);
    add_excerpt(*diagnostic, text, cursor.offset());
  }
}

}  // namespace daekit
