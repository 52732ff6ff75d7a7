// Where each reference leads, item by item. Renaming, removing, cloning and importing stand on this.
#pragma once

#include <map>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "semantics/index.hpp"
#include "semantics/references.hpp"

namespace daekit {

/// A reference, or one item of a list. Its views last as long as the tree.
struct Mention {
  Reference reference;
  std::string_view value;                ///< The whole reference, when it was found.
  std::string_view text;                 ///< The part of `value` that is this item.
  std::string_view id{};                 ///< The part of `text` that spells an id; empty if none does.
  const xml::Element* named = nullptr;   ///< The element with that id.
  const xml::Element* target = nullptr;  ///< Where the whole item leads, which for a path is below `named`.

  /// A skin's joint, as one `<instance_controller>` finds it. `text` is then in the skin, not in the holder.
  [[nodiscard]] bool is_joint() const {
    return reference.form == Form::joint_list && reference.holder->is("instance_controller");
  }
  /// `text` with another id.
  [[nodiscard]] std::string with_id(std::string_view other) const;
};

/// Finds mentions in the trees of an index. A value in open content is one only if it names an element.
class MentionFinder {
 public:
  explicit MentionFinder(const Index& index) : index_(index) {}

  /// Those at or below `root`. The items of a list are next to each other, in their order.
  [[nodiscard]] std::vector<Mention> within(const xml::Element& root);

  /// Whether `name`, in the place of the mention's id, would be taken for a sid.
  [[nodiscard]] bool is_sid_there(const Mention& mention, std::string_view name);

 private:
  struct Declared {
    std::unordered_set<std::string_view> sids;  ///< In open content too.
    std::unordered_set<std::string_view> node_sids;
    std::unordered_set<std::string_view> symbols;  ///< Of `<bind>`s.
    std::unordered_map<std::string_view, const xml::Element*> nodes_by_name;
  };

  const Declared& declared_in(const xml::Tree& tree);
  [[nodiscard]] const xml::Element* find_in_scope(const xml::Element& from, std::string_view sid) const;
  void resolve(Mention& mention);
  void resolve_url(Mention& mention) const;
  void resolve_path(Mention& mention) const;
  void resolve_name(Mention& mention);
  void resolve_foreign(Mention& mention);
  void add_joints(xml::Element& instance, std::vector<Mention>& found);
  const xml::Element* find_joint(const xml::Element& instance, std::string_view name);

  const Index& index_;
  std::map<const xml::Tree*, Declared> declared_;
};

/// Puts what `new_text` gives, if anything, in the place of each mention. Returns the references that
/// changed.
std::vector<Reference> respell(std::span<const Mention> mentions,
                               const std::function<std::optional<std::string>(const Mention&)>& new_text);

}  // namespace daekit
