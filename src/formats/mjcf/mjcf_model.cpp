#include "formats/mjcf/mjcf_model.hpp"

#include "linkage/internal/inertia.hpp"

namespace daekit {

xml::Element& MjcfModel::place(xml::Element& element, const Pose& pose) const {
  if (!pose.translation().isZero(0)) element.set_attribute("pos", metres(pose.translation()));
  if (!pose.linear().isIdentity(1e-15)) {
    const std::array<double, 7> numbers = pose_numbers(pose);
    element.set_attribute("quat", number_list(std::span(numbers).subspan(3)));
  }
  return element;
}

MjcfBody MjcfModel::make_body(std::string name, const std::optional<MassProperties>& mass) {
  xml::Element& element = xml::set(tree.create(tree.intern("body")), {{"name", name}});
  if (mass) {
    const double meter = linkage.meter;
    auto [moments, axes] = principal_inertia(mass->inertia.value_or(Eigen::Matrix3d::Zero()) * meter * meter);
    // MuJoCo allows for no rounding.
    moments[2] = std::min(moments[2], (moments[0] + moments[1]) * (1 - 1e-12));
    xml::Element& inertial = xml::add(element, "inertial", {{"pos", metres(mass->com)}});
    place(inertial, Pose(axes));
    xml::set(inertial, {{"mass", number_text(mass->mass.value_or(0))},
                        {"diaginertia", fmt::format("{:.15g}", fmt::join(moments, " "))}});
  }
  return {std::move(name), element};
}

void MjcfModel::nest(MjcfBody& child, LinkId link, const Pose& pose) {
  body(link).element.insert(place(child.element, in_body(link, pose)));
}

xml::Element& MjcfModel::add_geom(LinkId link, std::string_view role, xml::Attributes attributes,
                                  const Pose& pose) {
  xml::Element& holder = body(link).element;
  // MuJoCo 3.3 refuses to work out a centre of mass from several geoms that weigh nothing.
  if (holder.is("body") && !holder.child("inertial") && holder.child("geom")) {
    xml::set(holder.add_child("inertial", holder.first_child()),
             {{"pos", "0 0 0"}, {"mass", "0"}, {"diaginertia", "0 0 0"}});
  }
  xml::Element& geom = xml::add(holder, "geom",
                                {{"name", geom_names.claim(fmt::format("{}_{}", body(link).name, role))},
                                 {"class", fmt::format("{}_{}", class_name, role)}});
  return place(xml::set(geom, attributes), pose);
}

std::string MjcfModel::add_site(MjcfBody& to, const std::string& wanted, const Pose& pose) {
  std::string name = site_names.claim(printable(wanted));
  place(xml::add(to.element, "site", {{"name", name}, {"class", class_name}}), pose);
  return name;
}

}  // namespace daekit
