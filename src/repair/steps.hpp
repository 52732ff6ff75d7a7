// The steps of `repair_tree`, in the order that they run. Each reports its changes.
#pragma once

#include "repair/repair.hpp"
#include "repair/survey.hpp"

namespace daekit::repair {

/// Gives the root the version that it was meant to have, and every element that version's namespace.
Schema settle_version(xml::Tree& tree, const Survey& survey, Reporter& reporter);

/// Elements that were known by their ids, having no names, and the ids that they had.
using FormerIds = std::vector<std::pair<Element*, std::string_view>>;

/// Makes ids legal and unique, and sids and symbols legal. References follow.
[[nodiscard]] FormerIds repair_names(xml::Tree& tree, const Survey& survey, Reporter& reporter);

/// Mends references that the schema lets pass: a `#` too few or too many, and ids that cannot exist as spelt.
void repair_urls(xml::Tree& tree, const Survey& survey, Reporter& reporter);

/// Corrects the spelling of numbers in MSim extras, which the COLLADA schema does not see.
void repair_msim_numbers(const Survey& survey, Reporter& reporter);

using Uncounted = std::unordered_set<const Element*>;

/// Gives a placeholder to each count that is missing or unreadable, for `repair_counts` to replace.
[[nodiscard]] Uncounted reserve_counts(std::span<Element* const> counted);

/// Makes the counts of a schema-valid tree agree with its data, or records the damage.
void repair_counts(xml::Tree& tree, std::span<Element* const> counted, const Uncounted& uncounted,
                   Reporter& reporter);

/// Points each index of a normal, colour or the like that is out of range at a neutral value. False if none
/// is.
bool mend_indices(xml::Tree& tree, Reporter& reporter);

/// Puts every element of one namespace, in open content too, into another.
void move_namespace(Element& root, std::string_view from, std::string_view to);

}  // namespace daekit::repair
