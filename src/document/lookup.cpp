#include <algorithm>
#include <unordered_map>
#include <utility>

#include "document/document_state.hpp"
#include "semantics/elements.hpp"
#include "support/text.hpp"

namespace daekit {

/// What is known about one bound tree, by typed object.
struct Lookup::State::Facts {
  Facts(const xml::Tree& bound, const std::vector<MsimExtra>* known_extras) : tree(bound) {
    if (!known_extras) own_extras = validate_msim_extras(tree);
    for (const MsimExtra& extra : known_extras ? *known_extras : own_extras) {
      if (extra.declared) extras[extra.owner->bound].push_back(&extra);
    }
    for (const xml::Damage& found : tree.damage) {
      for (const xml::Element* at = found.holder; at; at = at->parent()) {
        std::vector<Diagnostic>& findings = damage[at->bound];
        if (findings.size() < most_damage_listed) findings.push_back(found.finding);
        const bool is_widget =
            is_one_of(at->name(), "instance_geometry instance_controller") && has_parent(*at, "node");
        if (is_widget || is_one_of(at->name(), "node visual_scene extra")) break;
      }
    }
  }

  /// That of the object, or else of the nearest that holds it. Null if none is in the tree.
  const xml::Element* element_of(const xs::type& object) const {
    const std::scoped_lock lock(elements_mutex);
    std::vector<const xs::container*> unknown;
    const xs::container* holder = &object;
    for (; holder && !elements.contains(holder); holder = holder->_container()) unknown.push_back(holder);
    if (!holder) return nullptr;
    Known* nearest = &elements.at(holder);
    std::reverse(unknown.begin(), unknown.end());
    for (const xs::container* held : unknown) {
      if (!std::exchange(nearest->children_known, true)) {
        for (const xml::Element& child : nearest->element->children()) {
          if (child.bound) elements.emplace(child.bound, Known{&child});
        }
      }
      if (const auto found = elements.find(held); found != elements.end()) nearest = &found->second;
    }
    return nearest->element;
  }

  struct Known {
    const xml::Element* element;
    bool children_known = false;
  };

  static constexpr std::size_t most_damage_listed = 20;
  const xml::Tree& tree;
  std::vector<MsimExtra> own_extras;
  std::unordered_map<const xs::type*, std::vector<const MsimExtra*>> extras;
  std::unordered_map<const xs::type*, std::vector<Diagnostic>> damage;
  mutable std::mutex elements_mutex;
  /// The root, and the children of each element below which one was asked for.
  mutable std::unordered_map<const xs::container*, Known> elements{{tree.root->bound, {tree.root}}};
};

Lookup::State::State(std::unique_ptr<xml::Tree> light, std::vector<MsimExtra> extras, Origin where,
                     Index::Opener opener)
    : tree(std::move(light)),
      origin(std::move(where)),
      index(*tree, origin, std::move(opener)),
      msim_extras(std::move(extras)) {}

Lookup::State::~State() = default;

const Lookup::State::Facts& Lookup::State::facts_of(const xs::type& object) const {
  const xs::container* top = object._root() ? object._root() : &object;
  if (top != tree->root->bound) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = other_facts_.find(top); found != other_facts_.end()) return *found->second;
    for (const xml::Tree* other : index.other_trees()) {
      if (other->root->bound == top) return *(other_facts_[top] = std::make_unique<Facts>(*other, nullptr));
    }
  }
  std::call_once(own_facts_once_, [&] { own_facts_ = std::make_unique<Facts>(*tree, &msim_extras); });
  return *own_facts_;
}

Lookup::Lookup(const Document& document) : root_(document.root()) {
  const Document::State& owner = state_of(document);
  const auto make_view = [&] {
    Reporter unheard;  // What cannot be serialised is not found; `write_document` names the cause.
    std::unique_ptr<xml::Tree> tree = mirror(document, BulkLists::leave_empty, unheard);
    std::vector<MsimExtra> extras = validate_msim_extras(*tree);
    auto view = std::make_shared<State>(std::move(tree), std::move(extras), owner.origin, owner.opener());
    // The program may hold elements of the documents that an earlier view led to.
    for (const Origin& other : owner.others->origins()) view->index.open(other);
    return view;
  };
  if (owner.editable) {
    state_ = make_view();
    return;
  }
  const std::scoped_lock lock(owner.view_mutex);
  if (!owner.view) owner.view = make_view();
  state_ = owner.view;
}

Lookup::~Lookup() = default;

const collada::COLLADA& Lookup::root() const { return root_; }

const Index& Lookup::index() const { return state_->index; }

const xml::Element& Lookup::element_of(const xs::type& object) const {
  const xml::Element* element = state_->facts_of(object).element_of(object);
  return element ? *element : *state_->tree->root;
}

const xml::Element& Lookup::sheet_root_of(const xs::type& object) const {
  return *state_->facts_of(object).tree.root;
}

std::string Lookup::explain(std::string_view url, const UrlTarget& found) {
  if (found.element) return quote(url) + " is a <" + std::string(found.element->name()) + ">";
  return quote(url) + ' ' + std::string(describe(found.problem));
}

std::span<const Diagnostic> Lookup::damage(const xs::type& element) const {
  const auto& damage = state_->facts_of(element).damage;
  const auto found = damage.find(&element);
  return found == damage.end() ? std::span<const Diagnostic>() : found->second;
}

std::span<const MsimExtra> Lookup::msim_extras() const { return state_->msim_extras; }

std::span<const MsimExtra* const> Lookup::msim_extras(const xs::type& owner) const {
  const auto& extras = state_->facts_of(owner).extras;
  const auto found = extras.find(&owner);
  return found == extras.end() ? std::span<const MsimExtra* const>() : found->second;
}

bool detail::with_dom(const xml::Element& element, std::string_view uri,
                      const std::function<void(const xercesc::DOMElement&)>& construct) {
  return !from_tree(
      element, [&](const xml::Element&) { return uri; }, Binding::read_only, construct);
}

}  // namespace daekit
