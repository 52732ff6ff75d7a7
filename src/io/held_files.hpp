// Files that a document refers to, and that come from the calling program in place of a folder.
#pragma once

#include <daekit/io/input.hpp>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>

namespace daekit {

using SharedBytes = std::shared_ptr<const std::string>;

/// Asks a FileSupplier for each file once. Any number of threads may use it.
class SuppliedFiles {
 public:
  explicit SuppliedFiles(FileSupplier supplier) : supplier_(std::move(supplier)) {}
  /// Null if there is no such file.
  [[nodiscard]] SharedBytes find(const std::string& member);

 private:
  FileSupplier supplier_;
  std::mutex mutex_;
  std::map<std::string, SharedBytes> known_;
};

/// The changes that a program made to the files of a document, by `Origin::Place::member`.
struct Attachments {
  std::map<std::string, SharedBytes> files;
  std::set<std::string>
      renamed;  ///< Former names. They go with the document only if something still uses them.
  std::set<std::string> imported;  ///< Those whose names the program did not choose. They replace no file.
};

}  // namespace daekit
