#include "behaviour/definition.hpp"

#include <fmt/format.h>

#include <cmath>
#include <daekit/bindings/behaviour.hpp>
#include <set>

#include "diagnostics/codes/live.hpp"
#include "diagnostics/codes/reading.hpp"
#include "diagnostics/codes/scripts.hpp"
#include "diagnostics/findings.hpp"
#include "script/languages.hpp"
#include "semantics/behaviours.hpp"
#include "support/lasting.hpp"
#include "support/numbers.hpp"

namespace daekit {

std::string_view to_string(EventType type) {
  return behaviour::event_names.at(static_cast<std::size_t>(type));
}

namespace behaviour {
namespace {

std::string_view in_own_namespace(const xml::Element&) { return "urn:daekit:behaviour:1"; }

std::string explain(const SchemaFault& fault) {
  std::string words = script::explain(fault);
  if (fault.message.find("enumeration") == std::string::npos) return words;
  return words + (fault.element->is("state") ? ": number, string or boolean"
                                             : fmt::format(": {}", fmt::join(event_names, ", ")));
}

std::optional<Variable> read_variable(const typed::state_type& state) {
  const std::string_view text = trim(state);
  if (state.type() == typed::state_kind::string) return Variable{state.name(), {std::string(state)}};
  if (state.type() == typed::state_kind::boolean) {
    if (!is_one_of(text, {"true", "false", "1", "0", ""})) return std::nullopt;
    return Variable{state.name(), {std::int64_t{is_one_of(text, {"true", "1"})}}, true};
  }
  if (const auto whole = parse_number<std::int64_t>(text.empty() ? "0" : text))
    return Variable{state.name(), {*whole}};
  const std::optional<double> number = parse_number<double>(text);
  return number && std::isfinite(*number) ? std::optional(Variable{state.name(), {*number}}) : std::nullopt;
}

Definition define(const xml::Element& element, const typed::behaviour_type& given, const ParsedFile* file,
                  Reporter& reporter) {
  Definition definition{&element};
  auto source = given.script().begin();
  for (const xml::Element& place : element.children("script")) {
    if (const std::string& type = (*source++).type(); ascii_lower(type) != "lua") {
      reporter.add(codes::unknown_script_type, place, "the script type " + quote(type) + " is not supported");
      continue;
    }
    const script::Chunk& chunk = definition.scripts.emplace_back(script::chunk_of(place, file));
    if (const auto fault = script::check_syntax(chunk)) {
      const Location location{element.tree().file, fault->line, 1};
      reporter.append(
          {script::describe(*fault, codes::script_syntax, fault->line > 0 ? location : xml::locate(place))});
    }
  }
  std::set<std::string_view> names;
  auto state = given.state().begin();
  for (const xml::Element& place : element.children("state")) {
    const typed::state_type& own = *state++;
    if (!names.insert(own.name()).second) {
      reporter.add(codes::invalid_behaviour, place, "the state " + quote(own.name()) + " is given twice");
    } else if (std::optional<Variable> variable = read_variable(own)) {
      definition.variables.push_back(std::move(*variable));
    } else {
      reporter.add(codes::invalid_behaviour, place,
                   fmt::format("the state {} is a {}, but {} is none", quote(own.name()),
                               std::string_view(own.type()), quote(trim(own))),
                   R"(Correct the value, or set type="string", "boolean" or "number".)");
    }
  }
  for (const typed::handler_type& handler : given.handler()) {
    definition.handlers.push_back(
        {parse_event_type(handler.event()).value_or(EventType()), handler.function(),
         handler.user_data() ? std::optional<std::string>(*handler.user_data()) : std::nullopt,
         handler.source_position().line});
  }
  return definition;
}

}  // namespace

std::optional<EventType> parse_event_type(std::string_view name) {
  const auto found = std::find(event_names.begin(), event_names.end(), name);
  if (found == event_names.end()) return std::nullopt;
  return static_cast<EventType>(found - event_names.begin());
}

std::vector<Definition> read_definitions(std::span<const xml::Element* const> elements,
                                         const ParsedFile* file, Reporter& reporter) {
  std::vector<const xml::Element*> declared;
  for (const xml::Element* element : elements) {
    if (element->is("behaviour")) {
      declared.push_back(element);
    } else {
      reporter.add(codes::unknown_extra, *element,
                   fmt::format("<{}> is no <behaviour>, and is ignored", element->name()),
                   "Put <script>, <state> and <handler> inside a <behaviour>, spelt with its u.");
    }
  }
  if (declared.empty()) return {};
  std::set<const xml::Element*> faulty;
  const Grammar::Loan loan(lasting([] { return Grammar(xml::behaviour_bytes()); }));
  for (const SchemaFault& fault : revalidate(declared, in_own_namespace, loan.pool())) {
    reporter.add(codes::invalid_behaviour, *fault.element, explain(fault));
    for (const xml::Element* above = fault.element; above; above = above->parent()) faulty.insert(above);
  }
  std::vector<Definition> definitions;
  for (const xml::Element* element : declared) {
    if (faulty.contains(element)) continue;
    const auto given =
        script::bind<typed::behaviour_type>(*element, in_own_namespace, codes::invalid_behaviour, reporter);
    if (given) definitions.push_back(define(*element, *given, file, reporter));
  }
  return definitions;
}

void check_functions(std::span<const Definition> definitions, Reporter& reporter) {
  const auto words_in = [](std::string text) {
    const auto is_outside = [](char c) {
      return c != '_' && !is_digit(c) && ((c | 32) < 'a' || (c | 32) > 'z');
    };
    std::replace_if(text.begin(), text.end(), is_outside, ' ');
    const std::vector<std::string_view> words = split_words(text);
    return std::set<std::string>(words.begin(), words.end());
  };
  std::set<std::string> known;
  for (const Definition& definition : definitions) {
    for (const script::Chunk& chunk : definition.scripts) known.merge(words_in(chunk.text));
  }
  for (const Definition& definition : definitions) {
    for (const xml::Element& handler : definition.element->children("handler")) {
      const std::string function(handler.attribute("function"));
      const std::set<std::string> words = words_in(function);
      if (words.empty() || !std::all_of(words.begin(), words.end(),
                                        [&](const std::string& word) { return known.contains(word); }))
        reporter.add(codes::unknown_function, handler, "no script in the file mentions " + quote(function));
    }
  }
}

void judge_behaviours(const ParsedFile& file, Diagnostics& found) {
  Reporter reporter;
  std::vector<const xml::Element*> elements;
  xml::for_each_element(file.root(), [&](const xml::Element& technique) {
    if (!is_behaviour_technique(technique)) return;
    const xml::Element* owner = technique.parent()->parent();
    if (!technique.parent()->is("extra") || !owner || !is_one_of(owner->name(), "node visual_scene"))
      reporter.add(codes::unknown_extra, technique, "a behaviour has no effect here",
                   "Put it in an <extra> of a <node> or a <visual_scene>.");
    for (const xml::Element& element : technique.children()) elements.push_back(&element);
  });
  const std::vector<Definition> definitions = read_definitions(elements, &file, reporter);
  if (!reporter.has_errors()) check_functions(definitions, reporter);
  merge(found, reporter.take());
}

}  // namespace behaviour
}  // namespace daekit
