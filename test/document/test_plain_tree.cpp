#include <daekit/daekit.hpp>

#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"
#include "test/support/files.hpp"

using namespace daekit;

namespace {

template <class Described>
const Described& described_as(const std::vector<Described>& all, std::string_view name) {
  const auto found = std::ranges::find(all, name, &Described::name);
  REQUIRE(found != all.end());
  return *found;
}

}  // namespace

TEST_CASE("a document comes back from its plain tree as it was") {
  const Document document = *read_document(test::project_path("examples/sapling.dae"));
  CHECK(*to_xml(*from_plain_tree(*to_plain_tree(document), document)) == *to_xml(document));
}

TEST_CASE("a plain tree that is no valid COLLADA gives no document") {
  const Document empty;
  PlainElement root = *to_plain_tree(empty);
  root.children.clear();
  CHECK(test::errors(from_plain_tree(root, empty).diagnostics()) == test::Codes{"missing-element"});
  CHECK(test::errors(from_plain_tree({{"robot"}}, empty).diagnostics()) == test::Codes{"not-collada"});
  for (int level = 0; level < 4000; ++level) {
    auto inner = std::make_shared<PlainElement>(PlainElement{.name = {"node"}, .children = root.children});
    root.children = {std::move(inner)};
  }
  CHECK(test::errors(from_plain_tree(root, empty).diagnostics()) == test::Codes{"too-deep"});
}

TEST_CASE("content goes from XML to a plain element and back") {
  const std::string content = R"(a &amp; <!-- b --><p:c xmlns:p="urn:p" p:d="e"/> f)";
  const PlainElement element = *content_from_xml({"remark"}, content);
  CHECK(element.text == "a & ");
  CHECK(element.children.at(0)->name.uri == "urn:p");
  CHECK(content_to_xml(element) == content);
  CHECK_FALSE(content_from_xml({"remark"}, "<open>"));
}

TEST_CASE("the description of COLLADA has the counts, the order and the values of its members") {
  const SchemaDescription schema = describe_collada();
  const std::vector<MemberDescription>& members = described_as(schema.types, "source_type").members;
  const auto followers_of = [&](std::string_view name) {
    std::vector<std::string> names;
    for (const std::size_t later : described_as(members, name).followers)
      names.push_back(members[later].name);
    return names;
  };
  CHECK(followers_of("float_array") == std::vector<std::string>{"technique_common", "technique"});
  CHECK(followers_of("technique") == std::vector<std::string>{"technique"});
  CHECK(described_as(members, "float_array").least == 0);
  CHECK(described_as(members, "technique").most == SIZE_MAX);
  CHECK(described_as(members, "id").least == 1);
  CHECK(schema.types[described_as(members, "technique_common").type].name == "source_technique_common");

  const ValueDescription translation = described_as(schema.types, "translate_type").value.value();
  CHECK((translation.kind == ValueKind::real && translation.is_list));
  CHECK(translation.fault_in(" 1 2\n3").empty());
  CHECK_FALSE(translation.fault_in("1 2").empty());
  CHECK_FALSE(translation.fault_in("1 2 \xFF").empty());
}

TEST_CASE("the description of a profile outlives the profiles") {
  const auto profiles = [] {
    return *load_profiles({{"Paint", test::project_path("examples/programs/paint/paint.xsd")}});
  };
  const SchemaDescription schema = describe_profile(profiles(), "Paint");
  const TypeDescription& finish = schema.types[described_as(schema.elements, "finish").type];
  const ValueDescription coats = schema.types[described_as(finish.members, "coats").type].value.value();
  CHECK(coats.fault_in("1").empty());
  CHECK_FALSE(coats.fault_in("0").empty());
  CHECK_THROWS_AS(describe_profile(profiles(), "Varnish"), std::invalid_argument);
}
