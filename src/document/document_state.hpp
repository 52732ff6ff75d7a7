#pragma once

#include <map>
#include <mutex>

#include "bindings/bind.hpp"
#include "diagnostics/reporter.hpp"
#include "document/lookup.hpp"
#include "document/other_documents.hpp"
#include "support/unique_names.hpp"
#include "versions/originals.hpp"

namespace daekit {

class Comments;

/// A light tree with its index, and what was found out about it.
struct Lookup::State {
  /// `extras` are those of `light`, as `validate_msim_extras` gives them.
  State(std::unique_ptr<xml::Tree> light, std::vector<MsimExtra> extras, Origin where, Index::Opener opener);
  ~State();

  struct Facts;
  /// Of this tree, or of one that its index opened. The tree must be bound by then.
  [[nodiscard]] const Facts& facts_of(const xs::type& object) const;

  std::unique_ptr<xml::Tree> tree;
  Origin origin;
  Index index;
  std::vector<MsimExtra> msim_extras;

 private:
  mutable std::once_flag own_facts_once_;
  mutable std::unique_ptr<Facts> own_facts_;
  mutable std::mutex mutex_;
  mutable std::map<const xs::container*, std::unique_ptr<Facts>> other_facts_;
};

/// Tells an element of a file from the others. It lasts through edits and copies, which move the objects.
using SourcePlace = std::tuple<std::uint32_t, std::uint32_t, std::string>;

struct Document::State {
  /// The options lose their monitor.
  State(Origin where, ReadOptions read_with);

  [[nodiscard]] static const State& of(const Document& document) { return *document.state_; }
  [[nodiscard]] static State& of(Document& document) { return *document.state_; }
  [[nodiscard]] static Document wrap(std::unique_ptr<State> state) { return Document(std::move(state)); }

  /// A copy that waits for its tree.
  [[nodiscard]] std::unique_ptr<State> without_root() const;
  /// Opens other documents, and keeps them.
  [[nodiscard]] Index::Opener opener() const;
  /// The options for a later call on the document: the call's own, with the document's limits and file
  /// access.
  [[nodiscard]] ReadOptions options_for(const ReadOptions& call) const;

  TypedRoot root;
  std::string source_version = "1.5.0";  ///< Also the version to write, unless another is asked for.
  std::shared_ptr<const versions::Originals> originals;  ///< Null unless it was upgraded and may be written.
  std::shared_ptr<const Comments> comments;              ///< Null unless it was read, and may be written.
  Origin origin;  ///< It has attachments, which no other document shares.
  ReadOptions options;
  std::shared_ptr<OtherDocuments> others;
  /// The errors of the repairs that dropped or made up data, by the element that holds each.
  std::multimap<SourcePlace, Diagnostic> damage;
  UniqueNames cloned_ids;

  bool editable = false;  ///< The tree may change at any time, so no view of it can be kept.
  mutable std::mutex view_mutex;
  mutable std::shared_ptr<const Lookup::State> view;  ///< Null until it is needed, and while editable.
};

[[nodiscard]] inline const Document::State& state_of(const Document& document) {
  return Document::State::of(document);
}

/// The damage of a bound tree, in the form that lasts.
[[nodiscard]] std::multimap<SourcePlace, Diagnostic> lasting_damage(const xml::Tree& tree);

/// The light tree of a typed one, as it is now, with the damage that it still holds. On failure it has an
/// error, and may be incomplete.
[[nodiscard]] std::unique_ptr<xml::Tree> mirror(const Document& document, BulkLists lists,
                                                Reporter& reporter);

/// Gives the elements of a tree the places and the damage of those that its text was written from.
void take_places(xml::Tree& tree, const xml::Tree& written);

}  // namespace daekit
