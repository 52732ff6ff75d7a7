// Seeded changes to documents, which aim at what the tokenizer and the digest must not pass over.
#pragma once

#include <random>

#include "xml/numbers.hpp"
#include "xml/parser/parse.hpp"
#include "xml/serialise.hpp"

namespace test {

/// Pieces of text that are at the edge of some rule of XML, or of a type.
inline const std::vector<std::string>& oddities() {
  // clang-format off
  static const std::vector<std::string> texts{
      "", " ", "\r", "\r\n", "\n\n", "\t", "+", "-", "-0", "+0", ".", "e", "E5", "1e999", "1e-999", "INF", "-INF",
      "+INF", "NaN", "nan", ",", "0x1", "007", "18446744073709551615", "18446744073709551616", "9223372036854775808",
      "é", "\xFF", "\xC3", "\xC0\x80", "\xED\xA0\x80", "\xEF\xBF\xBE", "\xEF\xBB\xBF", "\xC2\x85", "\xF0\x9F\x98\x80",
      "\x01", "\x7F", std::string(1, '\0'), "&#32;", "&#49;", "&#13;", "&#x9;", "&#0;", "&#xD800;", "&#X41;", "&#;",
      "&amp;", "&lt;", "&nbsp;", "&", "<", ">", "]", "]]>", "\"", "'", "=", "/", ":", "#", "<!-- 1 -->", "<!---->",
      "<!-- é\r\n-->", "<!-- -- -->", "<!-- --->", "<![CDATA[ 2 ]]>", "<![CDATA[]]>", "<![CDATA[ ]]>",
      "<![CDATA[<&\r]]]>", "<?pi <p>?>", "<?xml version='1.0'?>", "<p>1</p>", "<p/>", "</p>", "<v>-1</v>",
      "<profile_CG/>", "<extra></extra>", "<asset/>", "<technique profile='x'><p> 1  2 </p></technique>",
      "<technique profile='x'> <a><node id=' a '/></a> <param type=' b '/> </technique>", "<é/>", "<x:a/>",
      "<a xmlns=''/>", "<math xmlns='http://www.w3.org/1998/Math/MathML'>1<a/></math>", "<!DOCTYPE x>"};
  // clang-format on
  return texts;
}

class Mutator {
 public:
  explicit Mutator(unsigned seed) : random_(seed) {}

  std::string mutate(std::string text) {
    const bool edits_tree = one_in(4) ? false : edit_tree(text);
    for (std::size_t edits = edits_tree ? below(5) / 3 : 1 + below(2); edits > 0; --edits) edit_text(text);
    return text;
  }

 private:
  using Element = daekit::xml::Element;

  std::size_t below(std::size_t count) { return random_() % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  template <class Items>
  const auto& any_of(const Items& items) {
    return items[below(std::size(items))];
  }

  void edit_text(std::string& text) {
    constexpr std::string_view attributes[] = {
        " a='1'",
        " id='a' id='b'",
        " name = 'a\r\nb' ",
        " xml:base='a'",
        " xml:lang='en'",
        " x:a='1'",
        " xmlns=''",
        " xmlns:x=''",
        " xmlns:x='u' x:a='1'",
        " xmlns:x='u' xmlns:y='u' x:a='1' y:a='2'",
        " xmlns:xml='u'",
        " xmlns:xmlns='u'",
        " xmlns='http://www.w3.org/XML/1998/namespace'",
        " xmlns:i='http://www.w3.org/2001/XMLSchema-instance' i:schemaLocation='a b'",
        " xmlns:i='http://www.w3.org/2001/XMLSchema-instance' i:schemaLocation='a'",
        " xmlns:i='http://www.w3.org/2001/XMLSchema-instance' i:schemaLocation='a &lt;'",
        " xmlns:i='http://www.w3.org/2001/XMLSchema-instance' i:noNamespaceSchemaLocation=' a%'",
        " xmlns:i='http://www.w3.org/2001/XMLSchema-instance' i:nil='true'",
        " xmlns:i='http://www.w3.org/2001/XMLSchema-instance' i:type='float_type'",
        " standalone='yes'"};
    std::size_t at = below(one_in(20) ? std::min<std::size_t>(text.size() + 1, 60) : text.size() + 1);
    const auto move_to = [&](std::string_view mark) {
      return at = std::min(text.find(mark, at), text.size());
    };
    switch (below(7)) {
      case 0:
        text.insert(std::min(text.find_first_of("?/>", move_to("<") + 2), text.size()), any_of(attributes));
        return;
      case 1:
        if (move_to("/>") < text.size()) {
          const std::size_t name = text.rfind('<', at) + 1;
          text.replace(at, 2,
                       ">" + std::string(below(3) / 2, ' ') + "</" +
                           text.substr(name, text.find_first_of(" /", name) - name) + " >");
        }
        return;
      case 2:
        while (move_to("\n") < text.size()) text.insert(std::exchange(at, at + 2), "\r");
        return;
      case 3:
        at = std::min(move_to("=\"") + 2, text.size());
        break;
      case 4:
        at = std::min(move_to(">") + 1, text.size());
        break;
      default:
        break;
    }
    text.replace(at, one_in(3) ? below(12) : 0, any_of(oddities()));
  }

  static std::vector<Element*> elements_of(Element& top) {
    std::vector<Element*> elements;
    daekit::xml::walk(top, [&](Element& element) { return elements.emplace_back(&element); });
    return elements;
  }

  /// Returns the last of some copies of an element, which have ids of their own.
  Element& repeat(Element& element) {
    Element* last = &element;
    for (std::size_t copy = 2 + below(12); copy > 0; --copy) {
      Element& next = element.tree().copy(element);
      for (Element* inner : elements_of(next)) {
        if (const auto id = inner->find_attribute("id"))
          inner->set_attribute("id", std::string(*id) + '_' + std::to_string(copy));
      }
      element.parent()->insert(next, last->next());
      last = &next;
    }
    return *last;
  }

  std::string changed(std::string_view value, const Element& other) {
    if (one_in(4))
      return std::string(other.attributes().empty() ? other.text() : any_of(other.attributes()).value);
    if (one_in(4)) return any_of(oddities());
    return std::string(value).insert(one_in(2) ? below(value.size() + 1) : below(2) * value.size(),
                                     any_of(oddities()));
  }

  void plant_fault(Element& element, Element& other) {
    const daekit::xml::Attribute none{element.tree().intern("name"), ""};
    const daekit::xml::Attribute own = element.attributes().empty() ? none : any_of(element.attributes());
    const daekit::xml::Attribute foreign = other.attributes().empty() ? none : any_of(other.attributes());
    switch (below(element.parent() ? 12 : 8)) {
      case 0:
        return element.remove_attribute(own.name);
      case 1:
        return element.set_attribute(foreign.name, foreign.value);
      case 2:
      case 3:
        return element.set_attribute(own.name, changed(own.value, other));
      case 4:
      case 5:
        return element.set_text(changed(daekit::xml::content_of(element), other));
      case 6:
        return element.insert(element.tree().copy(other), one_in(2) ? element.first_child() : nullptr);
      case 7:
        while (element.first_child()) element.first_child()->detach();
        return;
      case 8:
        return element.rename(one_in(4) ? "unknown" : other.name());
      case 9:
        return element.detach();
      case 10:
        return element.parent()->insert(element, one_in(2) ? element.parent()->first_child() : nullptr);
      default:
        return element.parent()->insert(element.tree().copy(element), &element);
    }
  }

  /// False if the text is not well formed.
  bool edit_tree(std::string& text) {
    daekit::Reporter unheard;
    const daekit::Parsed parsed = daekit::parse_collada(text, {}, unheard, daekit::Context({.threads = 1}));
    if (!parsed.tree) return false;
    const std::vector<Element*> all = elements_of(*parsed.tree->root);
    Element* scope = any_of(all);
    scope = scope->parent() && !one_in(3) ? &repeat(*scope) : parsed.tree->root;
    const std::vector<Element*> targets = elements_of(*scope);
    for (std::size_t faults = 1 + below(4) / 2; faults > 0; --faults)
      plant_fault(*any_of(targets), *any_of(all));
    text = daekit::xml::serialise(*parsed.tree);
    return true;
  }

  std::mt19937 random_;
};

}  // namespace test
