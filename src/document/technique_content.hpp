// The content of a `Technique` as a light tree, for the functions on typed extras.
#pragma once

#include <daekit/document/extras.hpp>

#include "bindings/profile_tables.hpp"
#include "xml/tree.hpp"

namespace daekit {

/// A technique's content, parsed. The root is a `<technique>`, and the elements have their places in the
/// file.
class TechniqueContent {
 public:
  explicit TechniqueContent(const Technique& technique);

  /// Why the content is not well-formed XML; empty if it is.
  [[nodiscard]] const std::string& problem() const { return problem_; }
  /// Throws std::invalid_argument if there is a problem.
  void require_well_formed() const;

  [[nodiscard]] const std::shared_ptr<xml::Tree>& tree() const { return tree_; }
  [[nodiscard]] xml::Element& root() const { return *tree_->root; }

  /// With the path from the root of the document that holds the technique.
  [[nodiscard]] Location locate(const xml::Element& element) const;

  /// Gives `technique` this content, and the places of its elements.
  void store_in(Technique& technique) const;

 private:
  const Technique& technique_;
  std::shared_ptr<xml::Tree> tree_ = std::make_shared<xml::Tree>();
  std::string problem_;
};

/// Those that `name` has, or else those of the class; null if there are none.
[[nodiscard]] const Bindings* bindings_for(const ExtraName& name, const std::type_info& type);

/// Whether `name` names the element. `bindings` may be null.
[[nodiscard]] bool is_named(const xml::Element& element, const ExtraName& name, const Bindings* bindings);

/// Wraps a serialiser of the class `type`, so that it writes an `xsi:type` if the element is declared with a
/// base of that class.
[[nodiscard]] detail::WriteExtra with_xsi_type(const detail::WriteExtra& write, const std::type_info& type,
                                               const xs::detail::ProfileElement* declared);

}  // namespace daekit
