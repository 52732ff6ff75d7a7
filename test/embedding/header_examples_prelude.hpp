// All that the examples in the public headers may assume. They are compiled, and never linked.
#pragma once

#include <array>
#include <daekit/daekit.hpp>
#include <fstream>
#include <iostream>

// An example may end by naming its result, but must not drop it.
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#pragma GCC diagnostic error "-Wunused-result"

/// What the examples use of the bindings of examples/programs/paint/paint.xsd.
namespace acme {

struct finish : daekit::xs::type {
  explicit finish(const xercesc::DOMElement& element);
  [[nodiscard]] unsigned coats() const;
  void coats(unsigned count);
};

struct paint : daekit::xs::type {
  explicit paint(const xercesc::DOMElement& element);
};

void operator<<(xercesc::DOMElement& element, const finish& value);
void operator<<(xercesc::DOMElement& element, const paint& value);
daekit::ExtraName extra_name(const std::string& element);

}  // namespace acme

namespace examples {

using namespace daekit;

extern Document document;
extern collada::node_type& node;  ///< One of `document`.
extern Linkage linkage;
extern Scene scene;
extern const Sweep samples;  ///< Of `linkage`.
extern Diagnostics diagnostics;

}  // namespace examples
