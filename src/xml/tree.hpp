// A light, editable XML tree in UTF-8. Rules, repairs and the writer work on it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <daekit/diagnostics/diagnostic.hpp>
#include <deque>
#include <map>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <variant>
#include <vector>

namespace daekit::xs {
class type;
}

namespace daekit::xml {

class Element;
class Tree;

/// Interned: one object for each spelling in each tree. A zero follows each part.
struct Name {
  std::string_view local;
  std::string_view uri;
  std::string_view prefix;
  Tree* tree;
  std::size_t number = 0;  ///< Counts the names of its tree, from 0.

  /// Unlike `==`, this compiles to a few instructions for a literal.
  [[nodiscard, gnu::always_inline]] bool is(std::string_view name) const {
    return local.size() == name.size() && std::memcmp(local.data(), name.data(), name.size()) == 0;
  }
};

struct Attribute {
  const Name* name;
  std::string_view value;
};

/// A namespace declaration, as written. The serialiser adds any that are missing, and corrects wrong ones.
struct Declaration {
  std::string_view prefix;
  std::string_view uri;
};

/// A number list that was parsed apart from the markup.
using Numbers = std::variant<std::vector<double>, std::vector<std::int64_t>, std::vector<std::uint64_t>>;
using NumberSpan =
    std::variant<std::span<const double>, std::span<const std::int64_t>, std::span<const std::uint64_t>>;

/// What few elements have. Comments and processing instructions are kept as markup.
struct Annotations {
  std::string comments_before;  ///< Before the start tag.
  std::string comments_at_end;  ///< Before the end tag.
  std::vector<Declaration> declarations;
};

/// The children of an element, or those with one name. The current child may be detached during a loop.
template <class E>
class Children {
 public:
  class Iterator {
   public:
    Iterator(E* first, std::string_view name) : name_(name) { seek(first); }
    E& operator*() const { return *at_; }
    void operator++() { seek(next_); }
    bool operator==(const Iterator& other) const { return at_ == other.at_; }

   private:
    void seek(E* from) {
      while (from && !name_.empty() && !from->is(name_)) from = from->next();
      at_ = from;
      next_ = from ? from->next() : nullptr;
    }
    std::string_view name_;
    E* at_ = nullptr;
    E* next_ = nullptr;
  };

  Children(E* first, std::string_view name) : first_(first), name_(name) {}
  [[nodiscard]] Iterator begin() const { return {first_, name_}; }
  [[nodiscard]] Iterator end() const { return {nullptr, {}}; }

 private:
  E* first_;
  std::string_view name_;
};

/// Elements, and all text that they hand out, live as long as their tree, attached or not. Setters copy text.
/// A parameter called `name` is a local name; an attribute that is named so is in no namespace.
class Element {
 public:
  explicit Element(const Name* name) : name_(name) {}

  [[nodiscard]] std::string_view name() const { return name_->local; }
  [[nodiscard]] const Name& full_name() const { return *name_; }
  [[nodiscard, gnu::always_inline]] bool is(std::string_view name) const { return name_->is(name); }
  [[nodiscard]] const Tree& tree() const { return *name_->tree; }
  [[nodiscard]] Tree& tree() { return *name_->tree; }
  /// Keeps the namespace.
  void rename(std::string_view name);
  /// `name` is of the same tree.
  void rename(const Name& name) { name_ = &name; }
  void set_namespace(std::string_view uri, std::string_view prefix);

  [[nodiscard]] const Element* parent() const { return parent_; }
  [[nodiscard]] const Element* first_child() const { return first_child_; }
  [[nodiscard]] const Element* last_child() const { return last_child_; }
  [[nodiscard]] const Element* next() const { return next_; }
  [[nodiscard]] const Element* previous() const { return previous_; }
  [[nodiscard]] Element* parent() { return parent_; }
  [[nodiscard]] Element* first_child() { return first_child_; }
  [[nodiscard]] Element* last_child() { return last_child_; }
  [[nodiscard]] Element* next() { return next_; }
  [[nodiscard]] Element* previous() { return previous_; }
  [[nodiscard]] Children<const Element> children(std::string_view name = {}) const {
    return {first_child_, name};
  }
  [[nodiscard]] Children<Element> children(std::string_view name = {}) { return {first_child_, name}; }
  /// The first with this name, or null.
  [[nodiscard]] const Element* child(std::string_view name) const { return first_named(name); }
  [[nodiscard]] Element* child(std::string_view name) { return first_named(name); }
  /// A new child in this element's namespace and at its position: before `before`, or else last.
  Element& add_child(std::string_view name, Element* before = nullptr);
  /// Moves an element of the same tree here: before `before`, or else last.
  void insert(Element& child, Element* before = nullptr);
  void detach();

  /// In document order, without namespace declarations and without the schema's defaults.
  [[nodiscard]] std::span<const Attribute> attributes() const { return {attributes_, attribute_count_}; }
  [[nodiscard, gnu::always_inline]] std::optional<std::string_view> find_attribute(
      std::string_view name) const {
    for (const Attribute& candidate : attributes()) {
      if (candidate.name->is(name) && candidate.name->uri.empty()) return candidate.value;
    }
    return std::nullopt;
  }
  /// Empty when it is absent.
  [[nodiscard, gnu::always_inline]] std::string_view attribute(std::string_view name) const {
    return find_attribute(name).value_or("");
  }
  void set_attribute(std::string_view name, std::string_view value);
  void set_attribute(const Name* name, std::string_view value);
  void set_attributes(std::span<const Attribute> attributes);
  void remove_attribute(std::string_view name);
  void remove_attribute(const Name* name);

  /// The text before the first child; empty when `numbers()` stands for it. Outside open content, white
  /// space between elements is not kept.
  [[nodiscard]] std::string_view text() const { return text_; }
  /// The text after the end tag.
  [[nodiscard]] std::string_view tail() const { return tail_; }
  /// Discards `numbers()`.
  void set_text(std::string_view text);
  void set_tail(std::string_view text);
  /// Adds text at the end of the content, after the last child if there is one.
  void append_text(std::string_view text);

  /// The content of a bulk list (see `bulk_list_kind`) when all of it fits the list's type; else null. Read
  /// any element's numbers through "xml/numbers.hpp". Binding takes the values away.
  [[nodiscard]] const Numbers* numbers() const { return numbers_; }
  [[nodiscard]] Numbers* numbers() { return numbers_; }
  /// Discards `text()`.
  void set_numbers(Numbers numbers);

  [[nodiscard]] const Annotations* annotations() const { return annotations_; }
  Annotations& annotate();

  std::uint32_t line = 0;  ///< Of the start tag's `<`, from 1; 0 if unknown.
  std::uint32_t column = 0;
  const xs::type* bound = nullptr;  ///< The typed object that stands for this element, if there is one.
  bool is_empty_tag = false;        ///< The tokenizer read it as `<name/>`.

 private:
  [[nodiscard]] Element* first_named(std::string_view name) const {
    Element* found = first_child_;
    while (found && !found->is(name)) found = found->next_;
    return found;
  }

  std::uint32_t attribute_count_ = 0;
  const Name* name_;
  Element* parent_ = nullptr;
  Element* first_child_ = nullptr;
  Element* last_child_ = nullptr;
  Element* next_ = nullptr;
  Element* previous_ = nullptr;
  Attribute* attributes_ = nullptr;
  std::string_view text_;
  std::string_view tail_;
  Numbers* numbers_ = nullptr;
  Annotations* annotations_ = nullptr;
};

/// Data that a repair had to drop or make up. Loading fails if it needs the part that holds it.
struct Damage {
  const Element* holder;   ///< The element that was changed, or the parent of one that was removed.
  Diagnostic finding;      ///< An error that names the fault.
  bool is_hidden = false;  ///< The tree no longer shows the fault.
};

class Tree {
 public:
  Tree() = default;
  Tree(const Tree&) = delete;
  Tree& operator=(const Tree&) = delete;

  /// A detached element.
  Element& create(const Name* name);
  /// A detached, deep copy of an element of any tree.
  Element& copy(const Element& original);
  const Name* intern(std::string_view local, std::string_view uri = {}, std::string_view prefix = {});
  /// False only if no element or attribute has this name.
  [[nodiscard]] bool has_name(std::string_view local, std::string_view uri) const;
  [[nodiscard]] std::size_t name_count() const { return names_.size(); }
  std::string_view store(std::string_view text);

  std::string file;  ///< For locations.
  Element* root = nullptr;
  std::string comments_after_root;
  std::vector<Damage> damage;
  /// Bulk lists that stay in their typed objects. Only the serialiser sees them.
  std::unordered_map<const Element*, NumberSpan> borrowed_lists;

 private:
  friend class Element;
  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::unordered_multimap<std::string_view, Name> names_{&arena_};  ///< By their local parts.
  std::array<const Name*, 256> recent_names_{};  ///< A tree has few names, so these spare most hashing.
  std::deque<Numbers> numbers_;
  std::deque<Annotations> annotations_;
};

/// Whether the COLLADA schema leaves the element's content open: a profile's `<technique>`, or `<math>`.
[[nodiscard]] inline bool has_open_content(const Element& element) {
  if (element.is("technique")) return !(element.parent() && element.parent()->name().starts_with("profile_"));
  return element.is("math");
}

/// Calls `visit(element)` for `root` and its descendants in document order, without recursion. It enters an
/// element only if `visit` returns true. `visit` may edit below the element, but not detach it.
template <class E, class Visit>
void walk(E& root, Visit visit) {
  for (E* at = &root;;) {
    if (visit(*at) && at->first_child()) {
      at = at->first_child();
      continue;
    }
    while (at != &root && !at->next()) at = at->parent();
    if (at == &root) return;
    at = at->next();
  }
}

/// As `walk`, for all elements that are not inside open content. `visit` returns nothing.
template <class E, class Visit>
void for_each_element(E& root, Visit visit) {
  walk(root, [&](E& element) {
    visit(element);
    return !has_open_content(element);
  });
}

[[nodiscard]] Location locate(const Element& element);

/// For a finding that follows `earlier` ones. A path costs time in proportion to the siblings on it, so only
/// as many get one as can be listed.
[[nodiscard]] Location locate_one_of_many(const Element& element, std::size_t earlier);

/// `/node[@id='arm']`; without a usable id, `/node[3]` for a `position` from 1, and `/node` for 0.
[[nodiscard]] std::string path_step(std::string_view name, std::string_view id, std::size_t position);

}  // namespace daekit::xml
