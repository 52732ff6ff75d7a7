#include <algorithm>
#include <random>

#include "test/repair/documents.hpp"
#include "xml/rewrite.hpp"

namespace {

std::optional<std::string> mended(const std::string& text, daekit::Diagnostics* found = nullptr) {
  daekit::Reporter reporter;
  std::optional<std::string> result = daekit::mend_markup(text, "a.dae", reporter);
  daekit::Diagnostics reported = reporter.take();
  CHECK(reported.empty() == !result);
  if (found) *found = std::move(reported);
  return result;
}

std::string in_root(const std::string& body) { return "<COLLADA>" + body + "</COLLADA>"; }

}  // namespace

TEST_CASE("markup whose intent is clear is mended") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"(<node name="<a>"/>)", R"(<node name="&lt;a>"/>)"},
      {R"(<node name="pipe 3" long" id="a"/>)", R"(<node name="pipe 3&quot; long" id="a"/>)"},
      {R"(<node name="3""/>)", R"(<node name="3&quot;"/>)"},
      {R"(<node name="a "b" c"/>)", R"(<node name="a &quot;b&quot; c"/>)"},
      {"<node name='it's'/>", "<node name='it&apos;s'/>"},
      {"<node name='R&D &amp; &#65; &#x41; &what;'/>",
       "<node name='R&amp;D &amp; &#65; &#x41; &amp;what;'/>"},
      {"<node id='a' id='b&'/>", "<node id='a' />"},
      {"<node id='a'name='b'/>", "<node id='a' name='b'/>"},
      {"<p count=3 a=b/>", R"(<p count="3" a="b"/>)"},
      {"<author>A <a@b.c> <b>x</b></author>", "<author>A &lt;a@b.c> &lt;b>x&lt;/b></author>"},
      {"<a>1 < 2 ]]></a>", "<a>1 &lt; 2 ]]&gt;</a>"},
      {"<a>&copy;&nbsp;&yuml;&euro;</a>", "<a>©\u00A0ÿ€</a>"},
      {"<a>caf\xE9 \x80 é</a>", "<a>café € é</a>"},
      {"<a>x\x01y&#0;z\xEF\xBF\xBF</a>", "<a>x y z </a>"},
      {"<!-- a -- b --->", "<!-- a - - b - -->"},
      {"<a xmlns:b=''/>", "<a />"},
      {std::string("<a b='c\0\0'/>", 12), "<a b='c  '/>"},
      {"<node></Node>", "<node></node>"},
      {"<technique profile='x'><3ds>1</3ds><a>b <c d</a></technique>",
       "<technique profile='x'><_3ds>1</_3ds><a>b &lt;c d</a></technique>"},
      {"<?xml version='1.0'?>", ""},
  };
  for (const auto& [broken, sound] : cases) {
    INFO(broken);
    CHECK(mended(in_root(broken)) == in_root(sound));
    CHECK_FALSE(mended(in_root(sound)));
  }
}

TEST_CASE("what lies outside the root is removed, and lines keep their numbers") {
  CHECK(mended("\n<?xml version='1.0'?>\n<COLLADA/>") == "\n\n<COLLADA/>");
  CHECK(mended("log\nlog\n<!--c--><COLLADA/>") == "\n\n<!--c--><COLLADA/>");
  CHECK(mended("<?xml encoding='utf-8'?><COLLADA/>") == "<COLLADA/>");
  CHECK(mended("<COLLADA/><!--c-->ene></COLLADA>") == "<COLLADA/><!--c-->");
  CHECK_FALSE(
      mended("<?xml version = '1.0' encoding='utf-8' standalone='yes'?><!DOCTYPE COLLADA><COLLADA/>"));
}

TEST_CASE("an undeclared prefix is declared once, on the root") {
  CHECK(mended(in_root("<a xmlns:x='u'><x:b/></a><x:b/><x:c/>")) ==
        R"(<COLLADA xmlns:x="urn:undeclared:x"><a xmlns:x='u'><x:b/></a><x:b/><x:c/></COLLADA>)");
}

TEST_CASE("a mend is reported at its line and column") {
  daekit::Diagnostics found;
  REQUIRE(mended("<COLLADA>\r\n<a>é\xE9&</a></COLLADA>", &found));
  REQUIRE(test::warnings(found) == test::Codes{"wrong-encoding", "not-well-formed"});
  CHECK(found[0].location == daekit::Location{"a.dae", 2, 5});
  CHECK(found[1].location == daekit::Location{"a.dae", 2, 6});
}

TEST_CASE("markup whose structure is in doubt is left alone") {
  for (const std::string& text :
       {in_root("&<a><b></a>"), in_root("<p>1 " + std::string(8, '\0') + "2</p>"),
        in_root("&<a id=\"x><b id=\"y\"/></a>"), in_root("&<a id=\"x\" odd/><b id=\"y\"/>"),
        in_root("&<a><title>x</a><a><title>y</title></a>"), in_root("&") + in_root(""),
        std::string("<html>COLLADA &</html>"), "<!DOCTYPE COLLADA [<!ENTITY e 'x'>]>" + in_root("&e;")}) {
    INFO(text);
    CHECK_FALSE(mended(text));
  }
}

TEST_CASE("a truncated document is never completed") {
  const std::string text = in_root("<a b='<\xE9' c=d><!-- -- --><![CDATA[x]]>&</a>");
  for (std::size_t size = 0; size < text.size(); ++size) CHECK_FALSE(mended(text.substr(0, size)));
}

TEST_CASE("any text in a value or a title is mended to a document with the same lines and elements") {
  const std::vector<std::string> pieces{"<",  "&",    "&amp;", "&#",   ";",   "a", " ",
                                        "\n", "\xE9", "\xC3",  "\x02", "]]>", "é", "'"};
  std::mt19937 random(7);
  for (int round = 0; round < 200; ++round) {
    std::string junk = "&";
    for (int piece = 0; piece < 8; ++piece) junk += pieces[random() % pieces.size()];
    const std::string text =
        in_root(("<node name=\"" + junk).append("\"/><title>").append(junk).append("</title><scene/>"));
    INFO(text);
    const std::optional<std::string> result = mended(text);
    REQUIRE(result);
    daekit::Reporter reporter;
    const daekit::Parsed parsed = daekit::parse_collada(*result, {}, reporter);
    REQUIRE(parsed.tree);
    CHECK(parsed.tree->root->last_child()->line == 1 + std::count(text.begin(), text.end(), '\n'));
  }
}

TEST_CASE("an element that leaves open content takes no text along, and adds none") {
  const auto with = [](const std::string& content) {
    return test::v15("<extra><technique profile='x'><p>\n " + content + "end</p></technique></extra>");
  };
  const std::string text = with("<a/><b/>");
  daekit::Reporter reporter;
  const daekit::Parsed parsed = daekit::parse_collada(text, {}, reporter);
  const daekit::xml::Original original(*parsed.tree, text, parsed.tags);
  parsed.tree->root->child("extra")->child("technique")->child("p")->child("a")->detach();
  CHECK(daekit::xml::rewrite(original, *parsed.tree) == with("<b/>"));
}
