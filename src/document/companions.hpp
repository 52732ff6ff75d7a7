// The images and other documents that go with a document, when it is written to another place.
#pragma once

#include <map>

#include "io/files.hpp"
#include "io/origin.hpp"
#include "xml/tree.hpp"

namespace daekit {

struct Destination {
  /// An archive if the path ends in `.zae` or `.kmz`.
  Destination(std::filesystem::path where, bool memory);

  std::filesystem::path path;
  bool in_memory;  ///< Nothing lies beside it, and no path leads from it to a file on disk.
  bool is_archive;
  bool is_in_place = false;  ///< It is the input, of which nothing may be lost.
  /// Whether to change the paths of files that stay behind because other files were not asked for.
  bool rebases_unread = false;
  /// False gives an attached file another name where a different file has its own.
  bool replaces_for_attached = true;
  bool is_marked = false;  ///< Whether the output says that daekit wrote it.
  /// If set, a folder above the output. A file from above the document's folder is copied to the same
  /// relative path if that lies in here.
  std::filesystem::path root;
};

struct Companions {
  /// By their paths from the output's folder, or from its top if it is an archive.
  std::map<std::string, SideFile> files;
  std::string document;  ///< The document's own path among them.
  bool changed_paths = false;
};

/// Reads the files that must go with the document, and changes its paths where they would no longer work.
/// From one archive to another, every member goes.
[[nodiscard]] Companions gather_companions(xml::Tree& tree, const Origin& origin,
                                           const Destination& destination, const Context& context,
                                           Reporter& reporter);

/// The bytes of a `.zae` that holds a document with this text, and its companions. It reports an entry of the
/// origin's archive that cannot be kept, which in place is an error.
[[nodiscard]] std::string archive_of(std::string_view text, const Companions& companions,
                                     const Origin& origin, const Destination& destination,
                                     Reporter& reporter);

}  // namespace daekit
