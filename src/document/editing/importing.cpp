#include <fmt/core.h>

#include <daekit/bindings/collada.hpp>
#include <daekit/document/editing.hpp>

#include "bindings/members.hpp"
#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/rules.hpp"
#include "document/editing/fresh_ids.hpp"
#include "document/editing/imported_files.hpp"
#include "document/editing/mirrored.hpp"
#include "document/nodes.hpp"
#include "semantics/link_paths.hpp"

namespace daekit {
namespace editing {
namespace {

using xml::Element;

/// What an `msim_skip` has loaded in the element's place; null if it has none.
const Element* skip_target(const Index& index, const Element& owner) {
  for (const Element& extra : owner.children("extra")) {
    for (const Element& technique : extra.children("technique")) {
      const Element* skip = technique.child("msim_skip");
      if (skip && is_in_msim_extra(*skip)) return index.find_sidref(skip->attribute("to"), owner).element;
    }
  }
  return nullptr;
}

/// The element that is to hold imported nodes. Null if there is none: with an error, unless a scene can be
/// made.
const Element* find_parent(const Index& index, std::string_view id, Reporter& reporter) {
  const Element* scene = index.root().child("scene");
  if (id.empty() && !index.root().child("library_visual_scenes") &&
      !(scene && scene->child("instance_visual_scene")))
    return nullptr;
  const Element* parent = find_node_or_scene(index, id, reporter);
  const Element* loaded = parent && id.empty() ? skip_target(index, *parent) : nullptr;
  return loaded && is_node_or_scene(*loaded) ? loaded : parent;
}

/// Gives the copies ids that are free in the document, and makes their references follow.
void assign_ids(Staging& staging, const Document& document, UniqueNames& issued) {
  // A skin's joint that is named by its id would be taken for a node that has that sid.
  if (std::any_of(staging.mentions.begin(), staging.mentions.end(), [](const Mention& mention) {
        return mention.reference.form == Form::joint_list && mention.named;
      })) {
    for (const auto* node : document.find_all<collada::node_type>()) {
      if (node->sid()) issued.reserve(*node->sid());
    }
  }
  const auto claim = [&](std::string_view id) { return !document.find(id) && issued.reserve(id); };
  std::vector<Element*> clashing;
  xml::for_each_element(*staging.tree.root, [&](Element& element) {
    if (const auto id = element.find_attribute("id"); id && !claim(*id)) clashing.push_back(&element);
  });
  for (Element* element : clashing) {
    const std::string_view former = element->attribute("id");
    element->set_attribute("id", fresh_id(document, issued, former));
    // Closures and scripts may know a node without a name by its id.
    if (element->is("node") && element->attribute("name").empty()) element->set_attribute("name", former);
  }
  if (Element& wanted = *staging.wanted; !wanted.find_attribute("id"))
    wanted.set_attribute("id",
                         fresh_id(document, issued, wanted.find_attribute("sid").value_or(wanted.name())));

  std::map<std::string_view, std::string> dead_ids;
  respell(staging.mentions, [&](const Mention& mention) -> std::optional<std::string> {
    const bool names_file =
        mention.text.find('#') != std::string_view::npos && !mention.text.starts_with('#');
    if (const auto copy = staging.copies.find(mention.named); copy != staging.copies.end()) {
      const std::string_view id = copy->second->attribute("id");
      return names_file ? '#' + std::string(id) : mention.with_id(id);
    }
    // What led nowhere must not come to lead to an element of the document.
    if (names_file || !document.find(mention.id)) return std::nullopt;
    std::string& id = dead_ids[mention.id];
    if (id.empty()) id = fresh_id(document, issued, mention.id);
    return mention.with_id(id);
  });
}

Member member_named(const xs::type& owner, std::string_view name) {
  const Members members = members_of(owner);
  return *std::find_if(members.begin(), members.end(),
                       [&](const Member& member) { return member.name == name; });
}

void push_copy(const xs::type& owner, const Element& staged) {
  const Member member = member_named(owner, staged.name());
  member.push_back(member.address, *staged.bound);
}

/// Most programs read only the first library of a kind, so an item joins that, unless either states a unit or
/// an up axis.
void add_item(collada::COLLADA& root, const Element& library) {
  const Member libraries = member_named(root, library.name());
  for (std::size_t index = 0; index < libraries.count && !library.child("asset"); ++index) {
    const auto* asset =
        dynamic_cast<const collada::asset_type*>(member_named(*libraries.at(index), "asset").at(0));
    if (!asset || !(asset->unit() || asset->up_axis()))
      return push_copy(*libraries.at(index), *library.first_child());
  }
  push_copy(root, library);
}

void add_all(const Staging& staging, const Element* parent, collada::COLLADA& root) {
  for (const Element& library : staging.tree.root->children()) {
    if (!library.is("asset") && !(parent && library.first_child() == staging.scene)) add_item(root, library);
  }
  if (!staging.scene) return;
  if (parent) {
    for (const Element& node : staging.scene->children()) push_copy(*parent->bound, node);
    return;
  }
  if (!root.scene()) root.scene(collada::COLLADA_scene());
  root.scene()->instance_visual_scene(
      collada::instance_with_extra_type('#' + std::string(staging.scene->attribute("id"))));
}

const Element* find_importable(xml::Tree& source, const xs::type& object, Reporter& reporter) {
  const std::vector<Element*> found =
      collect(*source.root, [&](const Element& element) { return element.bound == &object; });
  if (found.empty())
    throw std::invalid_argument("daekit::import_element needs an element of the document 'from'");
  const Element& element = *found.front();
  if (is_node_or_scene(element) || is_library_item(element)) return &element;
  reporter.add(codes::wrong_target, element,
               fmt::format("a <{}> cannot be imported by itself", element.name()),
               "Import a node, or a child of a library, such as a geometry or a visual scene.");
  return nullptr;
}

}  // namespace
}  // namespace editing

Result<std::string> import_element(Document& document, const Document& from, const xs::type& element,
                                   std::string_view parent) {
  Reporter reporter;
  Document::State& state = Document::State::of(document);
  const std::unique_ptr<xml::Tree> source = mirror(from, BulkLists::borrow, reporter);
  const std::unique_ptr<xml::Tree> destination = mirror(document, BulkLists::leave_empty, reporter);
  const xml::Element* wanted =
      reporter.has_errors() ? nullptr : editing::find_importable(*source, element, reporter);
  const Index own_index(*destination, state.origin);
  const xml::Element* holder = wanted && editing::is_node_or_scene(*wanted)
                                   ? editing::find_parent(own_index, parent, reporter)
                                   : nullptr;
  if (reporter.has_errors()) return reporter.failure<std::string>();

  Conventions conventions;
  const Convention whole = conventions.of_document(*destination);
  const Index index(*source, state_of(from).origin, state_of(from).opener());
  editing::Staging staging;
  editing::stage(staging, *wanted, index, holder ? conventions.inside(*holder, whole) : whole, reporter);
  if (reporter.has_errors()) return reporter.failure<std::string>();
  UniqueNames issued = state.cloned_ids;
  editing::assign_ids(staging, document, issued);
  if (staging.scene && !holder)
    staging.scene->set_attribute("id", editing::fresh_id(document, issued, "scene"));
  const auto files = editing::import_files(staging.files, index, *destination, state.origin, reporter);
  xml::walk(*staging.tree.root, [](xml::Element& copy) {
    copy.line = copy.column = 0;
    return true;
  });
  const TypedRoot typed = bind_and_take_lists(
      staging.tree, [] {}, 1, Context(), reporter);
  if (!typed) return reporter.failure<std::string>();

  editing::add_all(staging, holder, document.edit());
  for (const auto& [member, bytes] : files) {
    state.origin.attachments->files.emplace(member, bytes);
    state.origin.attachments->imported.insert(member);
  }
  return reporter.result(std::string(staging.wanted->attribute("id")));
}

}  // namespace daekit
