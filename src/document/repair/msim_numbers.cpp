#include "diagnostics/codes/schema.hpp"
#include "document/repair/references.hpp"
#include "document/repair/steps.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace daekit::repairs {
namespace {

void replace_decimal_commas(const Reference& slot, Reporter& reporter) {
  const std::string_view old = slot.value();
  if (old.find(',') == std::string_view::npos || old.find('.') != std::string_view::npos) return;
  // A comma at the end of a word separates numbers.
  for (const std::string_view word : split_words(old)) {
    if (word.ends_with(',') || word.starts_with(',')) return;
  }
  std::string text(old);
  std::replace(text.begin(), text.end(), ',', '.');
  if (std::vector<double> values; !parse_numbers(text, values)) return;
  reporter.add(Severity::warning, codes::invalid_number, *slot.holder,
               quote(old) + " has decimal commas; it becomes " + quote(text));
  slot.set(text);
}

}  // namespace

void repair_msim_numbers(xml::Tree& tree, Reporter& reporter) {
  const auto is_msim = [](const Element& element) {
    return element.is("technique") && element.attribute("profile") == "MSim";
  };
  for (Element* technique : collect(*tree.root, is_msim)) {
    xml::walk(*technique, [&](Element& element) {
      if (element.name().starts_with("dof_") ||
          is_one_of(element.name(),
                    {"link_com", "inertia", "gravity", "child_to_mobility", "mobility_to_parent"})) {
        replace_decimal_commas({&element, "", Form::foreign, ""}, reporter);
      }
      for (const std::string_view attribute :
           {"mass", "com_widget_scale", "soft_goal_weight", "stiffness", "stiffness_rest", "value"}) {
        replace_decimal_commas({&element, attribute, Form::foreign, ""}, reporter);
      }
      return true;
    });
  }
}

}  // namespace daekit::repairs
