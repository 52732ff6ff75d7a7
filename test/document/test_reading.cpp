#include <daekit/document/validate.hpp>
#include <daekit/linkage/summary.hpp>
#include <daekit/pipeline/load.hpp>

#include "test/document/samples.hpp"
#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"
#include "test/support/files.hpp"
#include "xml/manifest.hpp"
#include "xml/parser/xerces.hpp"
#include "xml/source.hpp"

using namespace daekit;
using test::Codes;
using test::replaced;

namespace {

Verdict judge_text(const std::string& text, const ValidateOptions& options = {}) {
  return validate(Input::memory(text), options);
}

std::string as_utf16(const std::string& text, bool big_endian) {
  std::string bytes;
  for (const XMLCh unit : widen(text)) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

std::string declaring(const std::string& encoding) {
  return "<?xml version='1.0' encoding='" + encoding + "'?>";
}

std::string instancing(const std::string& url) {
  return test::with_nodes("<node><instance_geometry url='" + url + "'/></node>");
}

}  // namespace

TEST_CASE("every ordinary encoding gives the same names") {
  const std::string text = test::with_nodes("<node name='Köln'/>");
  for (const std::string& bytes :
       {text, "\xEF\xBB\xBF" + text, text + std::string(5, '\0'), replaced(text, "\n", "\r\n"),
        as_utf16("\uFEFF" + text, false), as_utf16("\uFEFF" + declaring("UTF-16") + text + '\0', true),
        as_utf16(declaring("UTF-16") + text, false), declaring("ISO-8859-1") + replaced(text, "ö", "\xF6"),
        declaring("windows-1250") + replaced(text, "ö", "\xF6"),
        "<!DOCTYPE COLLADA SYSTEM 'none.dtd' [<!-- ] > -->]>" + text}) {
    const auto linkage = load_file(Input::memory(bytes), {.strict = true});
    INFO(test::listing(linkage.diagnostics()));
    REQUIRE(linkage);
    CHECK(linkage->find_link("Köln"));
  }
}

TEST_CASE("a long text in an encoding of several bytes is read whole, wherever its blocks end") {
  struct Sample {
    std::string encoding;
    std::string bytes;
    std::string meaning;
  };
  for (const Sample& sample :
       {Sample{"Shift_JIS", "\x93\xFA", "\u65E5"}, Sample{"GBK", "\xC8\xD5", "\u65E5"},
        Sample{"EUC-KR", "\xC7\xD1", "\uD55C"}, Sample{"GB18030", "\x94\x39\xFC\x36", "\U0001F600"},
        Sample{"ISO-2022-JP", "\x1B$BF|\x1B(B", "\u65E5"}, Sample{"UTF-7", "+ZeU-", "\u65E5"},
        Sample{"UTF-16", "\U0001F600", "\U0001F600"}}) {
    INFO(sample.encoding);
    std::string written;
    std::string meant;
    for (int repeat = 0; repeat < 30'000; ++repeat) {
      written += sample.bytes + 'a';
      meant += sample.meaning + 'a';
    }
    std::string bytes =
        declaring(sample.encoding) + test::with_nodes("<node id='n' name='" + written + "'/>");
    if (sample.encoding == "UTF-16") bytes = as_utf16(bytes, false);
    Reporter reporter;
    const auto source = open_source(Input::memory(bytes), Context(), reporter);
    REQUIRE(source);
    CHECK_FALSE(source->encoding_fault());
    CHECK(source->text().find("'" + meant + "'") != std::string_view::npos);
  }
}

TEST_CASE("a wrong encoding is an error to validate and a warning to load") {
  const std::string text = test::with_nodes("<node name='Köln'/>");
  for (const std::string& bytes :
       {declaring("UTF-16") + text, as_utf16("\uFEFF" + declaring("UTF-8") + text, false),
        declaring("no-such") + text, declaring("US-ASCII") + text, replaced(text, "ö", "\xF6")}) {
    INFO(bytes);
    CHECK(test::errors(judge_text(bytes).diagnostics) == Codes{"wrong-encoding"});
    const auto linkage = load_file(Input::memory(bytes));
    CHECK(test::warnings(linkage.diagnostics()) == Codes{"wrong-encoding"});
    CHECK(linkage->find_link("Köln"));
  }
}

TEST_CASE("UTF-32 is read, and UTF-16 that nothing announces is named as the cause") {
  const std::string text = test::with_nodes("<node name='Köln'/>");
  std::string utf32;
  for (const XMLCh unit : widen("\uFEFF" + declaring("UTF-32") + text))
    utf32 += {static_cast<char>(unit), static_cast<char>(unit >> 8), '\0', '\0'};
  CHECK(load_file(Input::memory(utf32), {.strict = true})->find_link("Köln"));
  for (const bool big_endian : {false, true})
    CHECK(test::errors(load_file(Input::memory(as_utf16(text, big_endian))).diagnostics()) ==
          Codes{"wrong-encoding"});
}

TEST_CASE("an encoding name that is not ASCII does not reach ICU") {
  for (std::size_t length = 10; length < 100; length += 5) {
    const Verdict verdict = judge_text(declaring(std::string(length, '\xE9')) + test::collada(""));
    CHECK(test::errors(verdict.diagnostics) == Codes{"wrong-encoding"});
  }
}

TEST_CASE("a finding has the line and column of its start tag, a path and an excerpt") {
  const Verdict verdict = judge_text(test::with_nodes("<node/>\r\n  <node name='é'><oops\n/></node>",
                                                      test::geometry("0 0 0\n1 0 0\r0 1 0")));
  REQUIRE(verdict.diagnostics.size() == 1);
  const Diagnostic& found = verdict.diagnostics[0];
  CHECK(found.location ==
        Location{"<memory>", 6, 18, "/COLLADA/library_visual_scenes/visual_scene[@id='s']/node[2]/oops"});
  CHECK(found.excerpt == "<node name='é'><oops");
  CHECK(found.excerpt_column == 16);
}

TEST_CASE("each way of not being COLLADA has its code") {
  const std::string text = test::with_nodes("<node><node/></node>", test::geometry());
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "not-well-formed"},
      {"solid cube", "not-well-formed"},
      {replaced(text, "</mesh>", ""), "not-well-formed"},
      {text.substr(0, text.find("1 0 0")), "truncated"},
      {text.substr(0, text.find("<p>")), "truncated"},
      {text.substr(0, text.find("POSITION")), "truncated"},
      {"<html/>", "not-collada"},
      {"<!DOCTYPE a [<!ENTITY b 'c'>]>" + text, "entity-declaration"},
      {"PK\x03\x04 and no more", "bad-archive"}};
  for (const auto& [bytes, code] : cases) {
    INFO(bytes);
    CHECK(test::errors(judge_text(bytes).diagnostics) == Codes{code});
    CHECK(test::errors(load_file(Input::memory(bytes), {.keep_going = true}).diagnostics()) == Codes{code});
    CHECK_FALSE(judge_text(bytes, {.ignore = {code}}).valid());
  }
}

TEST_CASE("a fault that stops Xerces is still only a schema fault") {
  for (const std::string attributes :
       {"name='n' xmlns:o='urn:o' o:name='m'",
        "xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance' xsi:type='a:b'"}) {
    const std::string text = test::with_nodes("<node " + attributes + "/>");
    const Verdict verdict = judge_text(text);
    CHECK((verdict.well_formed && !verdict.schema_valid && !verdict.valid()));
    CHECK(load_file(Input::memory(text)));
  }
}

TEST_CASE("too many different names of any kind are refused") {
  for (const std::string pattern : {"<e#/>", "<e a#=''/>", "<p#:e xmlns:p#='u'/>", "<e xmlns='urn:#'/>"}) {
    INFO(pattern);
    const auto errors_with = [&](int count) {
      std::string content;
      for (int number = 0; number < count; ++number) {
        for (const char c : pattern) content += c == '#' ? std::to_string(number) : std::string(1, c);
      }
      const std::string extra = "<extra><technique profile='p'>" + content + "</technique></extra>";
      return test::errors(judge_text(test::with_nodes("<node>" + extra + "</node>")).diagnostics);
    };
    CHECK(errors_with(2000).empty());
    CHECK(errors_with(10'000) == Codes{"too-many-names"});
  }
}

TEST_CASE("limits hold at their edge, for memory, streams, files and archives") {
  const std::string text = test::with_nodes("<node><node/></node>") + std::string(100'000, ' ');
  CHECK(judge_text(text, {.read = {.max_depth = 5}}).valid());
  CHECK(test::errors(judge_text(text, {.read = {.max_depth = 4}}).diagnostics) == Codes{"too-deep"});

  const test::ScratchFolder folder;
  const std::string packed = pack_archive(std::vector<ArchiveMember>{{"a.dae", text}});
  for (const std::uint64_t limit : {text.size(), text.size() - 1}) {
    std::istringstream stream(text);
    for (const Input& input :
         {Input::memory(text), Input(stream), Input(folder.write("a.dae", text)), Input::memory(packed)}) {
      const Verdict verdict = validate(input, {.read = {.max_bytes = limit}});
      CHECK(test::errors(verdict.diagnostics) == (limit == text.size() ? Codes{} : Codes{"too-large"}));
    }
  }
  CHECK(test::errors(validate(folder / "none.dae").diagnostics) == Codes{"cannot-read"});
  CHECK(test::errors(validate(folder.path()).diagnostics) == Codes{"cannot-read"});
}

TEST_CASE("the deepest nesting that an option allows loads") {
  std::string nodes;
  for (int level = 0; level < 3990; ++level) nodes.insert(0, "<node>").append("</node>");
  CHECK(load_file(Input::memory(test::with_nodes(nodes)), {}, {.max_depth = 1'000'000})->links().size() ==
        3991);
}

TEST_CASE("an archive's root is the manifest's, or else a guess") {
  const std::string root = instancing("../parts/a%20b.dae#g");
  const std::string part = test::collada(test::geometry());
  const std::string packed =
      pack_archive(std::vector<ArchiveMember>{{"top/z.dae", root}, {"parts/a b.dae", part}});
  const auto linkage = load_file(Input::memory(packed));
  CHECK(test::listing(linkage.diagnostics()).empty());
  CHECK(linkage->widgets(linkage->find_link("link")).size() == 1);

  const std::string without_manifest = replaced(packed, "manifest.xml", "manifest.old");
  CHECK(test::warnings(judge_text(without_manifest).diagnostics) == Codes{"archive-manifest"});
  std::string damaged = packed;
  damaged[damaged.find("top/z.dae") + 60] ^= 1;
  CHECK(test::errors(judge_text(damaged).diagnostics) == Codes{"bad-archive"});
}

TEST_CASE("other documents are read only on request, and only inside the folder") {
  const test::ScratchFolder folder;
  const std::string part = test::collada(test::geometry());
  folder.write("model/parts/part.dae", part);
  std::filesystem::create_symlink(folder.write("secret.dae", part), folder / "model/link.dae");
  const auto loads = [&](const std::string& url, bool external_files) {
    return static_cast<bool>(
        load_file(folder.write("model/main.dae", instancing(url)), {}, {.external_files = external_files}));
  };
  CHECK(loads("parts/part.dae#g", true));
  CHECK(loads("file://" + (folder / "model/parts/part.dae").string() + "#g", true));
  CHECK_FALSE(loads("parts/part.dae#g", false));
  for (const std::string& url :
       {std::string("../secret.dae"), std::string("%2E%2E/secret.dae"), std::string("link.dae"),
        (folder / "secret.dae").string(), std::string("parts/none.dae")}) {
    INFO(url);
    CHECK_FALSE(loads(url + "#g", true));
  }
}

TEST_CASE("a repair in another document is named, and refused when strict") {
  const test::ScratchFolder folder;
  const auto part = folder.write("part.dae", test::collada(test::geometry() + "<library_lights/>"));
  const auto main = folder.write("main.dae", instancing("part.dae#g"));
  const auto linkage = load_file(main, {}, {.external_files = true});
  REQUIRE(linkage);
  REQUIRE(test::warnings(linkage.diagnostics()) == Codes{"empty-library"});
  CHECK(linkage.diagnostics()[0].location.file == part.string());
  CHECK_FALSE(load_file(main, {.strict = true, .external_files = true}));
}

TEST_CASE("the rules see the lists of a long file while it is bound, and the bindings get them") {
  const std::string floats = "0 0 0" + std::string(1'100'000, ' ') + "1 0 0 0 1 0";
  const std::string unused =
      replaced(replaced(test::geometry("0 0 0 1 0 0 0 1 NaN"), "id=\"", "id=\"x"), "\"#", "\"#x");
  const std::string text =
      test::with_nodes("<node><instance_geometry url='#g'/></node>", test::geometry(floats) + unused);
  for (const unsigned threads : {1U, 2U}) {
    const auto linkage = load_file(Input::memory(text), {}, {.threads = threads});
    REQUIRE(linkage);
    CHECK(test::warnings(linkage.diagnostics()) == Codes{"not-finite"});
    CHECK(summarise(*linkage, world_poses(*linkage)).area == Approx(0.5));
  }
}

TEST_CASE("a gate can ignore codes, pass what loads, and fail on warnings") {
  const std::string text = test::with_nodes("<node/>", "<library_lights/>");
  CHECK(test::errors(judge_text(text).diagnostics) == Codes{"empty-library"});
  const Verdict ignoring = judge_text(text, {.ignore = {"empty-library"}});
  CHECK((ignoring.valid() && !ignoring.schema_valid));
  CHECK(judge_text(text, {.loadable = true}).valid());
  CHECK_FALSE(judge_text(text, {.loadable = true, .werror = true}).valid());
  CHECK_FALSE(judge_text(instancing("#none"), {.loadable = true}).valid());
  CHECK(judge_text(instancing("#none"), {.schema_only = true}).valid());
}

TEST_CASE("past a thousand findings of one code, the rest are counted") {
  std::string nodes;
  for (int node = 0; node < 1005; ++node) nodes += "<node oops='1'/>";
  const Verdict verdict = judge_text(test::with_nodes(nodes));
  REQUIRE(verdict.diagnostics.size() == 1001);
  CHECK(verdict.diagnostics.back().message == "5 more findings of 'unknown-attribute' are not listed");
  CHECK(judge_text(test::with_nodes(nodes), {.ignore = {"unknown-attribute"}}).diagnostics.empty());
}

TEST_CASE("a profile's schema judges its techniques, and only those") {
  const test::ScratchFolder folder;
  const auto xsd = folder.write("tag.xsd", R"(<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"
      xmlns:c="http://www.collada.org/2008/03/COLLADASchema">
    <xs:import namespace="http://www.collada.org/2008/03/COLLADASchema" schemaLocation="not-here.xsd"/>
    <xs:element name="at" type="c:float3_type"/><xs:element name="of" type="xs:IDREF"/></xs:schema>)");
  const ValidateOptions options{.profiles = *load_profiles({{"tag", xsd}})};
  const auto faults = [&](const std::string& profile, const std::string& content) {
    const std::string node =
        "<node><extra><technique profile='" + profile + "'>\n" + content + "</technique></extra></node>";
    const Verdict verdict = judge_text(test::with_nodes(node), options);
    for (const Diagnostic& found : verdict.diagnostics) CHECK(found.location.line == 4);
    return test::errors(verdict.diagnostics);
  };
  CHECK(faults("tag", "<at>1 2 3</at><of>s</of>").empty());
  CHECK(faults("tag", "<at>1 2</at>") == Codes{"invalid-extra"});
  CHECK(faults("tag", "<of>none</of>") == Codes{"invalid-extra"});
  CHECK(faults("tag", "<att/>") == Codes{"unknown-extra"});
  CHECK(faults("other", "<at xmlns=''>1 2</at>").empty());

  CHECK(test::errors(load_profiles({{"tag", folder.write("bad.xsd", "<xs:schema")}}).diagnostics()).at(0) ==
        "bad-profile-schema");
  CHECK(test::errors(load_profiles({{"tag", folder / "none.xsd"}}).diagnostics()) == Codes{"cannot-read"});
}
