#include <daekit/linkage/statics.hpp>

#include "formats/common/encoders.hpp"
#include "formats/common/losses.hpp"
#include "formats/mjcf/mjcf_geoms.hpp"
#include "formats/mjcf/mjcf_joints.hpp"
#include "formats/robots/chain_length.hpp"
#include "formats/robots/masses.hpp"
#include "scene/extent.hpp"
#include "xml/serialise.hpp"

namespace daekit {
namespace {

/// MuJoCo's parser refuses XML that is nested 500 deep.
constexpr std::size_t most_nested_bodies = 490;

void start_bodies(MjcfModel& model) {
  const Linkage& linkage = model.linkage;
  model.body_names.reserve(model.world.name);
  const std::vector<std::string> names = robot_names(linkage, linkage.links(), model.body_names);
  for (const LinkId link : linkage.links()) {
    MjcfBody& body =
        model.bodies.emplace_back(model.make_body(names[link.index], linkage[link].mass_properties));
    for (const Subframe& subframe : linkage.subframes(link))
      model.add_site(body, names[link.index] + '_' + subframe.name, subframe.pose);
  }
}

void add_settings(MjcfModel& model, double timestep) {
  xml::set(model.compiler, {{"angle", "radian"}, {"inertiafromgeom", "false"}});
  xml::set(model.option,
           {{"timestep", number_text(timestep)},
            {"integrator", "implicitfast"},
            {"gravity", number_list((model.turn.linear() * gravity_of(model.linkage)).eval())}});
  xml::add(model.defaults, "equality",
           {{"solref", number_text(2 * timestep) + " 1"}, {"solimp", "0.9999 0.9999 0.001"}});
  xml::add(model.defaults, "site",
           {{"group", 4}, {"size", number_text(model.size * model.linkage.meter / 100, 3)}});
  xml::Element& visual = xml::add(model.defaults, "default", {{"class", "visual"}});
  xml::add(visual, "geom", {{"type", "mesh"}, {"contype", 0}, {"conaffinity", 0}, {"group", 2}});
  xml::Element& collision = xml::add(model.defaults, "default", {{"class", "collision"}});
  xml::add(collision, "geom", {{"group", 3}});
}

/// Puts each link's body in its carrier's. Returns the joints' positions in the file's order.
std::vector<double> nest_bodies(MjcfModel& model) {
  const Linkage& linkage = model.linkage;
  std::vector<double> positions = model.world.positions;
  for (const LinkId link : linkage.depth_first()) {
    MjcfBody& body = model.body(link);
    model.nest(body, linkage.carrier(link), linkage.carrier_from_link(link));
    positions.insert(positions.end(), body.positions.begin(), body.positions.end());
  }
  return positions;
}

std::string mjcf_text(MjcfModel& model) {
  const std::vector<double> positions = nest_bodies(model);
  xml::add(model.root.add_child("keyframe"), "key",
           {{"name", "pose"},
            {"qpos", xml::only_if(!positions.empty(), number_list(positions))},
            {"ctrl", xml::only_if(!model.controls.empty(), number_list(model.controls))}});
  for (xml::Element& section : model.root.children()) {
    if (!section.first_child() && section.attributes().empty()) section.detach();
  }
  xml::add_comment(model.root, fmt::format("{}.", maker_mark));
  return xml::serialise(model.tree);
}

}  // namespace

std::string encode_mjcf(const Scene& scene, const ConvertOptions& options, Output& output) {
  if (longest_chain(scene.linkage, ChainUnit::links) > most_nested_bodies) {
    output.report(codes::output_too_large,
                  fmt::format("MuJoCo cannot read a chain of more than {} links", most_nested_bodies),
                  "Convert a part with --root, or write .urdf.");
    return {};
  }
  using enum Feature;
  report_losses(scene, "MJCF",
                {hierarchy, motion, closures, couplings, masses, subframes, springs, gravity, materials,
                 textures, second_texcoords, shapes, surfaces, effort_limits, damping},
                output);
  Linkage linkage = scene.linkage;
  pose_for_mujoco(linkage, output);
  const std::vector<PolynomialCoupling> fitted = fit_couplings(linkage, output);
  Solids solids;
  const MassProperties dummy_mass = complete_masses(linkage, solids, output);
  MjcfModel model{linkage, output_turn(linkage, options.up, OutputUp::z),
                  size_of(rough_bounds(linkage, world_poses(linkage)), linkage), output};
  const Servos servos = plan_servos(model);
  if (output.failed()) return {};
  add_settings(model, servos.timestep);
  start_bodies(model);
  add_mjcf_geoms(model, solids);
  add_mjcf_joints(model, servos, fitted, dummy_mass);
  return mjcf_text(model);
}

}  // namespace daekit
