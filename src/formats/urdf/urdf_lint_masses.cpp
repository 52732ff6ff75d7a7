#include <fmt/format.h>

#include <daekit/linkage/poses.hpp>
#include <unordered_map>

#include "contact/neighbours.hpp"
#include "contact/solids.hpp"
#include "diagnostics/codes/formats.hpp"
#include "formats/urdf/urdf_lint.hpp"
#include "formats/urdf/urdf_values.hpp"
#include "linkage/internal/axis_chain.hpp"
#include "linkage/internal/inertia.hpp"
#include "scene/extent.hpp"

namespace daekit {
namespace {

class UrdfMassLint {
 public:
  UrdfMassLint(const Linkage& linkage, std::span<const UrdfLinkRecord> records, Reporter& reporter)
      : linkage_(linkage), records_(records), reporter_(reporter), poses_(world_poses(linkage)) {
    const LinearCouplings couplings(linkage);
    heads_ = rigid_bodies(linkage, [&](JointId joint) { return couplings.is_rigid(joint); });
    bodies_.resize(heads_.size());
    for (const UrdfLinkRecord& record : records) join_body(record);
  }

  void run() {
    const bool has_any_mass =
        std::any_of(records_.begin(), records_.end(), [&](const UrdfLinkRecord& record) {
          return mass_of(linkage_[record.link]) > 0 || !record.has_whole_mass;
        });
    for (const UrdfLinkRecord& record : records_) {
      if (mass_of(linkage_[record.link]) > 0) check_inertia(record);
      const RigidBody& body = bodies_[record.link.index];
      if (heads_[record.link.index] != record.link || !linkage_.parent_joint(record.link) ||
          body.mass.mass > 0 || !body.has_whole_mass)
        continue;
      reporter_.add(codes::massless_link, *record.element,
                    fmt::format("{} moves but has no mass{}", urdf_label(*record.element),
                                has_any_mass ? "" : "; no other link has one either"));
      if (!has_any_mass) return;
    }
  }

 private:
  /// The links that are fixed to one another, in the world.
  struct RigidBody {
    MassProperties mass{0, Eigen::Vector3d::Zero(), Eigen::Matrix3d::Zero()};
    Eigen::AlignedBox3d bounds;
    bool has_whole_mass = true;
    bool has_known_size = true;
  };

  /// Around its visuals and its collision shapes, in the link.
  Eigen::AlignedBox3d link_bounds(LinkId link) {
    Eigen::AlignedBox3d bounds;
    const auto add = [&](const std::shared_ptr<const Mesh>& mesh, const Eigen::Affine3d& link_from_mesh) {
      const auto [own, is_new] = mesh_bounds_.try_emplace(mesh);
      if (is_new) own->second = bounds_of(*mesh);
      if (!own->second.isEmpty()) bounds.extend(own->second.transformed(link_from_mesh));
    };
    for (const Widget& widget : linkage_.widgets(link)) add(widget.mesh, widget.link_from_mesh);
    for (const CollisionShape& shape : linkage_.shapes(link)) {
      if (shape.mesh) {
        add(shape.mesh, shape.link_from_shape);
      } else if (const Eigen::AlignedBox3d own = bounds_of(*solids_.mesh_of(shape)); !own.isEmpty()) {
        bounds.extend(own.transformed(Eigen::Affine3d(shape.link_from_shape)));
      }
    }
    return bounds;
  }

  void join_body(const UrdfLinkRecord& record) {
    RigidBody& body = bodies_[heads_[record.link.index].index];
    const Eigen::Affine3d world_from_link(poses_[record.link]);
    if (const auto& mass = linkage_[record.link].mass_properties; mass && mass->mass > 0)
      add_body(body.mass, transformed(*mass, world_from_link));
    if (const Eigen::AlignedBox3d own = link_bounds(record.link); !own.isEmpty())
      body.bounds.extend(own.transformed(world_from_link));
    const auto shapes = linkage_.shapes(record.link);
    body.has_whole_mass = body.has_whole_mass && record.has_whole_mass;
    body.has_known_size = body.has_known_size && record.has_whole_geometry &&
                          std::none_of(shapes.begin(), shapes.end(), [](const CollisionShape& shape) {
                            return shape.kind == ShapeKind::plane;
                          });
  }

  void check_inertia(const UrdfLinkRecord& record) {
    const MassProperties mass = linkage_[record.link].mass_properties.value_or(MassProperties());
    const xml::Element& inertial = *urdf_child(*record.element, "inertial");
    const LinkId head = heads_[record.link.index];
    const RigidBody& body = bodies_[head.index];
    if (!mass.inertia) return;
    const xml::Element& inertia = *urdf_child(inertial, "inertia");
    const Eigen::Vector3d moments = principal_inertia(*mass.inertia).moments;
    if (is_possible_inertia(*mass.inertia)) return check_size(record, mass, moments[2], inertial);
    // A point or a rod is sound where it stands still, or is a part of a body that is.
    const bool is_thin = mass.inertia->isZero(0) ||
                         is_possible_inertia(*mass.inertia + 1e-9 * moments[2] * Eigen::Matrix3d::Identity());
    const bool is_carried =
        !linkage_.parent_joint(head) || !body.mass.inertia || is_possible_inertia(*body.mass.inertia);
    if (is_thin && is_carried) return;
    reporter_.add(
        codes::impossible_inertia, inertia,
        fmt::format("{} has the principal moments {:.4g}, {:.4g} and {:.4g}, of which {}",
                    urdf_label(inertia), moments[0], moments[1], moments[2],
                    is_thin || moments[0] < -1e-9 * moments[2] ? "one is not positive"
                                                               : "one is more than the other two together"));
  }

  /// No solid has a radius of gyration above half its diagonal about its middle, and a ball's is 0.18 of it.
  void check_size(const UrdfLinkRecord& record, const MassProperties& mass, double largest_moment,
                  const xml::Element& inertial) {
    constexpr double placeholder_kilograms = 1e-3;
    const RigidBody& body = bodies_[heads_[record.link.index].index];
    const Eigen::AlignedBox3d own = link_bounds(record.link);
    const double kilograms = mass.mass.value_or(0);
    if (!body.has_known_size || own.isEmpty() || kilograms <= placeholder_kilograms) return;
    const double body_size = body.bounds.diagonal().norm();
    const double own_size = own.diagonal().norm();
    if (!std::isnormal(own_size)) return;
    const double gyration = std::sqrt(largest_moment / kilograms);
    if (gyration > body_size || gyration < own_size / 100) {
      const xml::Element& inertia = *urdf_child(inertial, "inertia");
      reporter_.add(
          codes::implausible_inertia, inertia,
          fmt::format("{} is far too {}: its radius of gyration is {:.3g} m, and the link is {:.3g} m across",
                      urdf_label(inertia), gyration > body_size ? "large" : "small", gyration, own_size));
    } else if (const double apart = body.bounds.exteriorDistance(poses_[record.link] * mass.com);
               apart > body_size) {
      reporter_.add(
          codes::implausible_inertia, inertial,
          fmt::format("the centre of mass of {} is {:.3g} m outside it, and the link is {:.3g} m across",
                      urdf_label(*record.element), apart, own_size));
    }
  }

  const Linkage& linkage_;
  std::span<const UrdfLinkRecord> records_;
  Reporter& reporter_;
  Poses poses_;
  Solids solids_;
  std::vector<LinkId> heads_;      ///< By link: the topmost of its body.
  std::vector<RigidBody> bodies_;  ///< By those.
  std::unordered_map<std::shared_ptr<const Mesh>, Eigen::AlignedBox3d> mesh_bounds_;
};

}  // namespace

void lint_urdf_masses(const Linkage& linkage, std::span<const UrdfLinkRecord> records, Reporter& reporter) {
  UrdfMassLint(linkage, records, reporter).run();
}

}  // namespace daekit
