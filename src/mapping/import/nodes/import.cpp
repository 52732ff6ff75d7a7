#include "mapping/import/nodes/import.hpp"

#include <daekit/linkage/poses.hpp>

#include "mapping/import/nodes/expand.hpp"
#include "mapping/import/nodes/root.hpp"

namespace daekit::nodes {

void read_linkage_extra(LoadContext& context, const MsimExtra& extra, Linkage& linkage) {
  const auto typed = read_extra<msim::linkage_type>(context, extra);
  if (!typed) return;
  const auto& gravity = typed->gravity();
  if (gravity && check_finite(context, *gravity, place_in(*extra.element, "gravity"), "gravity") &&
      !linkage.gravity) {
    linkage.gravity = Eigen::Vector3d(gravity->data());
  }
  linkage.properties.merge(read_properties(context, typed->property(), *extra.element));
}

namespace {

void build_plan(LoadContext& context, WidgetLoader& widgets, const Plan& plan, const xs::type& root,
                Linkage& linkage, LinkId onto) {
  const LinkSpec* root_spec = plan.root->spec();
  if (onto && root_spec && root_spec->sublinkage) {
    context.fail(codes::invalid_root, place_in(*root_spec->place, "ground_link"),
                 "the root starts a sublinkage, so it cannot be loaded onto an existing link");
    return;
  }
  if (const auto* visual_scene = scene_around(context.lookup, root)) {
    if (const MsimExtra* extra = find_extra_named(context.lookup, *visual_scene, "msim_linkage")) {
      read_linkage_extra(context, *extra, linkage);
    }
  }

  const std::size_t earlier_links = linkage.links().size();
  const Expanded expanded = expand(context, widgets, plan, linkage, onto);
  add_couplings(context, expanded, linkage);
  // Earlier closures follow a root whose joint was reconfigured.
  if (onto && root_spec && root_spec->joint) settle(linkage);
  add_closures(context, expanded, linkage, earlier_links);
}

}  // namespace

std::vector<const MsimExtra*> import_scene(LoadContext& context, WidgetLoader& widgets, Linkage& linkage,
                                           LinkId onto) {
  const xs::type* root = find_root(context);
  if (!root) return {};
  Plan plan = make_plan(context, *root);
  // With links or names missing, further findings would only be echoes of the first.
  if (plan.root && (plan.complete || !context.failed()))
    build_plan(context, widgets, plan, *root, linkage, onto);
  return std::move(plan.extras);
}

}  // namespace daekit::nodes
