#include <daekit/linkage/statics.hpp>

#include "formats/common/encoders.hpp"
#include "formats/common/losses.hpp"
#include "formats/mjcf/mjcf_colliders.hpp"
#include "formats/mjcf/mjcf_exclusions.hpp"
#include "formats/mjcf/mjcf_joints.hpp"
#include "formats/mjcf/mjcf_visuals.hpp"
#include "formats/robots/chain_length.hpp"
#include "formats/robots/findings.hpp"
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

/// A scene that includes the file shares its options, but none of its defaults.
void add_settings(MjcfModel& model, double timestep) {
  xml::set(model.compiler, {{"angle", "radian"}});
  // With this cone, `impratio` and `noslip_iterations`, what friction holds does not creep.
  xml::set(model.option,
           {{"timestep", number_text(timestep)},
            {"integrator", "implicitfast"},
            {"cone", "elliptic"},
            {"impratio", 10},
            {"noslip_iterations", 3},
            {"gravity", number_list((model.turn.linear() * gravity_of(model.linkage)).eval())}});
  const std::string stiffest = number_text(2 * timestep) + " 1";
  const std::string firm = "0.99 0.999 0.001";
  xml::Element& own = xml::add(model.defaults, "default", {{"class", model.class_name}});
  xml::add(own, "joint", {{"solreflimit", stiffest}, {"solimplimit", firm}});
  xml::add(own, "equality", {{"solref", stiffest}, {"solimp", "0.9999 0.9999 0.001"}});
  xml::add(own, "site", {{"group", 4}, {"size", number_text(model.size * model.linkage.meter / 100, 3)}});
  // A body has the mass of its <inertial> alone.
  xml::add(xml::add(own, "default", {{"class", model.class_name + "_visual"}}), "geom",
           {{"type", "mesh"}, {"contype", 0}, {"conaffinity", 0}, {"group", 2}, {"density", 0}});
  // `solmix` makes a contact with a soft geom of the scene as firm as one between two of these.
  xml::add(xml::add(own, "default", {{"class", model.class_name + "_collision"}}), "geom",
           {{"group", 3}, {"density", 0}, {"solref", "0.004 1"}, {"solimp", firm}, {"solmix", 1000}});
}

/// Puts each link's body in its carrier's, and a free one in the world, before the others.
void nest_bodies(MjcfModel& model) {
  const Linkage& linkage = model.linkage;
  const std::vector<LinkId> order = linkage.depth_first();
  for (const LinkId link : order) {
    if (model.free_roots[link.index] == link) model.nest(model.body(link), {}, model.poses[link]);
  }
  for (const LinkId link : order) {
    if (model.free_roots[link.index] != link)
      model.nest(model.body(link), linkage.carrier(link), linkage.carrier_from_link(link));
  }
}

std::string mjcf_text(MjcfModel& model) {
  nest_bodies(model);
  // The bodies stand at the pose. With a `qpos`, the key would put the free bodies of an including scene at
  // the origin.
  xml::add(model.root.add_child("keyframe"), "key",
           {{"name", "pose"}, {"ctrl", xml::only_if(!model.controls.empty(), number_list(model.controls))}});
  for (xml::Element& section : model.root.children()) {
    if (!section.first_child() && section.attributes().empty()) section.detach();
  }
  refuse_overflow(model.root, model.output);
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
                 textures, texture_turns, second_texcoords, shapes, surfaces, effort_limits, damping},
                output);
  Linkage linkage = scene.linkage;
  pose_for_mujoco(linkage, output);
  const std::vector<PolynomialCoupling> fitted = fit_couplings(linkage, output);
  const SimulationOptions& simulation = options.simulation;
  const std::vector<LinkId> bases = choose_base(linkage, simulation.base, output);
  Solids solids;
  const MassProperties dummy_mass = complete_masses(linkage, solids, output);
  const double size = size_of(rough_bounds(linkage, world_poses(linkage)), linkage);
  const Colliders colliders = convex_colliders(linkage, size, solids, output);
  put_on_floor(linkage, bases, colliders, solids);

  MjcfModel model{linkage, output_turn(linkage, options.up, OutputUp::z), size,
                  moving_size(linkage, colliders).value_or(size), output};
  const Actuation actuation =
      plan_actuation(model, simulation, supports_of_bases(linkage, colliders, solids));
  if (output.failed()) return {};
  add_settings(model, actuation.timestep);
  start_bodies(model);
  MjcfMeshes meshes(model);
  if (simulation.floor) add_mjcf_floor(model, colliders);
  add_mjcf_visuals(model, meshes);
  add_mjcf_colliders(model, colliders, meshes);
  exclude_pairs(model, colliders, actuation.drives);
  add_mjcf_joints(model, actuation, fitted, dummy_mass);
  return mjcf_text(model);
}

}  // namespace daekit
