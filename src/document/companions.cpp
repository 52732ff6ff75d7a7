#include "document/companions.hpp"

#include <fmt/core.h>

#include <deque>

#include "diagnostics/codes/reading.hpp"
#include "diagnostics/codes/repair.hpp"
#include "io/file_kinds.hpp"
#include "io/read_file.hpp"
#include "io/replacing.hpp"
#include "repair/lenient_parse.hpp"
#include "semantics/references.hpp"
#include "support/text.hpp"
#include "xml/manifest.hpp"

namespace daekit {
namespace {

/// An archive must not put settings such as `.profile` into the output's folder.
bool is_hidden_member(std::string_view member) {
  return member.starts_with('.') || member.find("/.") != std::string_view::npos;
}

std::string without_steps_up(std::string_view member) {
  while (member.starts_with("../")) member.remove_prefix(3);
  return std::string(member);
}

bool is_attached(const Origin& origin, const std::string& member) {
  return origin.attachments->files.contains(member) && !origin.attachments->renamed.contains(member);
}

class CompanionGatherer {
 public:
  CompanionGatherer(const Origin& origin, const Destination& destination, const Context& context,
                    Companions& companions, Reporter& reporter)
      : origin_(origin),
        destination_(destination),
        context_(context),
        companions_(companions),
        reporter_(reporter) {}

  void gather(xml::Tree& tree) {
    std::map<std::string_view, std::string> new_paths;
    for (const FileReference& link : find_file_references(*tree.root)) {
      const auto [path, is_new] = new_paths.try_emplace(link.file());
      if (is_new) path->second = new_path(link);
      if (path->second.empty()) continue;
      if (is_new) {
        reporter_.add(codes::path_changed, *link.reference.holder,
                      fmt::format("the path {} becomes {}", quote(link.file()), quote(path->second)));
      }
      link.reference.set(link.with_file(from_base(tree, path->second)));
      companions_.changed_paths = true;
    }
    for (; !unread_.empty(); unread_.pop_front()) follow_links(unread_.front());
  }

 private:
  /// The path for a URL that the document's `xml:base` is put before.
  static std::string from_base(const xml::Tree& tree, const std::string& path) {
    const std::string base = percent_decode(base_folder(tree));
    if (base.empty() || base.starts_with('/') || base.find(':') != std::string::npos) return path;
    const std::string relative = std::filesystem::path(path).lexically_relative(base).generic_string();
    return relative.empty() ? path : relative;
  }

  /// Empty if the path stays.
  std::string new_path(const FileReference& link) {
    const ImagePlace found = link.locate(origin_);
    const Origin::Place place = found.taken();
    if (place.access != Access::found) return leave_behind(link, place);
    if (place.member == origin_.member)
      return origin_.path_to(place.member) == companions_.document ? "" : companions_.document;
    std::string path = carry(origin_, place, link.kind, true);
    if (path.empty()) return leave_behind(link, place);
    if (path != origin_.path_to(place.member)) return path;
    if (found.is_guess()) return is_found_again(path) ? "" : path;
    return link.file().starts_with('/') || link.file().starts_with("file:/") ? path : "";
  }

  /// Whether a search from the output's folder reaches this path, whatever lies around that.
  [[nodiscard]] bool is_found_again(const std::string& path) const {
    const std::string folder = std::filesystem::path(path).parent_path().generic_string();
    return !destination_.is_archive &&
           (!leads_up(path) ||
            std::find(sibling_folders.begin(), sibling_folders.end(), folder) != sibling_folders.end());
  }

  /// The path from the output to a file that stays where it is; empty if the URL stays too.
  [[nodiscard]] std::string leave_behind(const FileReference& link, const Origin::Place& place) const {
    const Access access = place.access;
    if (origin_.archive || origin_.folder.empty()) return {};
    std::string decoded = percent_decode(link.file());
    std::replace(decoded.begin(), decoded.end(), '\\', '/');
    std::error_code error;
    const std::filesystem::path file = origin_.folder / (access == Access::found ? place.member : decoded);
    if (decoded.starts_with('/') || !std::filesystem::is_regular_file(file, error)) return {};
    if (!destination_.in_memory) {
      const std::filesystem::path folder = folder_of(destination_.path);
      const bool in_reach = std::filesystem::equivalent(file, folder / decoded, error);
      if (in_reach && !destination_.is_archive) return {};
      if (!in_reach && (access != Access::disabled || destination_.rebases_unread))
        return std::filesystem::relative(file, folder, error).generic_string();
    }
    reporter_.add(codes::file_left_behind, *link.reference.holder,
                  "the file " + quote(link.file()) + " does not go with the output");
    return {};
  }

  /// Whether a path beside the output is taken by a file with other bytes.
  [[nodiscard]] bool clashes(const std::string& path, std::string_view bytes) const {
    if (const auto taken = companions_.files.find(path); taken != companions_.files.end())
      return taken->second.bytes != bytes;
    return path == companions_.document || clashes_on_disk(path, bytes);
  }

  [[nodiscard]] bool clashes_on_disk(const std::string& path, std::string_view bytes) const {
    if (destination_.is_archive || destination_.in_memory) return false;
    const std::filesystem::path file = folder_of(destination_.path) / path;
    std::error_code error;
    if (!std::filesystem::exists(file, error)) return false;
    return !std::filesystem::is_regular_file(file, error) ||
           read_file(file, bytes.size(), nullptr).bytes != bytes;
  }

  /// The path at which a member goes with the output; empty if there is none.
  [[nodiscard]] std::string path_for(const std::string& member) const {
    if (is_hidden_member(without_steps_up(member))) return {};
    if (!leads_up(member) || destination_.is_archive || destination_.in_memory)
      return without_steps_up(member);
    if (destination_.root.empty()) return {};
    const std::filesystem::path copy = (destination_.path.parent_path() / member).lexically_normal();
    return leads_up(copy.lexically_relative(destination_.root.lexically_normal())) ? "" : member;
  }

  [[nodiscard]] std::string free_path(const std::filesystem::path& wanted, std::string_view bytes) const {
    std::string path = wanted.generic_string();
    for (int copy = 2; clashes(path, bytes); ++copy) path = numbered_path(wanted, copy).generic_string();
    return path;
  }

  /// An attached file is among the companions already.
  std::string settle_attached(const std::string& member) {
    std::string path = origin_.path_to(member);
    const bool replaces =
        destination_.replaces_for_attached && !origin_.attachments->imported.contains(member);
    if (replaces) return path;
    if (!clashes_on_disk(path, companions_.files.at(path).bytes)) {
      // The same file may be there as an input, when an output is converted again.
      if (context_.has_read(folder_of(destination_.path) / path))
        companions_.files.at(path).on_clash = OnClash::keep;
      return path;
    }
    SideFile file = std::move(companions_.files.extract(path).mapped());
    path = free_path(path, file.bytes);
    companions_.files[path] = std::move(file);
    return path;
  }

  /// Takes a file along, and returns its new path; empty if it cannot go.
  std::string carry(const Origin& from, const Origin::Place& place, FileReference::Kind kind,
                    bool may_rename) {
    const bool is_document = kind == FileReference::Kind::document;
    const auto [entry, is_new] = carried_.try_emplace(place.member);
    if (is_new && is_attached(origin_, place.member)) {
      if (is_document) unread_.push_back(from.at(place));
      return entry->second = settle_attached(place.member);
    }
    context_.check_stop();
    std::string path = path_for(place.member);
    if (!is_new || reporter_.has_errors() || path.empty()) return entry->second;
    std::optional<std::string> read = from.read(place).bytes;
    if (!read || !(may_be_copied(from, place, kind, *read) || (is_document && tree_of(from.at(place)))))
      return {};
    std::string& bytes = *read;
    carried_bytes_ += bytes.size();
    if (carried_bytes_ > origin_.max_bytes) {
      reporter_.add(codes::too_large, Location{origin_.name},
                    "the files that the document refers to are past the size limit");
      return {};
    }
    // A document that is there already is most likely the fixed copy of this one, so it stands.
    if (may_rename && !is_document) path = free_path(path, bytes);
    companions_.files.emplace(path, SideFile{std::move(bytes), OnClash::keep});
    if (is_document) unread_.push_back(from.at(place));
    return entry->second = path;
  }

  [[nodiscard]] std::unique_ptr<xml::Tree> tree_of(const Origin& document) const {
    Reporter unheard;
    const std::unique_ptr<SourceText> source = open_source(document, unheard);
    return source ? parse_leniently(*source, Context(context_.nested()), unheard).tree : nullptr;
  }

  void follow_links(const Origin& document) {
    const std::unique_ptr<xml::Tree> tree = tree_of(document);
    if (!tree) return;
    for (const FileReference& link : find_file_references(*tree->root)) {
      const Origin::Place place = link.locate(document).taken();
      if (place.access != Access::found || place.member == origin_.member ||
          (!place.is_respelt && !carry(document, place, link.kind, false).empty()))
        continue;
      reporter_.add(codes::file_left_behind, *link.reference.holder,
                    "the file " + quote(link.file()) + " does not go with the copy of this document");
    }
  }

  const Origin& origin_;
  const Destination& destination_;
  const Context& context_;
  Companions& companions_;
  Reporter& reporter_;
  std::map<std::string, std::string> carried_;  ///< The new path of each member.
  std::uint64_t carried_bytes_ = 0;
  std::deque<Origin> unread_;
};

/// In an archive a document keeps its name, by which the others there may refer to it.
std::string document_name(const Origin& origin, const Destination& destination,
                          const Companions& companions) {
  if (!destination.is_archive) return destination.path.filename().string();
  std::string name = ascii_lower(origin.member).ends_with(".dae") ? origin.member
                                                                  : destination.path.stem().string() + ".dae";
  while (companions.files.contains(name)) name.insert(0, 1, '_');
  return name;
}

void add_other_members(const Origin& origin, Companions& companions, Reporter& reporter) {
  std::uint64_t room = origin.max_bytes;
  for (const std::string& member : origin.archive->members()) {
    if (member == origin.member || origin.attachments->renamed.contains(member) ||
        is_attached(origin, member))
      continue;
    std::string& bytes = companions.files[member].bytes;
    const Archive::Outcome outcome = origin.archive->read(member, room, bytes);
    if (outcome != Archive::Outcome::read) {
      const bool large = outcome == Archive::Outcome::too_large;
      reporter.add(large ? codes::too_large : codes::bad_archive, Location{origin.name},
                   fmt::format("the member {} {}", quote(member),
                               large ? "takes the archive past the size limit" : "is damaged"));
      break;
    }
    room -= bytes.size();
  }
}

}  // namespace

Destination::Destination(std::filesystem::path where, bool memory)
    : path(std::move(where)), in_memory(memory), is_archive(has_archive_name(path)) {}

Companions gather_companions(xml::Tree& tree, const Origin& origin, const Destination& destination,
                             const Context& context, Reporter& reporter) {
  const bool keeps_layout = origin.archive && destination.is_archive;
  Companions companions;
  for (const auto& [member, bytes] : origin.attachments->files) {
    if (is_attached(origin, member))
      companions.files[keeps_layout ? member : origin.path_to(member)] = {*bytes};
  }
  companions.document = keeps_layout ? origin.member : document_name(origin, destination, companions);
  if (!destination.is_archive && !origin.fragment.empty()) {
    reporter.add(Severity::note, codes::archive_manifest, Location{origin.name},
                 "the manifest's choice of " + quote(origin.fragment) + " does not go with a plain document",
                 "Write an archive, or load with --root.");
  }
  std::error_code error;
  if (keeps_layout) {
    add_other_members(origin, companions, reporter);
  } else if (!destination.in_memory && std::filesystem::is_other(destination.path, error)) {
    companions.files.clear();  // Nothing lies beside a device or a pipe.
  } else if (destination.in_memory || destination.is_archive || origin.archive ||
             !std::filesystem::equivalent(origin.folder, folder_of(destination.path), error)) {
    CompanionGatherer(origin, destination, context, companions, reporter).gather(tree);
  }
  return companions;
}

std::string archive_of(std::string_view text, const Companions& companions, const Origin& origin,
                       const Destination& destination, Reporter& reporter) {
  std::vector<ArchiveMember> members{{companions.document, text}};
  for (const auto& [path, file] : companions.files) {
    if (path != companions.document) members.push_back({path, file.bytes});
  }
  const Archive* original = origin.archive.get();
  if (original && !original->stray_entry().empty()) {
    reporter.add(destination.is_in_place ? codes::would_overwrite : codes::file_left_behind,
                 Location{origin.name},
                 "the entry " + quote(original->stray_entry()) +
                     " cannot be kept, as it leads out of the archive or repeats a name",
                 "Pack the archive again, with each file once and below its top.");
  }
  const std::string_view comment = destination.is_marked ? maker_mark : "";
  const bool keeps_manifest =
      original && origin.is_named_by_manifest &&
      std::binary_search(original->members().begin(), original->members().end(), origin.member);
  return keeps_manifest ? pack_zip(members, original, comment)
                        : pack_archive(members, origin.fragment, original, comment);
}

}  // namespace daekit
