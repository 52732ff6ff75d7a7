#include "pipeline/urdf_dialects.hpp"

#include <fmt/format.h>

#include "diagnostics/codes/formats.hpp"
#include "formats/urdf/urdf_reader.hpp"
#include "semantics/elements.hpp"

namespace daekit {
namespace {

/// Sets those that are absent to 0, and returns their names.
std::vector<std::string_view> fill_with_zeros(xml::Element& element, Names attributes) {
  std::vector<std::string_view> absent = split_words(attributes);
  std::erase_if(absent, [&](std::string_view name) { return element.find_attribute(name).has_value(); });
  for (const std::string_view name : absent) element.set_attribute(name, "0");
  return absent;
}

void trim_numbers(xml::Element& element) {
  for (const xml::Attribute& attribute :
       std::vector(element.attributes().begin(), element.attributes().end())) {
    if (attribute.value != trim(attribute.value))
      element.set_attribute(attribute.name, std::string(trim(attribute.value)));
  }
}

class Rewriter {
 public:
  Rewriter(Severity of_tolerated, Reporter& reporter) : of_tolerated_(of_tolerated), reporter_(reporter) {}

  void rewrite_link(xml::Element& link) {
    for (xml::Element& part : link.children()) {
      if (part.is("inertial")) rewrite_inertial(part);
      if (xml::Element* material = part.child("material"); material && !material->find_attribute("name"))
        material->set_attribute("name", "");
      xml::Element* shape = part.child("geometry") ? part.child("geometry")->first_child() : nullptr;
      if (shape && shape->is("capsule")) shape->rename("cylinder");
      if (shape && shape->is("plane")) {
        shape->rename("sphere");
        shape->set_attribute("radius", "0");
      }
    }
  }

  void rewrite_joint(xml::Element& joint) {
    if (joint.attribute("type") == "spherical") joint.set_attribute("type", "floating");
    const bool has_one_axis = !is_one_of(joint.attribute("type"), "fixed floating planar");
    for (xml::Element& part : joint.children()) {
      if (is_one_of(part.name(), "safety_controller calibration") ||
          (!has_one_axis && is_one_of(part.name(), "limit dynamics"))) {
        part.detach();
      } else if (part.is("limit")) {
        rewrite_limit(part);
      } else if (part.is("dynamics")) {
        fill_with_zeros(part, "damping");
      }
    }
  }

 private:
  void tolerate(const xml::Element& element, const std::vector<std::string_view>& lacks,
                std::string_view outcome) {
    reporter_.add(of_tolerated_, codes::invalid_urdf, element,
                  fmt::format("the <{}> has no {}; {}", element.name(), fmt::join(lacks, " or "), outcome));
  }

  void rewrite_limit(xml::Element& limit) {
    if (const auto absent = fill_with_zeros(limit, "effort velocity"); !absent.empty())
      tolerate(limit, absent, "there is no such limit");
    for (const std::string_view name : {"lower", "upper", "effort", "velocity"}) {
      if (is_endless_limit(limit.attribute(name))) limit.set_attribute(name, "0");
    }
  }

  void rewrite_inertial(xml::Element& inertial) {
    if (!inertial.child("mass")) {
      tolerate(inertial, {"<mass>"}, "it is left out");
      inertial.detach();
    } else if (xml::Element* inertia = inertial.child("inertia")) {
      if (const auto absent = fill_with_zeros(*inertia, "ixy ixz iyz"); !absent.empty())
        tolerate(*inertia, absent, "0 is taken");
    } else {
      tolerate(inertial, {"<inertia>"}, "the link has only a mass");
      fill_with_zeros(inertial.add_child("inertia"), "ixx ixy ixz iyy iyz izz");
    }
  }

  Severity of_tolerated_;
  Reporter& reporter_;
};

}  // namespace

void rewrite_for_urdfdom(xml::Element& robot, bool geometry, Severity of_tolerated, Reporter& reporter) {
  if (robot.attribute("name").empty()) robot.set_attribute("name", "robot");
  robot.remove_attribute("version");
  for (xml::Element* element : collect(robot, [](const xml::Element& /*any*/) { return true; })) {
    if (!geometry && is_one_of(element->name(), "visual material")) element->detach();
    if (is_one_of(element->name(),
                  "origin axis limit dynamics mass inertia box sphere cylinder capsule color"))
      trim_numbers(*element);
  }
  Rewriter rewriter(of_tolerated, reporter);
  for (xml::Element& link : robot.children("link")) rewriter.rewrite_link(link);
  for (xml::Element& joint : robot.children("joint")) rewriter.rewrite_joint(joint);
}

}  // namespace daekit
