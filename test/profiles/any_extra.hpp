// Typed extras whose classes are known only at run time, from the tables of their bindings.
#pragma once

#include <daekit/document/extras.hpp>
#include <memory>

#include "bindings/profile_tables.hpp"

namespace test {

struct AnyExtra {
  const daekit::xs::detail::ClassHandle* handle = nullptr;
  std::unique_ptr<daekit::xs::type> value;  ///< Null if there is none, or if there are faults.
  daekit::Diagnostics faults;

  void write(xercesc::DOMElement& element) const { handle->write(element, *value); }
};

/// As `get_extra` with the element's declared class, for a technique that has one such element.
inline AnyExtra get_any_extra(const daekit::Technique& technique, const daekit::ExtraName& name) {
  AnyExtra extra{name.bindings->state().element(name.uri, name.element)->handle, {}, {}};
  const daekit::detail::ExtraReader reader{
      *extra.handle->id,
      [&](const xercesc::DOMElement& element) { extra.value.reset(extra.handle->read(element, 0, nullptr)); },
      [&](xercesc::DOMElement& element) { extra.write(element); }, true};
  daekit::detail::read_extras(technique, name, reader, extra.faults);
  if (!extra.faults.empty()) extra.value.reset();
  if (extra.value) extra.value.reset(extra.value->_clone());  // A caller only ever has a copy.
  return extra;
}

inline void set_any_extra(daekit::collada::node_type& node, const daekit::ExtraName& name,
                          const AnyExtra& extra) {
  daekit::detail::write_extra(node.extra(), name, true, *extra.handle->id,
                              [&](xercesc::DOMElement& element) { extra.write(element); });
}

}  // namespace test
