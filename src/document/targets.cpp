#include <fmt/core.h>

#include <daekit/bindings/collada.hpp>
#include <daekit/document/targets.hpp>

#include "diagnostics/codes/rules.hpp"
#include "document/document_state.hpp"
#include "semantics/selectors.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

/// Bulk lists are in the typed tree only.
std::size_t count_values(const xml::Element& holder) {
  if (const auto* reals = dynamic_cast<const std::vector<double>*>(holder.bound)) return reals->size();
  if (const auto* integers = dynamic_cast<const std::vector<std::int64_t>*>(holder.bound))
    return integers->size();
  return count_words(holder.text());
}

}  // namespace

Result<AnimationTarget> resolve_target(const Document& document, std::string_view target) {
  const Lookup lookup(document);
  const SidTarget found = lookup.index().find_sidref(trim(target), lookup.index().root());
  Reporter reporter;
  if (!found.element || !found.element->bound) {
    reporter.add(Severity::error, codes::unresolved_sid, Location{state_of(document).origin.name},
                 "the target " + quote(target) + " names no element");
    return reporter.failure<AnimationTarget>();
  }
  const xml::Element* holder = animated_values(lookup.index(), *found.element);
  AnimationTarget resolved{found.element->bound, holder ? count_values(*holder) : 0};
  if (!found.selector.empty()) resolved.index = selected_value(found.selector, resolved.size);
  if (!found.selector.empty() && !resolved.index) {
    reporter.add(Severity::error, codes::target_member, *found.element,
                 fmt::format("<{}> has {}, and {} is none of them", found.element->name(),
                             counted(resolved.size, "value"), quote(found.selector)));
  }
  return reporter.result(resolved);
}

}  // namespace daekit
