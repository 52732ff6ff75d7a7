// The XML and JSON writing that all formats share.
#include <sstream>

#include "diagnostics/json_writer.hpp"
#include "test/support/catch.hpp"
#include "xml/build.hpp"
#include "xml/serialise.hpp"

using namespace daekit;

TEST_CASE("a built tree is escaped and indented, and lacks the attributes without a value") {
  xml::Tree tree;
  xml::Element& root = xml::add_root(tree, "a", {{"name", "<\"&\n\xFF"}}, "urn:x");
  xml::add_comment(root, "note");
  xml::Element& child = xml::add(root, "b", {{"x", 0.1}, {"y", xml::only_if(false, 1)}, {"z", -3}});
  xml::set(child, {{"empty", ""}, {"x", xml::only_if(true, 0.25)}});
  xml::add(child, "c", {}, "1 < 2");
  const std::string element = R"(<!-- note -->
<a xmlns="urn:x" name="&lt;&quot;&amp;&#10;�">
  <b x="0.25" z="-3" empty="">
    <c>1 &lt; 2</c>
  </b>
</a>
)";
  CHECK(xml::serialise(root) == element);
  CHECK(xml::serialise(tree) == "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + element);
}

TEST_CASE("a JSON string is safe in HTML and on a terminal, and may stand alone") {
  std::ostringstream out;
  JsonWriter(out).value("</\"\\\t\x1B\x7F\xC2\x9B\xE2\x80\xA8é𝄞\xFF");
  CHECK(out.str() == R"("\u003c/\"\\\u0009\u001b\u007f\u009b\u2028é𝄞�")");
}
