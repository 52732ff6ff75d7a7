#pragma once

#include <map>
#include <mutex>

#include "document/binding.hpp"
#include "io/source_text.hpp"
#include "semantics/index.hpp"

namespace daekit {

/// Reads and binds the documents that a document's URLs lead to, once each, and keeps them. Any number of
/// threads may use it.
class OtherDocuments {
 public:
  /// The options must have no monitor, as documents are read long after the call that gave them.
  explicit OtherDocuments(const ReadOptions& options) : options_(options) {}

  /// Null if the document cannot be read.
  std::shared_ptr<const ParsedDocument> open(const Origin& origin);
  /// The name of the document with this typed root; nothing if it is none of these.
  [[nodiscard]] std::optional<std::string> name_of(const xs::type& root);
  /// Of those that could be read.
  [[nodiscard]] std::vector<Origin> origins();
  /// What reading has found since the last call, as warnings.
  [[nodiscard]] Diagnostics take();

 private:
  ReadOptions options_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const ParsedDocument>> documents_;
  Diagnostics found_;
};

}  // namespace daekit
