// Typed elements in `<technique profile="...">`, for any schema whose bindings are generated on daekit's.
#pragma once

#include <daekit/api.hpp>
#include <daekit/bindings/collada.hpp>
#include <daekit/bindings/profile_runtime.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/document/document.hpp>
#include <functional>
#include <typeinfo>
#include <vector>

namespace daekit {

/// Names a global element of a profile's schema. It is found by its local name, in any namespace or none,
/// unless the schema has another element of that name there.
struct ExtraName {
  std::string profile;
  std::string element;
  std::string uri;  ///< The schema's target namespace, in which the element is bound and written.
  /// They carry the schema. If this is null, they are those of the value's class.
  const xs::detail::ProfileBindings* bindings = nullptr;
};

namespace detail {

using Extras = xsd::cxx::tree::sequence<collada::extra_type>;
using WriteExtra = std::function<void(xercesc::DOMElement&)>;

struct ExtraReader {
  const std::type_info& type;
  std::function<void(const xercesc::DOMElement&)> construct;
  WriteExtra write_last;  ///< Writes the value that was constructed last. Empty unless it is an xs::type.
  bool can_be_nil;
};

DAEKIT_API void read_extras(const Technique& technique, const ExtraName& name, const ExtraReader& reader,
                            Diagnostics& faults);
DAEKIT_API void read_extras(const Document& document, const ExtraName& name, const std::string* id,
                            const ExtraReader& reader, Diagnostics& faults);
DAEKIT_API void write_extra(Extras& extras, const ExtraName& name, bool replace, const std::type_info& type,
                            const WriteExtra& write);
DAEKIT_API std::size_t remove_extras(Extras& extras, const ExtraName& name);

template <class T>
concept PlainValue = std::is_arithmetic_v<T> || std::same_as<T, std::string>;

/// The class that reads and writes a `T`. A `double` is written without an exponent, which suits xs:decimal
/// too.
template <class T>
using ExtraObject = std::conditional_t<
    std::same_as<T, double>, Boxed<double, xsd::cxx::tree::schema_type::decimal>,
    std::conditional_t<std::is_arithmetic_v<T>, Boxed<T>, std::conditional_t<PlainValue<T>, xs::string, T>>>;

template <class T, class Read>
Result<std::vector<T>> collect_extras(Read read) {
  using Object = ExtraObject<T>;
  std::vector<Object> objects;
  ExtraReader reader{typeid(Object),
                     [&](const xercesc::DOMElement& element) {
                       if constexpr (std::is_constructible_v<Object, decltype(element), xs::flags>) {
                         objects.emplace_back(element, xs::flags());
                       } else {
                         objects.emplace_back(element);
                       }
                     },
                     {},
                     !PlainValue<T>};
  if constexpr (std::derived_from<Object, xs::type>)
    reader.write_last = [&](xercesc::DOMElement& element) { xs::detail::write(element, objects.back()); };
  Diagnostics faults;
  read(reader, faults);
  if (has_errors(faults)) return {std::nullopt, std::move(faults)};
  if constexpr (PlainValue<T>) {
    return {std::vector<T>(objects.begin(), objects.end()), std::move(faults)};
  } else {
    return {std::move(objects), std::move(faults)};
  }
}

template <class T>
Result<std::optional<T>> first_extra(Result<std::vector<T>> all) {
  if (!all) return {std::nullopt, std::move(all).diagnostics()};
  return {all->empty() ? std::make_optional(std::optional<T>())
                       : std::make_optional(std::optional<T>(all->front())),
          {}};
}

template <class T>
void write_value(Extras& extras, const ExtraName& name, bool replace, const T& value) {
  if constexpr (PlainValue<T>) {
    write_value(extras, name, replace, ExtraObject<T>(value));
  } else {
    if constexpr (std::derived_from<T, xs::type>) {
      if (const auto* own = xs::detail::derived_class_of(value, typeid(T)))
        return write_extra(extras, name, replace, *own->id,
                           [&](xercesc::DOMElement& e) { own->write(e, value); });
    }
    write_extra(extras, name, replace, typeid(T),
                [&](xercesc::DOMElement& e) { xs::detail::write(e, value); });
  }
}

}  // namespace detail

/// Every such element in `owner.extra()`, in order. `T` is the element's class, or a number, `bool` or
/// `std::string` for a simple one. `owner` may also be a Technique, or a Document, in which all techniques of
/// the profile are searched at any depth.
///
/// There is no value if an element breaks the schema that the bindings carry (`invalid-extra`), is not in it
/// (`unknown-extra`), or does not fit `T` (`cannot-bind`). IDREFs are not followed. In the examples, `acme`
/// holds the bindings that are generated from a profile's schema.
///
///     if (const auto all = get_extras<acme::finish>(document, acme::extra_name("finish")))
///       for (const acme::finish& finish : *all) std::cout << finish.coats() << '\n';
template <class T, class Owner>
Result<std::vector<T>> get_extras(const Owner& owner, const ExtraName& name) {
  return detail::collect_extras<T>([&](const detail::ExtraReader& reader, Diagnostics& faults) {
    if constexpr (std::is_same_v<Owner, Document>) {
      detail::read_extras(owner, name, nullptr, reader, faults);
    } else if constexpr (std::is_same_v<Owner, Technique>) {
      detail::read_extras(owner, name, reader, faults);
    } else {
      for (const auto& extra : owner.extra()) {
        for (const Technique& technique : extra.technique())
          detail::read_extras(technique, name, reader, faults);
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
      detail::collect_extras<T>([&](const detail::ExtraReader& reader, Diagnostics& faults) {
        detail::read_extras(document, name, &id, reader, faults);
      }));
}

/// Replaces the first such element in `owner.extra()`, or adds one. All other content stays, and so does the
/// text of whatever in `value` was read and has not been changed. `write_document` checks the result against
/// the schema. Throws std::invalid_argument, and changes nothing, if `value` cannot be serialised, or if the
/// technique that is to hold it is not well-formed XML.
///
///     if (auto finish = *get_extra<acme::finish>(node, acme::extra_name("finish"))) {
///       finish->coats(3);
///       set_extra(node, acme::extra_name("finish"), *finish);
///     }
template <class T, class Owner>
void set_extra(Owner& owner, const ExtraName& name, const T& value) {
  if constexpr (detail::PlainValue<T>) {
    // A plain value remembers nothing, so it goes into the object of the element that it replaces.
    if (auto old = get_extra<detail::ExtraObject<T>>(owner, name); old && old->has_value())
      return detail::write_value(owner.extra(), name, true, old->value() = value);
  }
  detail::write_value(owner.extra(), name, true, value);
}

/// As `set_extra`, but always adds.
///
///     const auto moss = *find_extra<acme::paint>(document, acme::extra_name("paint"), "moss");
///     if (moss) add_extra(node, acme::extra_name("paint"), *moss);
template <class T, class Owner>
void add_extra(Owner& owner, const ExtraName& name, const T& value) {
  detail::write_value(owner.extra(), name, false, value);
}

/// Removes every such element from `owner.extra()`, valid or not, and returns how many there were. A
/// technique that is left with no element or text goes too, and so does an `<extra>` that is left with no
/// technique. Throws std::invalid_argument, and changes nothing, if a technique of the profile is not
/// well-formed XML.
///
///     if (remove_extra(node, acme::extra_name("finish")) == 0) std::cout << "it had no finish\n";
template <class Owner>
std::size_t remove_extra(Owner& owner, const ExtraName& name) {
  return detail::remove_extras(owner.extra(), name);
}

}  // namespace daekit
