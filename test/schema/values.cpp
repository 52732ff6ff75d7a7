#include "repair/conform/conform.hpp"
#include "schema/dates.hpp"
#include "schema/faults.hpp"
#include "schema/mending.hpp"
#include "support/numbers.hpp"
#include "test/support/catch.hpp"

using namespace daekit;
using Pairs = std::vector<std::pair<std::string, std::string>>;

TEST_CASE("dates are read as they are written around the world") {
  for (const auto& [written, meant] : Pairs{
           {"2019-03-04", "2019-03-04T00:00:00"},
           {"2019-3-4T5:06:07", "2019-03-04T05:06:07"},
           {"2019-03-04 05:06:07.25+0130", "2019-03-04T05:06:07+01:30"},
           {"2019-03-04T05-06-07", "2019-03-04T05:06:07"},
           {"20190304T050607Z", "2019-03-04T05:06:07Z"},
           {"04.03.2019 17:06", "2019-03-04T17:06:00"},
           {"3/4/2019 5:06:07 PM", "2019-03-04T17:06:07"},
           {"24/12/19 12:00 am", "2019-12-24T00:00:00"},
           {"Mon Mar 4 05:06:07 2019 GMT", "2019-03-04T05:06:07Z"},
           {"mar. juil. 9 05:06:07 2019", "2019-07-09T05:06:07"},
           {"Di. Okt. 8 05:06:07 2019", "2019-10-08T05:06:07"},
           {"2019年3月4日 下午 5:06:07", "2019-03-04T17:06:07"},
           {"周一 3月 4 05:06:07 2019", "2019-03-04T05:06:07"},
           {"2019-02-30", "nothing"},
           {"yesterday", "nothing"},
       }) {
    INFO(written);
    CHECK_FALSE(schema::is_date_time(written));
    CHECK(schema::read_date_time(written).value_or("nothing") == meant);
  }
}

TEST_CASE("numbers are read as other languages write them") {
  for (const auto& [written, meant] : Pairs{{"1,5", "1.5"},
                                            {"-1,5e2", "-150"},
                                            {"1.234,5", "1234.5"},
                                            {"1.5f", "1.5"},
                                            {"1.5D+2", "150"},
                                            {"−2", "-2"},
                                            {"+INF", "INF"},
                                            {"-Infinity", "-INF"},
                                            {"-nan(ind)", "NaN"},
                                            {"1.#QNAN0", "NaN"},
                                            {"-1,#INF", "-INF"},
                                            {"1.2.3", "nothing"},
                                            {"--1", "nothing"},
                                            {"", "nothing"}}) {
    INFO(written);
    const auto number = read_loose_number(written);
    CHECK((number ? format_number(*number) : "nothing") == meant);
  }
}

TEST_CASE("a misspelling is acted on only if one word is near") {
  const auto certain = [](std::string_view written) {
    schema::Guess guess(written);
    for (const char* word : {"float2", "float3", "lines", "links", "up_axis", "p"}) guess.offer(word);
    return std::string(guess.certain());
  };
  for (const auto& [written, meant] : Pairs{{"UpAxis", "up_axis"},
                                            {"up_axsi", "up_axis"},
                                            {"P", "p"},
                                            {"q", ""},
                                            {"float22", ""},
                                            {"linxs", ""}}) {
    CHECK(certain(written) == meant);
  }
}

TEST_CASE("the messages of Xerces are put in plain words") {
  for (const auto& [xerces, plain] : Pairs{
           {"element 'c' is not allowed for content model '((a|b)+,a?)'",
            "<c> is not allowed here; the content is made of <a> or <b>"},
           {"attribute 'x' is not declared for element 'e'", "<e> cannot have the attribute 'x'"},
           {"value '9' must be less than or equal to maxInclusive facet value '5'",
            "'9' is above the maximum of 5"},
           {"value 'it's' not in enumeration", "'it's' is not one of the allowed values"},
           {"something new.", "something new"},
       }) {
    CHECK(plain_words(xerces) == plain);
  }
}

TEST_CASE("the tables know each version's elements") {
  const schema::Type& old_root = schema::global_element(Schema::collada_1_4, "COLLADA")->type();
  const schema::Type& root = schema::global_element(Schema::collada_1_5, "COLLADA")->type();
  CHECK(old_root.child("library_joints") == nullptr);
  CHECK(root.child("library_joints")->optional);
  CHECK_FALSE(root.child("asset")->optional);
  CHECK(root.child("asset")->type().child("up_axis")->default_value() == "Y_UP");
  CHECK(root.attribute("version")->required);
}
