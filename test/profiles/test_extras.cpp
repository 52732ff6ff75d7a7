// Typed extras, with the bindings of stage.xsd.
#include <daekit/document.hpp>
#include <locale>
#include <regex>
#include <stage.hpp>
#include <thread>
#include <xercesc/dom/DOM.hpp>

#include "test/document/samples.hpp"
#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"

namespace {

using namespace daekit;
using stage::extra_name;
using test::Codes;

/// A document whose node `n` has a technique with this content, which starts on line 4.
struct Staged {
  explicit Staged(const std::string& content, bool is_1_4 = false)
      : document(*read_document(Input::memory(text_with(content, is_1_4), "play.dae"))) {}

  static std::string text_with(const std::string& content, bool is_1_4) {
    const std::string text =
        test::replaced(test::with_nodes("<node id='n'><extra><technique profile='Stage'>\n" + content +
                                        "</technique></extra></node>"),
                       "<COLLADA ",
                       "<COLLADA xmlns:s='urn:test:stage' xmlns:o='urn:other' "
                       "xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance' ");
    return is_1_4 ? test::replaced(test::replaced(text, "2008/03", "2005/11"), "1.5.0", "1.4.1") : text;
  }

  template <class T>
  T get(const std::string& element) {
    return get_extra<T>(node, extra_name(element))->value();
  }

  /// The content after `set_extra`, in single quotes and without the usual declarations and prefix.
  template <class T>
  std::string after_setting(const std::string& element, const T& value) {
    set_extra(node, extra_name(element), value);
    CHECK(test::listing(to_xml(document).diagnostics()).empty());
    std::string content = test::replaced(node.extra().at(0).technique().at(0).content(), "\"", "'");
    for (const char* noise : {" xmlns:s='urn:test:stage'", " xmlns='urn:test:stage'",
                              " xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'"})
      content = test::replaced(content, noise, "");
    return test::replaced(test::replaced(content, "<s:", "<"), "</s:", "</").substr(1);
  }

  Document document;
  collada::node_type& node = *document.edit<collada::node_type>("n");
};

const std::string three_lines =
    "<s:script><s:say>hi</s:say><s:wait>1.0</s:wait><s:say>bye</s:say><s:wait>1.00</s:wait></s:script>";

}  // namespace

TEST_CASE("a value that breaks its type or a facet is an error at its place in the file") {
  const std::string age = GENERATE("lots", "0");
  const bool is_1_4 = GENERATE(false, true);
  const Staged staged("<s:actor><s:at>1 2 3</s:at>\n  <s:age>" + age + "</s:age></s:actor>", is_1_4);
  for (const auto& found : {get_extra<stage::actor>(staged.node, extra_name("actor")),
                            get_extra<stage::actor>(staged.document, extra_name("actor")),
                            get_extra<stage::actor>(staged.node, {"Stage", "actor", "urn:test:stage"})}) {
    CHECK_FALSE(found);
    REQUIRE(test::errors(found.diagnostics()) == Codes{"invalid-extra"});
    const Location& place = found.diagnostics().front().location;
    CHECK(std::tuple(place.file, place.line, place.column) == std::tuple("play.dae", 5, 3));
    CHECK_THAT(place.element, Catch::EndsWith("/node[@id='n']/extra/technique/actor/age"));
  }
}

TEST_CASE("an element or an attribute that the bindings do not know is an error") {
  const std::string content = GENERATE("<s:actor><s:at>1 2 3</s:at><s:age/><s:hat/></s:actor>",
                                       "<s:actor hat='1'><s:at>1 2 3</s:at><s:age/></s:actor>");
  const auto found = get_extra<stage::actor>(Staged(content).node, extra_name("actor"));
  CHECK_FALSE(found);
  CHECK(found.diagnostics().at(0).code == "invalid-extra");
  CHECK_THAT(found.diagnostics().front().message, Catch::Contains("hat"));
}

TEST_CASE("a fault of the element that holds an extra is an error of that extra") {
  const Staged staged("<s:shelf hat='1'><s:crate/></s:shelf>");
  CHECK(test::errors(get_extras<stage::prop_type>(staged.document, extra_name("crate")).diagnostics()) ==
        Codes{"invalid-extra"});
}

TEST_CASE("an undeclared extra, and one of another class, are errors") {
  const Staged staged("<s:hat/><s:crate/>");
  CHECK(test::errors(get_extra<stage::actor>(staged.node, extra_name("hat")).diagnostics()) ==
        Codes{"unknown-extra"});
  CHECK(test::errors(get_extra<stage::shelf>(staged.node, extra_name("crate")).diagnostics()) ==
        Codes{"cannot-bind"});
}

TEST_CASE("an edit leaves the spelling, the comments and the defaults of the rest") {
  const bool is_1_4 = GENERATE(false, true);
  Staged staged("<s:actor>\n <s:at>1.0  2 3</s:at>\n <!--young--><s:age/>\n <s:part lines='+3'/>\n</s:actor>",
                is_1_4);
  auto actor = staged.get<stage::actor>("actor");
  CHECK(actor.age() == 30);
  CHECK(actor.pace() == 0.1F);
  actor.id("lead");
  actor.part().push_back(stage::actor::part_type());
  CHECK(
      staged.after_setting("actor", actor) ==
      "<actor id='lead'>\n <at>1.0  2 3</at>\n <!--young--><age/>\n <part lines='+3'/>\n <part/>\n</actor>");
  actor.age(31);
  actor.pace(0.2F);
  actor.part().erase(actor.part().begin());
  CHECK(staged.after_setting("actor", actor) ==
        "<actor id='lead' pace='0.2'>\n <at>1.0  2 3</at>\n <!--young--><age>31</age>\n <part/>\n</actor>");
}

TEST_CASE("an extra that declares no namespace stays so when it is edited") {
  Staged staged("<actor><at>1 2 3</at><age>4</age></actor>");
  auto actor = staged.get<stage::actor>("actor");
  actor.part().push_back(stage::actor::part_type());
  set_extra(staged.node, extra_name("actor"), actor);
  CHECK(staged.node.extra().at(0).technique().at(0).content() ==
        "\n<actor><at>1 2 3</at><age>4</age><part/></actor>");
  CHECK(to_xml(staged.document));
}

TEST_CASE("writing checks what was set, and only that") {
  const bool is_1_4 = GENERATE(false, true);
  Staged staged("<s:actor id='a'><s:at>1 2 3</s:at><s:age>4</s:age></s:actor><s:act>bad</s:act>", is_1_4);
  auto actor = staged.get<stage::actor>("actor");
  const auto errors_with = [&](const stage::actor& value) {
    set_extra(staged.node, extra_name("actor"), value);
    return test::errors(to_xml(staged.document).diagnostics());
  };
  actor.age(-1);
  CHECK(errors_with(actor) == Codes{"invalid-extra"});
  CHECK_THAT(to_xml(staged.document).diagnostics().at(0).location.element, Catch::EndsWith("/age"));
  CHECK(to_xml(staged.document, {.validate = false}));
  actor.age(5);
  CHECK(errors_with(actor).empty());
  actor.stands_in_for("nobody");
  CHECK(errors_with(actor) == Codes{"invalid-extra"});
  actor.stands_in_for("n");
  CHECK(errors_with(actor).empty());
  add_extra(staged.document.edit(), extra_name("actor"), actor);
  CHECK(errors_with(actor) == Codes{"invalid-extra"});  // Its id is there twice.
}

TEST_CASE("what was set is still checked in a clone") {
  Staged staged("");
  set_extra(staged.node, extra_name("actor"), stage::actor(NumberList<double>{1, 2, 3}, -1));
  const auto clone = clone_element(staged.document, staged.node);
  staged.node.extra().clear();
  staged.node.node().push_back(clone);
  CHECK(test::errors(to_xml(staged.document).diagnostics()) == Codes{"invalid-extra"});
}

TEST_CASE("a repeated choice keeps its order through edits") {
  Staged staged(three_lines);
  auto script = staged.get<stage::script>("script");
  std::string kinds;
  for (const xs::content_order& child : children_in_order(script))
    kinds += child.id == stage::script::say_id ? 's' : 'w';
  CHECK(kinds == "swsw");
  CHECK(script.wait()[0] == 1.0);

  script.wait().erase(script.wait().begin());
  script.say().push_back("end");
  CHECK(staged.after_setting("script", script) ==
        "<script><say>hi</say><say>bye</say><wait>1.00</wait><say>end</say></script>");
}

TEST_CASE("a value that is built in code loses no child") {
  Staged staged("");
  stage::script script;
  append(script, script.wait(), 2.5);
  append(script, script.say(), "a");
  script.wait().push_back(0.1 + 0.2);
  CHECK(staged.after_setting("script", script) ==
        "<script><wait>2.5</wait><say>a</say><wait>0.30000000000000004</wait></script>");
  remove_extra(staged.node, extra_name("script"));

  stage::cues cues("go");
  cues.last(true);
  for (const int at : {1, 2}) {
    cues.at().push_back(at);
    cues.cue().push_back(at == 1 ? "up" : "down");
  }
  CHECK(Staged("").after_setting("cues", cues) ==
        "<cues><first>go</first><at>1</at><cue>up</cue><at>2</at><cue>down</cue><last>true</last></cues>");
}

TEST_CASE("substitutes and derived types keep their classes and their names") {
  const std::string content =
      "<s:shelf><s:globe><s:radius>2</s:radius></s:globe><s:crate/>"
      "<s:spare xsi:type='s:round_type'><s:radius>3</s:radius></s:spare></s:shelf>";
  Staged staged(content);
  auto shelf = staged.get<stage::shelf>("shelf");
  CHECK(element_name(shelf.prop().at(0)) == "globe");
  CHECK(dynamic_cast<const stage::round_type&>(*shelf.spare()).radius() == 3);
  dynamic_cast<stage::round_type&>(shelf.prop().at(0)).radius(4);
  shelf.prop().push_back(stage::round_type(5));
  shelf.prop().push_back(stage::prop_type());
  shelf.spare(stage::prop_type());
  CHECK(staged.after_setting("shelf", shelf) ==
        "<shelf><globe><radius>4</radius></globe><crate/><ball solid='true'><radius>5</radius></ball>"
        "<crate solid='true'/><spare solid='true'/></shelf>");

  shelf.prop().resize(1, stage::prop_type());
  set_element_name(shelf.prop().at(0), "ball");
  shelf.spare(stage::round_type(6));
  CHECK(staged.after_setting("shelf", shelf) ==
        "<shelf><ball><radius>4</radius></ball>"
        "<spare solid='true' xsi:type='s:round_type'><radius>6</radius></spare></shelf>");

  collada::node_type bare;
  set_element_name(shelf.prop().at(0), "sofa");
  CHECK_THROWS_AS(set_extra(bare, extra_name("shelf"), shelf), std::invalid_argument);
  CHECK(bare.extra().empty());
}

TEST_CASE("an extra with an xsi:type can be read as either class, and loses nothing") {
  Staged staged("<s:crate xsi:type='s:round_type'><s:radius>2.0</s:radius></s:crate>");
  CHECK(staged.get<stage::round_type>("crate").radius() == 2);
  auto prop = staged.get<stage::prop_type>("crate");
  prop.solid(false);
  CHECK(staged.after_setting("crate", prop) ==
        "<crate xsi:type='s:round_type' solid='false'><radius>2.0</radius></crate>");
  CHECK(staged.after_setting("crate", stage::round_type(7)) ==
        "<crate solid='true' xsi:type='s:round_type'><radius>7</radius></crate>");
}

TEST_CASE("mixed content keeps its text through edits") {
  Staged staged("<s:prose>To <s:em>be</s:em> <s:em>or</s:em> not</s:prose>");
  auto prose = staged.get<stage::prose_type>("prose");
  prose.text_content().at(0) = "Is it to ";
  prose.em().push_back("?");
  prose.text_content().push_back("!");
  prose.lang("en");
  CHECK(staged.after_setting("prose", prose) ==
        "<prose xml:lang='en'>Is it to <em>be</em> <em>or</em> not<em>?</em>!</prose>");
}

TEST_CASE("a type with one required wildcard is read, edited and built") {
  Staged staged("<s:parcel o:mark='1'><o:box ref='s:x'>a<!--c--><o:in/></o:box></s:parcel>");
  auto parcel = staged.get<stage::parcel>("parcel");
  CHECK(parcel.any_attribute().size() == 1);
  parcel.any().setAttribute(u"open", u"yes");
  CHECK(
      staged.after_setting("parcel", parcel) ==
      "<parcel xmlns:o='urn:other' o:mark='1'><o:box ref='s:x' open='yes'>a<!--c--><o:in/></o:box></parcel>");

  Staged other("");
  set_extra(other.node, extra_name("parcel"), stage::parcel(parcel.any()));
  CHECK(std::u16string(other.get<stage::parcel>("parcel").any().lookupNamespaceURI(u"s")) ==
        u"urn:test:stage");
}

TEST_CASE("the elements of a wildcard keep their places when one is erased, edited or inserted") {
  Staged staged("<s:notes><o:n>1</o:n><s:say>a</s:say><o:n>2</o:n><s:say>b</s:say><o:m>3</o:m></s:notes>");
  const auto read = staged.get<stage::notes>("notes");
  const auto text_of = [&](const stage::notes& notes) {
    return std::regex_replace(staged.after_setting("notes", notes), std::regex("<[^>]*>"), "");
  };
  auto erased = read;
  erased.any().erase(erased.any().begin());
  CHECK(text_of(erased) == "a2b3");
  erased.any().back().setTextContent(u"4");
  CHECK(text_of(erased) == "a2b4");

  auto inserted = read;
  inserted.any().insert(inserted.any().begin(), read.any().front());
  inserted.any().front().setTextContent(u"0");
  CHECK(text_of(inserted) == "01a2b3");
}

TEST_CASE("nil can be asked, set and undone") {
  Staged staged(
      "<s:record><s:ring xsi:nil='true'/><s:score xsi:nil='true'/></s:record><s:act xsi:nil='true'/>");
  CHECK(test::errors(get_extra<int>(staged.node, extra_name("act")).diagnostics()) == Codes{"cannot-bind"});
  CHECK(is_nil(staged.get<Boxed<int>>("act")));
  remove_extra(staged.node, extra_name("act"));

  auto record = staged.get<stage::record>("record");
  CHECK((is_nil(*record.ring()) && is_nil(*record.score())));
  CHECK_THROWS_AS(record.ring()->radius(), std::logic_error);
  record.ring()->radius(2);
  *record.score() = 0;
  CHECK(staged.after_setting("record", record) ==
        "<record><ring><radius>2</radius></ring><score>0</score></record>");
  set_nil(*record.ring());
  record.score().reset();
  CHECK(staged.after_setting("record", record) == "<record><ring xsi:nil='true'/></record>");
}

TEST_CASE("values that a class cannot hold exactly stay as they are beside an edit") {
  const std::string rest =
      "<s:seats>+009223372036854775807</s:seats><s:price>0.1234567890123456789012345</s:price>"
      "<s:remark a='1'>see <s:b>this</s:b></s:remark><s:größe unit='cm'> 7 </s:größe>";
  Staged staged("<s:record>" + rest + "<s:score>1</s:score></s:record>");
  auto record = staged.get<stage::record>("record");
  CHECK_THAT(record.remark()->content(), Catch::StartsWith("see <s:b"));
  record.score(2);
  CHECK(staged.after_setting("record", record) ==
        "<record>" + test::replaced(test::replaced(rest, "<s:", "<"), "</s:", "</") +
            "<score>2</score></record>");
  record.remark()->content("plain");
  CHECK_THAT(staged.after_setting("record", record), Catch::Contains("<remark a='1'>plain</remark>"));
}

TEST_CASE("an integer past 64 bits is refused, and never read as another") {
  for (const std::string seats : {"9223372036854775808", "-123456789012345678901234567890"}) {
    Staged staged("<s:record><s:seats>" + seats + "</s:seats></s:record>");
    const auto record = daekit::get_extra<stage::record>(staged.node, stage::extra_name("record"));
    CHECK_FALSE(record);
    CHECK_THAT(test::listing(record.diagnostics()), Catch::Contains(seats + "' does not fit its type"));
  }
}

TEST_CASE("names, decimals and times from code are written exactly, in any locale") {
  struct Continental : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    std::string do_grouping() const override { return "\3"; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Continental));
  stage::record record;
  record.kind(xs::qname("urn:third", "x"));
  record.price(1e-20);
  record.day(xs::date(2024, 2, 29));
  record.start(xs::time(9, 5, 1.0000001));
  record.length(xs::duration(false, 0, 0, 1000, 0, 0, 0.5));
  Staged staged("");
  const std::string content = staged.after_setting("record", record);
  const auto again = staged.get<stage::record>("record");
  std::locale::global(before);
  CHECK(content ==
        "<record><kind "
        "xmlns:ns1='urn:third'>ns1:x</kind><price>0.00000000000000000001</price><day>2024-02-29</day>"
        "<start>09:05:01.0000001</start><length>P1000DT0.5S</length></record>");
  CHECK(again.day()->year() == 2024);
  CHECK(again.start()->seconds() == 1.0000001);
  CHECK(again.length()->seconds() == 0.5);
}

TEST_CASE("a simple extra is a plain value") {
  Staged staged("<s:act> +3 </s:act><s:title>One</s:title>");
  CHECK(staged.get<int>("act") == 3);
  CHECK(staged.get<std::string>("title") == "One");
  CHECK(staged.after_setting("act", 3) == "<act> +3 </act><title>One</title>");
  set_extra(staged.node, extra_name("title"), std::string("Two"));
  set_extra(staged.node, extra_name("fee"), 1e6);
  CHECK(staged.after_setting("act", 4) == "<act>4</act><title>Two</title><fee>1000000</fee>");
}

TEST_CASE("a type that extends one of COLLADA keeps the order of its children") {
  Staged staged("<s:rig load='2'><scale>1 1 1</scale><rotate>0 0 1 90</rotate></s:rig>",
                GENERATE(false, true));
  auto rig = staged.get<stage::rig>("rig");
  rig.translate().push_back(collada::translate_type(NumberList<double>{1, 2, 3}));
  const std::string content = staged.after_setting("rig", rig);
  CHECK(content ==
        "<rig load='2'><scale>1 1 1</scale><rotate>0 0 1 90</rotate><translate>1 2 3</translate></rig>");
}

TEST_CASE("a local element is found by its id, and judged with the extra around it") {
  const Staged staged(
      "<s:actor><s:at>1 2 3</s:at><s:age/><s:part id='good' lines='4'/><s:part id='bad' "
      "lines='x'/></s:actor>");
  CHECK(*find_extra<stage::actor::part_type>(staged.document, extra_name("part"), "good")->value().lines() ==
        4);
  CHECK(test::errors(
            find_extra<stage::actor::part_type>(staged.document, extra_name("part"), "bad").diagnostics()) ==
        Codes{"invalid-extra"});
}

TEST_CASE("removing an extra takes the holders that it leaves empty, and nothing else") {
  Staged staged("<s:act>1</s:act>\n<keep/>\n<s:act>bad</s:act>\n");
  staged.node.extra().at(0).technique().push_back(Technique("Other", "<act/>"));
  staged.node.extra().push_back(collada::extra_type());
  staged.node.extra().back().technique().push_back(Technique("Stage", " <act>2</act> "));
  CHECK(remove_extra(staged.node, extra_name("act")) == 3);
  REQUIRE(staged.node.extra().size() == 1);
  CHECK(staged.node.extra().at(0).technique().at(0).content() == "\n<keep/>\n");
  CHECK(staged.node.extra().at(0).technique().at(1).content() == "<act/>");
  CHECK(remove_extra(staged.node, extra_name("act")) == 0);

  staged.node.extra().at(0).technique().push_back(Technique("Stage", "<open>"));
  CHECK_THROWS_AS(remove_extra(staged.node, extra_name("keep")), std::invalid_argument);
  CHECK(staged.node.extra().at(0).technique().at(0).content() == "\n<keep/>\n");
}

TEST_CASE("a technique keeps the prefixes that only its values use") {
  const Staged staged("<free ref='o:x'/>");
  CHECK_THAT(*to_xml(staged.document), Catch::Contains(R"(<free xmlns:o="urn:other" ref="o:x"/>)"));
}

TEST_CASE("threads may read the extras of one document") {
  const Staged staged(three_lines);
  std::array<std::size_t, 4> counts{};
  {
    std::vector<std::jthread> threads;
    threads.reserve(counts.size());
    for (std::size_t& count : counts) {
      threads.emplace_back([&] {
        for (int round = 0; round < 20; ++round)
          count += get_extra<stage::script>(staged.node, extra_name("script"))->value().say().size();
      });
    }
  }
  CHECK(counts == std::array<std::size_t, 4>{40, 40, 40, 40});
}
