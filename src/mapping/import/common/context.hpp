#pragma once

#include <daekit/linkage/basics.hpp>
#include <daekit/mapping/options.hpp>
#include <map>
#include <set>
#include <vector>

#include "contact/solids.hpp"
#include "diagnostics/tally.hpp"
#include "document/lookup.hpp"
#include "io/context.hpp"
#include "mapping/import/common/places.hpp"
#include "semantics/conversion.hpp"

namespace daekit {

/// Where a finding is: any object of the typed tree, or an element of open content.
struct Place {
  Place(const xs::type& typed) : object(&typed) {}
  Place(const xml::Element& untyped) : element(&untyped) {}

  const xs::type* object = nullptr;
  const xml::Element* element = nullptr;
};

/// An optional attribute's text, or nothing.
template <class Optional>
[[nodiscard]] std::string_view text_or_empty(const Optional& attribute) {
  return attribute ? std::string_view(*attribute) : std::string_view();
}

/// The code for a URL, written in `from`, that does not lead to the kind of element that is wanted.
[[nodiscard]] const Code& reference_fault(const Lookup& lookup, std::string_view url, const xs::type& from);

/// What every step of one load shares, and the policy for faults.
/// Each code is reported once for each place, however often that is instanced.
class LoadContext {
 public:
  /// All but `read` must outlive the context.
  LoadContext(const Document& document, const LoadOptions& load_options, const ReadOptions& read,
              Reporter& findings);
  LoadContext(const LoadContext&) = delete;
  LoadContext& operator=(const LoadContext&) = delete;

  const Context call;
  const Lookup lookup;
  const LoadOptions& options;
  Reporter& reporter;
  Conventions conventions;
  const Convention whole;                      ///< The first document's, and so the linkage's.
  std::vector<const xs::type*> link_elements;  ///< By the index of the link.
  Places* places = nullptr;  ///< If set, the importers note there what skins, clips and cameras need.
  bool forgives = false;     ///< Set while reading what a load can do without: it then keeps going.
  Solids solids;

  /// Worth knowing, but no fault of the file: always a warning.
  void warn(const Code& code, Place place, std::string message);
  /// A fault whose intent is clear: a warning, or an error if `strict`. The caller goes on.
  void tolerate(const Code& code, Place place, std::string message);
  /// Data that is missing or ambiguous: an error, or if `keep_going` a warning that adds "; `consequence`".
  /// The caller leaves that part out and goes on, so that all faults are found.
  void missing(const Code& code, Place place, std::string message,
               std::string_view consequence = "it is left out");
  /// Nothing can be loaded: always an error.
  void fail(const Code& code, Place place, std::string message);
  void report(Severity severity, const Code& code, Place place, std::string message, std::string hint = {});

  /// False, with each finding reported as `missing`, if a repair dropped or made up data in the element.
  [[nodiscard]] bool intact(const xs::type& element);
  /// Reports the findings of an earlier step, with their errors as `missing`.
  void adopt(std::span<const Diagnostic> findings, std::string_view consequence);

  /// The target of a URL that is written in `from`. Null, and reported as `missing`, if it is no `T`.
  template <class T>
  [[nodiscard]] const T* follow(std::string_view url, const xs::type& from) {
    Followed<T> found = lookup.follow<T>(url, from);
    if (!found.target) report_unresolved(url, from, std::move(found.problem));
    return found.target;
  }

  /// Counts something that a linkage cannot hold, for the one note. `kind` is a plural: "cameras".
  void leave_out(std::string_view kind, std::size_t count = 1);
  /// Writes that note, if anything was left out.
  void note_omissions();

  /// For an element that is nested or instanced where `outer` holds.
  [[nodiscard]] Convention convention_in(const xs::type& element, const Convention& outer) {
    return conventions.inside(lookup.element_of(element), outer);
  }

  /// Notes the element that a link stands for, in `link_elements`.
  void trace(LinkId link, const xs::type& element);

  [[nodiscard]] bool failed() const { return reporter.has_errors(); }
  [[nodiscard]] bool keeps_going() const { return (options.keep_going || forgives) && !call.strict; }

 private:
  void report_unresolved(std::string_view url, const xs::type& from, std::string problem);

  std::set<std::pair<const void*, std::string_view>> reported_;
  Tally omissions_;
};

}  // namespace daekit
