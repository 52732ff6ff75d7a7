#include "diagnostics/codes/schema.hpp"
#include "repair/steps.hpp"
#include "semantics/references.hpp"
#include "support/loose_numbers.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace daekit::repair {
namespace {

void respell_numbers(const Reference& slot, Reporter& reporter) {
  const std::string_view old = slot.value();
  std::vector<double> values;
  if (parse_numbers(old, values)) return;
  values.clear();
  for (const std::string_view word : split_words(old)) {
    // A comma at either end of a word is no decimal comma.
    const auto value = word.starts_with(',') || word.ends_with(',') ? std::nullopt : read_loose_number(word);
    if (!value) return;
    values.push_back(*value);
  }
  std::string text;
  append_numbers<double>(text, values);
  reporter.add(Severity::warning, codes::invalid_number, *slot.holder,
               quote(old) + " is not how XML spells numbers; it becomes " + quote(text));
  slot.set(text);
}

}  // namespace

void repair_msim_numbers(const Survey& survey, Reporter& reporter) {
  for (Element* technique : survey.open) {
    if (!technique->is("technique") || technique->attribute("profile") != "MSim") continue;
    xml::walk(*technique, [&](Element& element) {
      if (element.name().starts_with("dof_") ||
          is_one_of(element.name(),
                    {"link_com", "inertia", "gravity", "child_to_mobility", "mobility_to_parent"})) {
        respell_numbers({&element, "", Form::foreign, ""}, reporter);
      }
      for (const std::string_view attribute :
           {"mass", "com_widget_scale", "soft_goal_weight", "stiffness", "stiffness_rest", "value"}) {
        respell_numbers({&element, attribute, Form::foreign, ""}, reporter);
      }
      return true;
    });
  }
}

}  // namespace daekit::repair
