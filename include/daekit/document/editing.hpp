// Edits that keep a document's references whole. Each counts as `Document::edit`, passes over the whole
// document, and changes nothing if it fails.
#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/document/document.hpp>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace daekit {

/// Gives an element another id, and changes the references to it: URLs, lists of ids, paths such as an
/// animation's target, and whatever in an extra is spelt `#id` or `id/sid`. Other documents do not change.
/// `rename_ids` does so for many in one pass, and can swap them. Pointers to elements stay valid. The result
/// is false if no element has an old id (`unresolved-reference`), or if a new one is taken (`duplicate-id`)
/// or is no XML name (`illegal-name`).
///
///     if (const auto renamed = rename_id(document, "Cube_001", "door"); !renamed)
///       std::cerr << render_text(renamed.diagnostics());
///     const auto swapped = rename_ids(document, {{"left", "right"}, {"right", "left"}});
DAEKIT_API Result<void> rename_id(Document& document, const std::string& from, const std::string& to);
DAEKIT_API Result<void> rename_ids(Document& document, const std::map<std::string, std::string>& new_ids);

/// Removes an element with all that it holds. What refers to any of that goes too, such as an instance or an
/// animation channel, and so does what is then incomplete, such as an empty library; a note names each. What
/// the element itself referred to stays. A foreign extra stays as it is, with a warning if it names something
/// that went. Pointers to all that is removed become invalid, so give `remove_elements` a whole list rather
/// than loop over it.
///
/// The result is false (`still-needed`) if something that stays cannot do without, as a skin needs its joints
/// and a mesh its sources. Throws std::invalid_argument unless each is an element below the document's root.
///
///     const auto removed = remove_element(document, node);
///     std::cerr << render_text(removed.diagnostics());
///     const auto lights = document.find_all<collada::light_type>();
///     const auto darkened = remove_elements(document, {lights.begin(), lights.end()});
DAEKIT_API Result<void> remove_element(Document& document, const xs::type& element);
DAEKIT_API Result<void> remove_elements(Document& document, const std::vector<const xs::type*>& elements);

/// Copies an element of `from` into `document`, with all that it needs, the animations that move it, and the
/// files that those name. Returns the id of the copy. An id or a file name that is taken gets a suffix, such
/// as `arm_2`. The copies have no source positions.
///
/// A node, or a visual scene as one node, becomes a child of the node or visual scene whose id is `parent`;
/// by default, of the document's scene, which is made if there is none. Where units or up axes differ, a new
/// node around it converts them. Any other child of a library, such as a geometry or a material, goes to its
/// library.
///
/// There is no value if `element` is none of these (`wrong-target`), or if `parent` is no node or visual
/// scene
/// (`invalid-root`). Throws std::invalid_argument unless `element` is in `from`.
///
///     const Document shelf = *read_document("shelf.dae", {.external_files = true});
///     const auto id = import_element(document, shelf, *shelf.find("lamp"), "table");
///     if (id) document.edit<collada::node_type>(*id)->name("reading lamp");
DAEKIT_API Result<std::string> import_element(Document& document, const Document& from,
                                              const xs::type& element, std::string_view parent = {});

}  // namespace daekit
