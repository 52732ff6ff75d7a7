// What every rule works with. Comments in this layer cite the COLLADA 1.5.0 specification by the name of a
// section or of an element's reference entry; 1.4.1 has the same entries, except b-rep and kinematics.
#pragma once

#include <fmt/core.h>

#include <memory>
#include <unordered_map>
#include <unordered_set>

#include "diagnostics/codes/rules.hpp"
#include "semantics/elements.hpp"
#include "semantics/index.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace daekit::rules {

using xml::Element;

/// One run of the rules over one document: where findings go, and what has been worked out so far.
class Inspection {
 public:
  Inspection(const Index& index, Reporter& reporter) : index_(index), reporter_(reporter) {}

  [[nodiscard]] const Index& index() const { return index_; }

  /// Whether the element is in the document under inspection, not in one that it refers to.
  [[nodiscard]] bool owns(const Element& element) const { return &element.tree() == &index_.root().tree(); }

  /// Ignores a place in another document: that document's own inspection reports it.
  void add(Severity severity, const Code& code, const Element& place, std::string message,
           std::string hint = {});

  template <class... Args>
  void report(const Code& code, const Element& place, fmt::format_string<Args...> format, Args&&... args) {
    add(code.severity, code, place, fmt::vformat(format, fmt::make_format_args(args...)));
  }

  /// As `report`, for a case that is only suspicious.
  template <class... Args>
  void warn(const Code& code, const Element& place, fmt::format_string<Args...> format, Args&&... args) {
    add(Severity::warning, code, place, fmt::vformat(format, fmt::make_format_args(args...)));
  }

  [[nodiscard]] std::size_t finding_count() const { return finding_count_; }

  /// This inspection's one `T`, made on first use.
  template <class T>
  T& state() {
    static char key = 0;  // Only its address is used.
    for (const auto& [known, value] : states_) {
      if (known == &key) return *static_cast<T*>(value.get());
    }
    return *static_cast<T*>(states_.emplace_back(&key, std::make_shared<T>()).second.get());
  }

  /// The element's `T`, computed once. It keeps the rules linear when many elements refer to one.
  template <class T, class Compute>
  T& remember(const Element& element, Compute compute) {
    auto& known = state<std::unordered_map<const Element*, T>>();
    if (const auto found = known.find(&element); found != known.end()) return found->second;
    return known.emplace(&element, compute()).first->second;
  }

  /// True once for each element and `Topic`.
  template <class Topic>
  bool first_time(const Element& element) {
    struct Seen : std::unordered_set<const Element*> {};
    return state<Seen>().insert(&element).second;
  }

  /// Ids that several elements have. The schema reports them, and the rules follow no reference to one.
  std::unordered_set<std::string_view> repeated_ids;
  std::size_t element_count = 0;
  bool reports_guessed_images = true;

 private:
  const Index& index_;
  Reporter& reporter_;
  std::size_t finding_count_ = 0;
  std::vector<std::pair<const void*, std::shared_ptr<void>>> states_;
};

/// `<name>`, for a message.
[[nodiscard]] std::string tag(const Element& element);

/// `<name> 'id'`, with the sid or nothing in place of a missing id.
[[nodiscard]] std::string label(const Element& element);

/// `absent` if there is no such attribute; nothing if it is not a number, which the schema reports.
[[nodiscard]] std::optional<std::uint64_t> unsigned_attribute(const Element& element, std::string_view name,
                                                              std::optional<std::uint64_t> absent = {});

/// The child of a library, or of `<scene>`, that holds the element: its effect, its kinematics model, ...
[[nodiscard]] const Element& owner_of(const Element& element);

}  // namespace daekit::rules
