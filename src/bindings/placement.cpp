#include <algorithm>
#include <daekit/bindings/placement.hpp>

#include "support/numbers.hpp"

namespace daekit {

Placement::Placement(const xercesc::DOMElement& element, xs::flags f, xs::container* c)
    : xs::simple_type(element, f, c) {
  const xs::token text(element);
  std::vector<double> values;
  Numbers numbers{};
  if (parse_numbers(text, values) && values.size() == numbers.size()) {
    std::copy(values.begin(), values.end(), numbers.begin());
    value_ = numbers;
  } else {
    value_ = std::string(text);
  }
}

Placement* Placement::_clone(xs::flags f, xs::container* c) const { return new Placement(*this, f, c); }

void operator<<(xercesc::DOMElement& element, const Placement& placement) {
  std::string text;
  if (const Placement::Numbers* numbers = placement.numbers()) {
    append_numbers<double>(text, *numbers);
  } else {
    text = *placement.subframe();
  }
  element << text;
}

}  // namespace daekit
