#include <daekit/document/attachments.hpp>
#include <set>

#include "diagnostics/codes/reading.hpp"
#include "document/document_state.hpp"
#include "document/editing/mirrored.hpp"
#include "io/archive.hpp"
#include "semantics/references.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

/// The member for a new file at `path`.
std::string member_for(const Origin& origin, const std::string& path) {
  const std::filesystem::path normal = std::filesystem::path(path).lexically_normal();
  if (!normal.has_filename() || normal == "." || normal.is_absolute() || *normal.begin() == "..")
    throw std::invalid_argument("daekit: an attachment needs a path below the document's folder");
  return (std::filesystem::path(origin.member).parent_path() / normal).generic_string();
}

void put_attachment(const Origin& origin, const std::string& member, std::string bytes) {
  origin.attachments->files[member] = std::make_shared<const std::string>(std::move(bytes));
  origin.attachments->renamed.erase(member);
  origin.attachments->imported.erase(member);
}

/// The document's links to files, with the tree that holds them, by the member that each leads to.
struct Links {
  explicit Links(const Document& document) {
    Reporter unheard;  // What cannot be serialised is not found; `write_document` names the cause.
    tree = mirror(document, BulkLists::leave_empty, unheard);
    for (const FileReference& link : find_file_references(*tree->root)) {
      const Origin::Place place = link.locate(state_of(document).origin).taken();
      if (place.access == Access::found) by_member[place.member].push_back(link);
    }
  }

  std::unique_ptr<xml::Tree> tree;
  std::map<std::string, std::vector<FileReference>> by_member;
};

std::set<std::string> members_that_go(const Origin& origin, const Links& links) {
  std::set<std::string> members;
  for (const auto& [member, bytes] : origin.attachments->files) members.insert(member);
  if (origin.archive) members.insert(origin.archive->members().begin(), origin.archive->members().end());
  std::erase_if(members, [&](const std::string& member) {
    return origin.attachments->renamed.contains(member) || (origin.archive && Archive::is_manifest(member));
  });
  for (const auto& [member, references] : links.by_member) members.insert(member);
  members.erase(origin.member);
  return members;
}

}  // namespace

void attach_file(Document& document, const std::string& path, std::string bytes) {
  const Origin& origin = state_of(document).origin;
  put_attachment(origin, member_for(origin, path), std::move(bytes));
}

std::vector<std::string> list_attachments(const Document& document) {
  const Origin& origin = state_of(document).origin;
  std::set<std::string> paths;
  for (const std::string& member : members_that_go(origin, Links(document)))
    paths.insert(origin.path_to(member));
  return {paths.begin(), paths.end()};
}

Result<std::string> read_attachment(const Document& document, const std::string& path) {
  const Origin& origin = state_of(document).origin;
  const Origin::Place place = origin.find_path(path);
  Reporter reporter;
  std::optional<std::string> bytes;
  if (!origin.attachments->renamed.contains(place.member)) bytes = origin.read(place).bytes;
  if (place.access == Access::disabled && !origin.folder.empty()) {
    reporter.add(codes::cannot_read, Location{origin.name},
                 quote(path) + " is not attached, and other files may not be read",
                 "Read the document with external_files.");
  } else if (!bytes) {
    reporter.add(codes::cannot_read, Location{origin.name},
                 "the document has no attachment " + quote(path) + " that can be read",
                 "list_attachments names those that it has.");
  }
  return reporter.result(std::move(bytes).value_or(""));
}

Result<void> rename_attachment(Document& document, const std::string& from, const std::string& to) {
  const Origin& origin = state_of(document).origin;
  const std::string member = member_for(origin, to);
  Result<std::string> bytes = read_attachment(document, from);
  const std::string former = origin.find_path(from).member;
  if (!bytes || member == former) return Result<void>(std::move(bytes).diagnostics());

  Links links(document);
  Reporter reporter;
  const auto refuse = [&](const std::string& why) {
    reporter.add(codes::cannot_write, Location{origin.name}, "cannot rename " + quote(from) + ": " + why,
                 "Choose another path.");
    return Result<void>(reporter.take());
  };
  if (member == origin.member || members_that_go(origin, links).contains(member))
    return refuse(quote(to) + " is taken");
  const bool moves =
      std::filesystem::path(member).parent_path() != std::filesystem::path(former).parent_path();
  for (const FileReference& link : links.by_member[former]) {
    if (link.to_document() && moves) return refuse("a document's own URLs would not work in another folder");
  }
  put_attachment(origin, member, *std::move(bytes));
  origin.attachments->renamed.insert(former);
  static_cast<void>(document.edit());
  std::vector<Reference> changed;
  for (const FileReference& link : links.by_member[former])
    changed.emplace_back(link.reference).set(link.with_file(origin.path_to(member)));
  editing::write_back(changed);
  return Result<void>();
}

}  // namespace daekit
