// Typed elements in `<technique profile="...">`, for any schema whose bindings are generated on daekit's.
#pragma once

#include <daekit/api.hpp>
#include <daekit/bindings/collada.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/document/document.hpp>
#include <functional>
#include <vector>

namespace daekit {

/// Names a global element of a profile's schema. It is found by its local name, in any namespace or none.
struct ExtraName {
  std::string profile;
  std::string element;
  std::string uri;  ///< The schema's target namespace, in which the element is bound and written.
};

namespace detail {
using ReadExtra = std::function<void(const xercesc::DOMElement&)>;
using WriteExtra = std::function<void(xercesc::DOMElement&)>;
DAEKIT_API void read_extras(const Technique& technique, const ExtraName& name, const ReadExtra& read,
                            Diagnostics& faults);
DAEKIT_API void read_extras(const Document& document, const ExtraName& name, const std::string* id,
                            const ReadExtra& read, Diagnostics& faults);
DAEKIT_API void write_extra(Technique& technique, const ExtraName& name, bool replace,
                            const WriteExtra& write);
DAEKIT_API Technique& technique_for(xsd::cxx::tree::sequence<collada::extra_type>& extras,
                                    const ExtraName& name);

template <class T, class Read>
Result<std::vector<T>> collect_extras(Read read) {
  std::vector<T> values;
  Diagnostics faults;
  read([&](const xercesc::DOMElement& element) { values.emplace_back(element); }, faults);
  if (has_errors(faults)) return {std::nullopt, std::move(faults)};
  return {std::move(values), std::move(faults)};
}

template <class T>
Result<std::optional<T>> first_extra(Result<std::vector<T>> all) {
  if (!all) return {std::nullopt, std::move(all).diagnostics()};
  return {all->empty() ? std::make_optional(std::optional<T>())
                       : std::make_optional(std::optional<T>(all->front())),
          {}};
}
}  // namespace detail

/// Every such element in `owner.extra()`, in order. There is no value, and the error is `cannot-bind`, if one
/// does not fit `T` or its technique is not well-formed XML. Facets are checked by `validate`, not here.
/// `owner` may also be a Technique, or a Document, in which all techniques of the profile are searched at any
/// depth. In the examples, `acme` holds the bindings that are generated from a profile's schema.
///
///     if (const auto all = get_extras<acme::finish>(document, acme::extra_name("finish")))
///       for (const acme::finish& finish : *all) std::cout << finish.coats() << '\n';
template <class T, class Owner>
Result<std::vector<T>> get_extras(const Owner& owner, const ExtraName& name) {
  return detail::collect_extras<T>([&](const detail::ReadExtra& read, Diagnostics& faults) {
    if constexpr (std::is_same_v<Owner, Document>) {
      detail::read_extras(owner, name, nullptr, read, faults);
    } else if constexpr (std::is_same_v<Owner, Technique>) {
      detail::read_extras(owner, name, read, faults);
    } else {
      for (const auto& extra : owner.extra()) {
        for (const Technique& technique : extra.technique())
          detail::read_extras(technique, name, read, faults);
      }
    }
  });
}

/// The first of `get_extras`, and it fails as that does. Having no such element is no failure: the value is
/// then `nullopt`.
///
///     const auto finish = get_extra<acme::finish>(node, acme::extra_name("finish"));
///     if (finish && finish->has_value()) std::cout << finish->value().coats() << '\n';
template <class T, class Owner>
Result<std::optional<T>> get_extra(const Owner& owner, const ExtraName& name) {
  return detail::first_extra(get_extras<T>(owner, name));
}

/// Follows an IDREF: the element of this name and `id`, at any depth in any technique of the profile. An
/// IDREF to a COLLADA element is followed with `Document::find`. The result is as from `get_extra`.
///
///     const auto moss = find_extra<acme::paint>(document, acme::extra_name("paint"), "moss");
template <class T>
Result<std::optional<T>> find_extra(const Document& document, const ExtraName& name, const std::string& id) {
  return detail::first_extra(
      detail::collect_extras<T>([&](const detail::ReadExtra& read, Diagnostics& faults) {
        detail::read_extras(document, name, &id, read, faults);
      }));
}

/// Replaces the first such element in `owner.extra()`, or adds one. All other content stays. Throws
/// std::invalid_argument if `value` cannot be serialised, or if the technique that is to hold it is not
/// well-formed XML.
///
///     if (auto finish = *get_extra<acme::finish>(node, acme::extra_name("finish"))) {
///       finish->coats(3);
///       set_extra(node, acme::extra_name("finish"), *finish);
///     }
template <class T, class Owner>
void set_extra(Owner& owner, const ExtraName& name, const T& value) {
  detail::write_extra(detail::technique_for(owner.extra(), name), name, true,
                      [&](xercesc::DOMElement& element) { xs::detail::write(element, value); });
}

/// As `set_extra`, but always adds.
///
///     const auto moss = *find_extra<acme::paint>(document, acme::extra_name("paint"), "moss");
///     if (moss) add_extra(node, acme::extra_name("paint"), *moss);
template <class T, class Owner>
void add_extra(Owner& owner, const ExtraName& name, const T& value) {
  detail::write_extra(detail::technique_for(owner.extra(), name), name, false,
                      [&](xercesc::DOMElement& element) { xs::detail::write(element, value); });
}

}  // namespace daekit
