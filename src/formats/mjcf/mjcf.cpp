#include <daekit/linkage/statics.hpp>

#include "formats/common/encoders.hpp"
#include "formats/common/losses.hpp"
#include "formats/mjcf/mjcf_geoms.hpp"
#include "formats/mjcf/mjcf_joints.hpp"
#include "formats/robots/masses.hpp"
#include "linkage/internal/inertia.hpp"
#include "scene/extent.hpp"

namespace daekit {
namespace {

/// MuJoCo's parser refuses XML that is nested 500 deep.
constexpr std::size_t most_nested_bodies = 490;

bool is_nested_too_deeply(const Linkage& linkage) {
  std::vector<std::size_t> depths(linkage.links().size());
  for (const LinkId link : linkage.depth_first()) {
    const LinkId carrier = linkage.carrier(link);
    depths[link.index] = (carrier ? depths[carrier.index] : 0) + 1;
    if (depths[link.index] > most_nested_bodies) return true;
  }
  return false;
}

void start_bodies(MjcfSheet& sheet) {
  const Linkage& linkage = sheet.linkage;
  sheet.body_names.reserve(sheet.world.name);
  const std::vector<std::string> names = robot_names(linkage, linkage.links(), sheet.body_names);
  for (const LinkId link : linkage.links()) {
    MjcfBody& body = sheet.bodies.emplace_back(MjcfBody{attribute_text(names[link.index])});
    if (const auto& mass = linkage[link].mass_properties) body.lines.push_back(mjcf_inertial(sheet, *mass));
    for (const Subframe& subframe : linkage.subframes(link))
      sheet.add_site(body, names[link.index] + '_' + subframe.name, subframe.pose);
  }
}

/// The content of `<worldbody>`. It lists the joints' positions in the same order.
std::vector<std::string> nest_bodies(MjcfSheet& sheet, std::vector<double>& positions) {
  const Linkage& linkage = sheet.linkage;
  std::vector<std::string> lines = sheet.world.lines;
  positions = sheet.world.positions;
  std::vector<LinkId> open;
  const auto add_line = [&](const std::string& line) {
    lines.push_back(std::string(2 * std::min<std::size_t>(open.size(), 32), ' ') + line);
  };
  const auto close_down_to = [&](LinkId carrier) {
    while (!open.empty() && open.back() != carrier) {
      open.pop_back();
      add_line("</body>");
    }
  };
  for (const LinkId link : linkage.depth_first()) {
    const LinkId carrier = linkage.carrier(link);
    const MjcfBody& body = sheet.body(link);
    close_down_to(carrier);
    add_line(fmt::format(R"(<body name="{}"{}>)", body.name,
                         sheet.placement(sheet.in_body(carrier, linkage.carrier_from_link(link)))));
    open.push_back(link);
    for (const std::string& line : body.lines) add_line(line);
    positions.insert(positions.end(), body.positions.begin(), body.positions.end());
  }
  close_down_to({});
  return lines;
}

std::string mjcf_text(MjcfSheet& sheet, double timestep) {
  const std::string stem = sheet.output.stem();
  std::string text = fmt::format(R"(<?xml version="1.0" encoding="utf-8"?>
<!-- {}. -->
<mujoco model="{}">
  <compiler angle="radian" inertiafromgeom="false"/>
  <option timestep="{}" integrator="implicitfast" gravity="{}"/>
  <default>
    <equality solref="{} 1" solimp="0.9999 0.9999 0.001"/>
    <site group="4" size="{:.3g}"/>
    <default class="visual"><geom type="mesh" contype="0" conaffinity="0" group="2"/></default>
    <default class="collision"><geom group="3"/></default>
  </default>
)",
                                 maker_mark, attribute_text(stem), timestep,
                                 number_list((sheet.turn.linear() * gravity_of(sheet.linkage)).eval()),
                                 2 * timestep, sheet.size * sheet.linkage.meter / 100);
  const auto add_section = [&](std::string_view name, const std::vector<std::string>& lines) {
    if (!lines.empty()) text += fmt::format("  <{0}>\n    {1}\n  </{0}>\n", name, fmt::join(lines, "\n    "));
  };
  std::vector<double> positions;
  add_section("asset", sheet.assets);
  add_section("worldbody", nest_bodies(sheet, positions));
  add_section("contact", sheet.exclusions);
  add_section("tendon", sheet.tendons);
  add_section("equality", sheet.equalities);
  add_section("actuator", sheet.actuators);
  const auto list = [](const char* name, const std::vector<double>& numbers) {
    return numbers.empty() ? "" : fmt::format(R"( {}="{}")", name, number_list(numbers));
  };
  add_section("keyframe", {fmt::format(R"(<key name="pose"{}{}/>)", list("qpos", positions),
                                       list("ctrl", sheet.controls))});
  return text + "</mujoco>\n";
}

}  // namespace

std::string mjcf_inertial(const MjcfSheet& sheet, const MassProperties& body) {
  const double meter = sheet.linkage.meter;
  auto [moments, axes] = principal_inertia(body.inertia.value_or(Eigen::Matrix3d::Zero()) * meter * meter);
  moments[2] =
      std::min(moments[2], (moments[0] + moments[1]) * (1 - 1e-12));  // MuJoCo allows for no rounding.
  return fmt::format(R"(<inertial pos="{}"{} mass="{:.15g}" diaginertia="{:.15g}"/>)", sheet.metres(body.com),
                     sheet.placement(Pose(axes)), body.mass.value_or(0), fmt::join(moments, " "));
}

std::string encode_mjcf(const Subject& subject, const FormatOptions& options, Output& output) {
  if (is_nested_too_deeply(subject.linkage)) {
    output.report(codes::output_too_large,
                  fmt::format("MuJoCo cannot read a chain of more than {} links", most_nested_bodies),
                  "Convert a part with --root, or write .urdf.");
    return {};
  }
  using enum Feature;
  report_losses(subject, "MJCF",
                {hierarchy, motion, closures, couplings, masses, subframes, springs, gravity, materials,
                 textures, second_texcoords, shapes, surfaces, effort_limits, damping},
                output);
  Linkage linkage = subject.linkage;
  pose_for_mujoco(linkage, output);
  const std::vector<PolynomialCoupling> fitted = fit_couplings(linkage, output);
  Solids solids;
  const MassProperties token = complete_masses(linkage, solids, output);
  MjcfSheet sheet{linkage, output_turn(linkage, options.up, OutputUp::z),
                  size_of(rough_bounds(linkage, world_poses(linkage)), linkage), output};
  const Servos servos = plan_servos(sheet);
  if (output.failed()) return {};
  start_bodies(sheet);
  add_mjcf_geoms(sheet, solids);
  add_mjcf_joints(sheet, servos, fitted, token);
  return mjcf_text(sheet, servos.timestep);
}

}  // namespace daekit
