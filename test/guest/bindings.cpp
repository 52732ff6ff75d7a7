// A host whose own XSD bindings are included first.
#include "host.hxx"
// Then daekit's.
#include <daekit/daekit.hpp>
#include <sstream>

#include "test/support/catch.hpp"

TEST_CASE("a host's own bindings and daekit's each write numbers in their own way") {
  daekit::Document document;
  document.edit().asset().unit(daekit::collada::asset_unit());
  document.edit().asset().unit()->meter(0.1 + 0.2);
  CHECK_THAT(*daekit::to_xml(document), Catch::Contains("0.30000000000000004"));

  std::stringstream text;
  reading_(text, reading(0.1 + 0.2, "a", 2));
  CHECK_THAT(text.str(), Catch::Contains("<value>0.3</value>"));
  CHECK(reading_(text, xml_schema::flags::dont_validate)->value() == 0.3);
  CHECK(daekit::validate(document).valid());
}
