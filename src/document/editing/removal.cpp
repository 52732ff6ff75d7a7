#include <fmt/core.h>

#include <daekit/bindings/collada.hpp>
#include <daekit/document/editing.hpp>
#include <deque>

#include "bindings/members.hpp"
#include "diagnostics/codes/editing.hpp"
#include "diagnostics/codes/rules.hpp"
#include "document/editing/mirrored.hpp"
#include "schema/model.hpp"
#include "semantics/link_paths.hpp"
#include "semantics/mentions.hpp"

namespace daekit {
namespace editing {
namespace {

using xml::Element;

/// A place in the typed tree, which unlike the mirror is whole until the end.
struct TypedPlace {
  const Document& document;
  const Element& element;
};

Location locate(const TypedPlace& place) { return place.document.locate(*bound_around(place.element).bound); }

/// Whether the element's children are as the schema asks.
bool is_complete(const Element& element) {
  const schema::ElementRule* rule = schema::rule_of(element, Schema::collada_1_5);
  if (!rule || rule->type().content != schema::Content::elements) return true;
  const schema::Type& type = rule->type();
  schema::State state = 0;
  for (const Element& child : element.children()) {
    const schema::ElementRule* child_rule = type.child(child.name());
    if (!child_rule || (state = type.next(state, *child_rule)) == schema::rejected) return false;
  }
  return type.is_final(state);
}

bool is_required(const Element& child, const Element& parent) {
  for (const Member& member : members_of(*parent.bound)) {
    if (!member.is_attribute && child.is(member.name)) return !member.erase;
  }
  return false;
}

Element* enclosing(Element& element, std::string_view name) {
  Element* at = &element;
  while (at && !at->is(name)) at = at->parent();
  return at;
}

/// Takes elements out of a mirror, and then all that they leave broken, until nothing is.
class Removal {
 public:
  Removal(Document& document, xml::Tree& tree, Reporter& reporter)
      : document_(document), root_(*tree.root), reporter_(reporter), original_(find_mentions()) {
    for (const LinkPath& dead : dead_link_paths(root_)) dead_already_.insert(dead.holder);
    for (const LinkPath& dead : dead_subframe_names(root_)) dead_already_.insert(dead.holder);
  }

  void plan(std::span<Element* const> wanted) {
    for (Element* element : wanted) take(*element, {});
    for (std::size_t taken = SIZE_MAX; taken != taken_.size();) {
      take_incomplete();
      taken = taken_.size();
      look_again();
      for (const Mention& mention : original_) {
        if (is_broken(mention)) mend(mention);
      }
      take_unused_keys();
      take_dead_paths();
    }
    for (const Taken& taken : taken_) report(taken);
    std::unordered_set<const Element*> reported;
    for (const Mention& mention : original_) {
      if (is_broken(mention) && reported.insert(mention.reference.holder).second) report(mention);
    }
    for (const LinkPath& dead : dead_subframe_names(root_)) {
      if (dead_already_.contains(dead.holder)) continue;
      reporter_.add(codes::still_needed, TypedPlace{document_, *dead.holder},
                    "this joint needs the subframe " + quote(dead.path) + ", which would be removed");
    }
  }

  void apply() const {
    for (const Element* instance : without_proxy_)
      object_of<collada::instance_node_type>(*instance)->proxy().reset();
    std::unordered_set<const xs::type*> gone;
    for (const Taken& taken : taken_) {
      if (taken.element->bound) gone.insert(taken.element->bound);
    }
    std::unordered_set<const Element*> done;
    for (const Taken& taken : taken_) {
      if (!stays(*taken.parent)) continue;
      const Element& owner = bound_around(*taken.parent);
      if (!done.insert(&owner).second) continue;
      if (xml::has_open_content(owner)) write_back_content(owner);
      for (const Member& member : members_of(*owner.bound)) {
        for (std::size_t index = member.count; index-- > 0;) {
          if (gone.contains(member.at(index))) member.erase(member.address, index);
        }
      }
    }
  }

 private:
  struct Taken {
    const Element* element;
    const Element* parent;
    std::string reason;  ///< Empty if it was asked for, or needs no note.
  };
  using Item = std::pair<const Element*, const char*>;  ///< A mention's holder, and where its text lies.

  [[nodiscard]] std::vector<Mention> find_mentions() const {
    const Index index(root_.tree(), state_of(document_).origin);
    return MentionFinder(index).within(root_);
  }

  void look_again() {
    targets_.clear();
    mentioned_.clear();
    for (const Mention& mention : find_mentions()) {
      targets_[{mention.reference.holder, mention.text.data()}] = mention.target;
      mentioned_.insert(mention.target);
      if (mention.target && is_array(*mention.target) &&
          enclosing(*mention.reference.holder, "source") != mention.target->parent())
        mentioned_.insert(mention.target->parent());
    }
  }

  [[nodiscard]] bool stays(const Element& element) const {
    const Element* top = &element;
    while (top->parent()) top = top->parent();
    return top == &root_;
  }

  /// A path may also lose its way, or come to lead to another element with the same sid.
  [[nodiscard]] bool is_broken(const Mention& mention) const {
    const Element& holder = *mention.reference.holder;
    if (!stays(holder) || (mention.reference.attribute == "proxy" && without_proxy_.contains(&holder)))
      return false;
    if (mention.named && !stays(*mention.named)) return true;
    const auto now = targets_.find({&holder, mention.text.data()});
    return mention.target && (now == targets_.end() || now->second != mention.target);
  }

  void take(Element& element, std::string reason) {
    if (!stays(element)) return;
    Element& parent = *element.parent();
    if (element.bound) {
      const auto [thinned, is_new] = thinned_.try_emplace(&parent);
      if (is_new) thinned->second.was_complete = is_complete(parent);
      if (is_required(element, parent)) thinned->second.lacks_required = true;
      thinned->second.lost = element.name();
      if (is_new) unchecked_.push_back(&parent);
    }
    taken_.push_back({&element, &parent, std::move(reason)});
    element.detach();
  }

  void take_incomplete() {
    for (; !unchecked_.empty(); unchecked_.pop_front()) {
      Element& element = *unchecked_.front();
      if (element.is("animation") && !element.child("channel") && element.child("animation")) {
        for (Element& sampler : element.children("sampler")) take(sampler, {});
      }
      const Thinned thinned = thinned_.extract(&element).mapped();
      const bool is_incomplete = thinned.lacks_required || (thinned.was_complete && !is_complete(element));
      if (!element.parent() || !stays(element) || !is_incomplete) continue;
      if (is_one_of(thinned.lost, "source input") && !element.is("animation")) {
        reporter_.add(codes::still_needed, TypedPlace{document_, element},
                      fmt::format("this <{}> needs its <{}>", element.name(), thinned.lost));
      } else {
        take(element, fmt::format("it is incomplete without its <{}>", thinned.lost));
      }
    }
  }

  /// Removes what cannot do without the mention's target, unless it holds data that would be lost.
  void mend(const Mention& mention) {
    Element& holder = *mention.reference.holder;
    const std::string reason = "it refers to " + quote(mention.text);
    if (!holder.bound || xml::has_open_content(holder)) {
      if (holder.is("shape") && is_in_msim_extra(holder)) take(holder, reason);
    } else if (mention.reference.attribute == "proxy") {
      without_proxy_.insert(&holder);
    } else if (is_array(holder)) {
      Element* controller = enclosing(holder, "controller");
      if (controller && !mentioned_.contains(controller)) take(*controller, reason);
    } else if (holder.is("instance_image") && holder.parent()->name().starts_with("sampler")) {
      take(*holder.parent(), reason);
    } else if (!mention.is_joint() && !holder.is("input") && !holder.is("accessor")) {
      take(holder, reason);
    }
  }

  /// The samplers and sources of animations that served only what went.
  void take_unused_keys() {
    for (const Mention& mention : original_) {
      auto* target = const_cast<Element*>(mention.target);
      if (target && has_parent(*target, "animation") && (target->is("sampler") || target->is("source")) &&
          !mentioned_.contains(target))
        take(*target, {});
    }
  }

  void take_dead_paths() {
    for (const LinkPath& dead : dead_link_paths(root_)) {
      Element* user = enclosing(*dead.holder, dead.holder->is("term") ? "coupling" : "node");
      if (user && !dead_already_.contains(dead.holder)) take(*user, "it refers to " + quote(dead.path));
    }
  }

  void report(const Taken& taken) {
    if (!stays(*taken.parent)) return;
    const Element& element = *taken.element;
    if (!taken.reason.empty()) {
      reporter_.add(codes::also_removed, TypedPlace{document_, element.bound ? element : *taken.parent},
                    fmt::format("the <{}> is removed too, as {}", element.name(), taken.reason));
    }
    const auto offset_of = [](const Element& input) { return whole_attribute(input, "offset", 0); };
    if (!element.is("input") || offset_of(element) == 0) return;
    for (const Element& other : taken.parent->children("input")) {
      if (offset_of(other) >= offset_of(element)) return;
    }
    reporter_.add(
        codes::still_needed, TypedPlace{document_, element},
        fmt::format("the indices of the <{}> would be misread without this <input>", taken.parent->name()),
        "Erase the input and its indices yourself.");
  }

  void report(const Mention& mention) {
    const Element& holder = *mention.reference.holder;
    const TypedPlace place{document_, holder};
    if (xml::has_open_content(bound_around(holder)) && !is_in_msim_extra(holder)) {
      reporter_.add(Severity::warning, codes::unresolved_reference, place,
                    fmt::format("the <{}> in this <{}> still refers to {}, which is removed", holder.name(),
                                bound_around(holder).name(), quote(mention.text)),
                    "Change or remove the extra.");
    } else {
      reporter_.add(codes::still_needed, place,
                    fmt::format("this <{}> needs {}{}, which would be removed", holder.name(),
                                mention.is_joint() ? "the joint " : "", quote(mention.text)));
    }
  }

  struct Thinned {
    bool was_complete = false;
    bool lacks_required = false;
    std::string_view lost;  ///< The name of the last child that went.
  };

  Document& document_;
  Element& root_;
  Reporter& reporter_;
  std::vector<Mention> original_;
  std::unordered_set<const Element*> dead_already_;
  std::map<Item, const Element*> targets_;        ///< As of `look_again`.
  std::unordered_set<const Element*> mentioned_;  ///< Likewise.
  std::vector<Taken> taken_;
  std::unordered_set<const Element*> without_proxy_;
  std::unordered_map<const Element*, Thinned> thinned_;  ///< The parents in `unchecked_`.
  std::deque<Element*> unchecked_;
};

/// The mirrors of the objects, in document order. Reports each that its parent must have.
std::vector<Element*> find_removable(Element& root, std::unordered_set<const xs::type*> objects,
                                     Reporter& reporter) {
  std::vector<Element*> found = collect(
      root, [&](const Element& element) { return element.parent() && objects.contains(element.bound); });
  if (found.size() != objects.size())
    throw std::invalid_argument("daekit::remove_element needs an element below the document's root");
  for (const Element* element : found) {
    bool goes_anyway = false;
    for (const Element* at = element->parent(); at && !goes_anyway; at = at->parent())
      goes_anyway = objects.contains(at->bound);
    if (!goes_anyway && is_required(*element, *element->parent())) {
      reporter.add(codes::still_needed, *element,
                   fmt::format("a <{}> must have its <{}>", element->parent()->name(), element->name()),
                   "Replace it, or remove the element that holds it.");
    }
  }
  return found;
}

}  // namespace
}  // namespace editing

Result<void> remove_element(Document& document, const xs::type& element) {
  return remove_elements(document, {&element});
}

Result<void> remove_elements(Document& document, const std::vector<const xs::type*>& elements) {
  static_cast<void>(document.edit());
  Reporter reporter;
  const std::unique_ptr<xml::Tree> tree = mirror(document, BulkLists::leave_empty, reporter);
  if (reporter.has_errors()) return Result<void>(reporter.take());
  const std::vector<xml::Element*> wanted =
      editing::find_removable(*tree->root, {elements.begin(), elements.end()}, reporter);
  if (reporter.has_errors()) return Result<void>(reporter.take());
  editing::Removal removal(document, *tree, reporter);
  removal.plan(wanted);
  Diagnostics found = reporter.take();
  if (has_errors(found)) {
    std::erase_if(found, [](const Diagnostic& one) { return one.severity != Severity::error; });
  } else {
    removal.apply();
  }
  return Result<void>(std::move(found));
}

}  // namespace daekit
