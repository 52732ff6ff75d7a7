#include "document/editing/staging.hpp"

#include <fmt/core.h>

#include "diagnostics/codes/editing.hpp"
#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/rules.hpp"
#include "schema/model.hpp"
#include "semantics/conversion.hpp"
#include "semantics/link_paths.hpp"
#include "xml/build.hpp"
#include "xml/version.hpp"

namespace daekit::editing {
namespace {

using xml::Element;

bool agree(const Convention& one, const Convention& other) {
  return Conversion(one, other).changes_nothing();
}

/// An animation's numbers are in the terms of its target.
bool has_lengths(const Element& item) {
  return !is_one_of(item.name(), "animation animation_clip effect image material");
}

void clear_convention(Element& asset) {
  for (Element& child : asset.children()) {
    if (child.is("unit") || child.is("up_axis")) child.detach();
  }
}

class Stager {
 public:
  Stager(Staging& staging, const Element& wanted, const Index& index, Reporter& reporter)
      : staging_(staging),
        wanted_(wanted),
        index_(index),
        reporter_(reporter),
        finder_(index),
        selection_(wanted, finder_) {}

  void run(const Convention& destination) {
    if (selection_.is_covered(wanted_)) {
      reporter_.add(codes::instance_cycle, wanted_, "the node instances another that contains it");
      return;
    }
    staging_.tree.file = wanted_.tree().file;
    Element& root = xml::add_root(staging_.tree, "COLLADA", {{"version", "1.5.0"}}, collada_1_5_namespace);
    add_asset(root);
    if (is_node_or_scene(wanted_))
      staging_.scene = &root.add_child("library_visual_scenes").add_child("visual_scene");
    for (const Element* node : selection_.placed()) {
      (staging_.scene ? *staging_.scene : root.add_child("library_nodes")).insert(copy(*node));
    }
    for (const Element* item : selection_.items())
      root.add_child(is_node_or_scene(*item) ? "library_nodes" : item->parent()->name()).insert(copy(*item));
    staging_.wanted = staging_.copies.at(&wanted_);
    convert(destination);
    report_gaps();
  }

 private:
  Element& copy(const Element& original, bool is_whole = false) {
    Element& made = is_whole || selection_.is_whole(original) ? copy_whole(original) : copy_frame(original);
    if (made.is("visual_scene")) turn_into_node(made);
    return made;
  }

  Element& copy_frame(const Element& original) {
    Element& frame = staging_.tree.create(staging_.tree.intern(original.name(), collada_1_5_namespace));
    frame.line = original.line;
    frame.column = original.column;
    for (const auto& [name, value] : original.attributes()) frame.set_attribute(name->local, value);
    note(original, frame);
    for (const Element* child : selection_.children_of_frame(original))
      frame.insert(copy(*child, !child->is("node") && !child->is("animation")));
    return frame;
  }

  Element& copy_whole(const Element& original) {
    Element& whole = staging_.tree.copy(original);
    std::vector<Element*> made;
    xml::walk(whole, [&](Element& element) { return made.emplace_back(&element) != nullptr; });
    auto next = made.begin();
    xml::walk(original, [&](const Element& element) {
      note(element, **next++);
      return true;
    });
    for (Mention mention : finder_.within(original)) {
      if (!mention.named && !mention.target) report_dead(mention);
      mention.reference.holder = staging_.copies.at(mention.reference.holder);
      staging_.mentions.push_back(mention);
    }
    for (const FileReference& link : find_file_references(const_cast<Element&>(original))) {
      if (link.to_document()) continue;
      staging_.files.push_back({link, link});
      staging_.files.back().copy.reference.holder = staging_.copies.at(link.reference.holder);
    }
    return whole;
  }

  void note(const Element& original, Element& made) {
    staging_.copies.emplace(&original, &made);
    if (original.is("asset") && original.bound) asset_owners_.push_back(original.parent());
    const auto& borrowed = original.tree().borrowed_lists;
    if (const auto list = borrowed.find(&original); list != borrowed.end())
      std::visit([&](auto values) { made.set_numbers(std::vector(values.begin(), values.end())); },
                 list->second);
  }

  void turn_into_node(Element& scene) {
    const auto is_for_scenes = [](const Element& element) {
      return element.is("evaluate_scene") ||
             (is_one_of(element.name(), "msim_world msim_linkage") && is_in_msim_extra(element));
    };
    std::vector<Element*> dropped;
    xml::walk(scene, [&](Element& element) {
      if (is_for_scenes(element)) dropped.push_back(&element);
      return !element.is("node");
    });
    for (Element* element : dropped) {
      reporter_.add(codes::left_out, Location{staging_.tree.file, element->line, element->column},
                    fmt::format("the <{}> is left out, as the visual scene becomes a node", element->name()),
                    "Give the document's own visual scene one, if it needs that.");
      element->detach();
    }
    scene.rename("node");
  }

  Element& add_asset(Element& owner) const {
    Element& asset = owner.add_child("asset", owner.first_child());
    for (const std::string_view date : {"created", "modified"})
      asset.add_child(date).set_text(wanted_.tree().root->child("asset")->child(date)->text());
    return asset;
  }

  /// An element that can have no `<asset>` gets one on its library.
  void state_convention(const Element& original, const Convention& convention) {
    Element* owner = staging_.copies.at(&original);
    if (!schema::rule_of(*owner, Schema::collada_1_5)->type().child("asset")) owner = owner->parent();
    Element& asset = owner->child("asset") ? *owner->child("asset") : add_asset(*owner);
    clear_convention(asset);
    xml::add(asset, "unit",
             {{"meter", convention.meter}, {"name", convention.meter == 1 ? "meter" : "unit"}});
    xml::add(asset, "up_axis", {}, fmt::format("{}_UP", convention.up_axis));
  }

  /// Every program honours a matrix, and few an `<asset>` below the root. But a matrix serves only for nodes,
  /// and only if no `<asset>` below it would convert a second time.
  void convert(const Convention& destination) {
    Conventions conventions;
    const Convention source = conventions.of_document(wanted_.tree());
    const Convention own = conventions.inside(wanted_, source);
    const auto shares = [&](const Element* element, const Convention& outer) {
      return agree(conventions.inside(*element, outer), own);
    };
    const auto in_scene = [&](const Element* node) { return shares(node, source); };
    const auto instanced = [&](const Element* item) { return !has_lengths(*item) || shares(item, own); };
    const std::vector<const Element*> items = selection_.items();
    const bool is_uniform = std::all_of(selection_.placed().begin(), selection_.placed().end(), in_scene) &&
                            std::all_of(items.begin(), items.end(), instanced) &&
                            std::all_of(asset_owners_.begin(), asset_owners_.end(), instanced);
    if (is_uniform && (agree(destination, own) || !has_lengths(wanted_))) return;
    if (is_uniform && staging_.scene) {
      for (const Element* owner : asset_owners_) clear_convention(*staging_.copies.at(owner)->child("asset"));
      return wrap_scene(Conversion(destination, own));
    }
    for (const Element* node : selection_.placed())
      state_convention(*node, conventions.inside(*node, source));
    for (const Element* item : items) {
      if (has_lengths(*item) && (item == &wanted_ || !instanced(item) || &item->tree() != &wanted_.tree()))
        state_convention(*item, conventions.inside(*item, own));
    }
    reporter_.add(
        codes::other_convention, wanted_,
        is_uniform
            ? fmt::format("the <{}> has a unit of {} m and {}_UP, but the document has {} m and {}_UP",
                          wanted_.name(), own.meter, own.up_axis, destination.meter, destination.up_axis)
            : fmt::format("the parts of the <{}> differ in their units or up axes", wanted_.name()));
  }

  void wrap_scene(const Conversion& conversion) const {
    Eigen::Matrix<double, 4, 4, Eigen::RowMajor> matrix = Eigen::Matrix4d::Identity();
    matrix.topLeftCorner<3, 3>() = conversion.linear();
    std::string numbers;
    append_numbers<double>(numbers, std::span(matrix.data(), 16));
    Element& wrapper = xml::add(*staging_.scene, "node", {{"name", "conversion"}});
    xml::add(wrapper, "matrix", {}, numbers);
    for (Element& node : staging_.scene->children()) {
      if (&node != &wrapper) wrapper.insert(node);
    }
  }

  void report_dead(const Mention& mention) {
    const Element& holder = *mention.reference.holder;
    const UrlTarget::Problem problem = mention.reference.form == Form::url
                                           ? index_.follow(mention.text, holder).problem
                                           : UrlTarget::Problem::unknown_id;
    reporter_.add(Severity::warning, code_for(problem), holder,
                  fmt::format("{} {}, so its copy leads nowhere", quote(mention.text), describe(problem)));
  }

  void report_gaps() {
    std::vector<LinkPath> paths = dead_link_paths(*staging_.tree.root);
    for (const LinkPath& name : dead_subframe_names(*staging_.tree.root)) paths.push_back(name);
    for (const LinkPath& dead : paths) {
      reporter_.add(
          Severity::warning, codes::unresolved_reference,
          Location{staging_.tree.file, dead.holder->line, dead.holder->column},
          fmt::format("this <{}> names {}, which is not imported", dead.holder->name(), quote(dead.path)),
          "Import a node that holds both ends.");
    }
    std::vector<const xml::Tree*> trees = index_.other_trees();
    trees.push_back(&wanted_.tree());
    for (const xml::Tree* tree : trees) {
      for (const xml::Damage& damage : tree->damage) {
        if (!staging_.copies.contains(damage.holder)) continue;
        Diagnostic finding = damage.finding;
        finding.severity = Severity::warning;
        finding.message += "; the copy is as reading repaired it";
        reporter_.append({std::move(finding)});
      }
    }
    const Element* scene = wanted_.tree().root->child("scene");
    if (!scene || !staging_.scene) return;
    for (const Element& instance : scene->children()) {
      if (instance.is("instance_physics_scene") || instance.is("instance_kinematics_scene")) {
        reporter_.add(codes::left_out, instance, fmt::format("the <{}> is not imported", instance.name()),
                      "To keep its joints, convert the file to COLLADA with MSim extras first.");
      }
    }
  }

  Staging& staging_;
  const Element& wanted_;
  const Index& index_;
  Reporter& reporter_;
  MentionFinder finder_;
  Selection selection_;
  std::vector<const Element*> asset_owners_;  ///< Among the originals.
};

}  // namespace

void stage(Staging& staging, const Element& wanted, const Index& index, const Convention& destination,
           Reporter& reporter) {
  Stager(staging, wanted, index, reporter).run(destination);
}

}  // namespace daekit::editing
