#include "formats/robots/masses.hpp"

#include <fmt/format.h>

#include "contact/neighbours.hpp"
#include "formats/common/wording.hpp"
#include "linkage/internal/axis_chain.hpp"
#include "linkage/internal/inertia.hpp"
#include "scene/extent.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

constexpr double density_of_water = 1000;
/// In SI units. MuJoCo takes a tenth of it for no mass or inertia at all.
constexpr double least_simulated = 1e-14;

/// The link's shapes, filled with water. Nothing if they have no volume.
std::optional<MassProperties> mass_by_geometry(const Linkage& linkage, LinkId link, Solids& solids) {
  MassProperties total{0, Eigen::Vector3d::Zero(), Eigen::Matrix3d::Zero()};
  for (const CollisionShape& shape : solids.shapes_of(linkage, link)) {
    if (const MassProperties piece = solids.mass_of(shape); piece.mass) add_body(total, piece);
  }
  const double kilograms = total.mass.value_or(0) * std::pow(linkage.meter, 3) * density_of_water;
  return std::isnormal(kilograms) ? std::optional(with_mass(total, kilograms)) : std::nullopt;
}

class MassEstimator {
 public:
  MassEstimator(Linkage& linkage, Solids& solids, Output& output)
      : linkage_(linkage),
        solids_(solids),
        output_(output),
        couplings_(linkage),
        bodies_(rigid_bodies(linkage, [&](JointId joint) { return couplings_.is_rigid(joint); })),
        radius_(size_of(rough_bounds(linkage, world_poses(linkage)), linkage) / 20) {}

  MassProperties run() {
    for (const LinkId link : linkage_.links()) mend_inertia(link);
    const std::vector<bool> lacked_mass = lack_mass();
    double total = 0;
    for (const LinkId link : linkage_.links()) {
      output_.context.check_stop();
      const auto filled =
          lacked_mass[bodies_[link.index].index] ? mass_by_geometry(linkage_, link, solids_) : std::nullopt;
      if (filled && is_usable(*filled)) {
        linkage_[link].mass_properties = filled;
        report(link, fmt::format("moves but has no mass, and gets {} kg, as if it were water",
                                 rounded(filled->mass.value_or(0))));
      }
      total += mass_of(linkage_[link]);
    }
    MassProperties dummy_mass = ball_of(std::max(1e-5 * (total > 0 ? total : 1e3), least_simulated));
    const std::vector<bool> lacks_mass = lack_mass();
    for (const LinkId link : linkage_.links()) {
      if (!lacks_mass[link.index]) continue;
      linkage_[link].mass_properties = dummy_mass;
      report(link, fmt::format("moves but has neither mass nor volume, and gets {} kg",
                               rounded(dummy_mass.mass.value_or(0))));
    }
    return dummy_mass;
  }

 private:
  [[nodiscard]] double least_inertia() const { return least_simulated / (linkage_.meter * linkage_.meter); }

  [[nodiscard]] MassProperties ball_of(double kilograms) const {
    return {kilograms, Eigen::Vector3d::Zero(),
            Eigen::Matrix3d::Identity() * std::max(0.4 * kilograms * radius_ * radius_, least_inertia())};
  }

  [[nodiscard]] bool is_usable(const MassProperties& mass) const {
    return mass.inertia && is_possible_inertia(*mass.inertia) &&
           principal_inertia(*mass.inertia).moments[0] >= least_inertia();
  }

  /// By link: whether it heads a body that moves and has no mass.
  [[nodiscard]] std::vector<bool> lack_mass() const {
    std::vector<bool> lacks(bodies_.size());
    for (const LinkId link : linkage_.links()) {
      const JointId joint = linkage_.parent_joint(link);
      lacks[link.index] = joint && !couplings_.is_rigid(joint);
    }
    for (const LinkId link : linkage_.links()) {
      if (mass_of(linkage_[link]) > 0) lacks[bodies_[link.index].index] = false;
    }
    return lacks;
  }

  void mend_inertia(LinkId link) {
    std::optional<MassProperties>& given = linkage_[link].mass_properties;
    const double kilograms = mass_of(linkage_[link]);
    if (!(kilograms >= least_simulated)) given.reset();
    if (!given || is_usable(*given)) return;
    const std::string_view fault =
        given->inertia ? "has an inertia that no solid can have" : "has a mass but no inertia";
    const std::optional<MassProperties> filled = mass_by_geometry(linkage_, link, solids_);
    const bool fits = filled && is_usable(with_mass(*filled, kilograms));
    given->inertia = (fits ? with_mass(*filled, kilograms) : ball_of(kilograms)).inertia;
    report(link, fmt::format("{}, and gets that of {}", fault, fits ? "its geometry" : "a small ball"));
  }

  void report(LinkId link, const std::string& what) {
    output_.report(codes::inertia_estimated, fmt::format("link {} {}", quote(linkage_.name(link)), what));
  }

  Linkage& linkage_;
  Solids& solids_;
  Output& output_;
  LinearCouplings couplings_;
  std::vector<LinkId> bodies_;
  double radius_;
};

}  // namespace

MassProperties complete_masses(Linkage& linkage, Solids& solids, Output& output) {
  return MassEstimator(linkage, solids, output).run();
}

}  // namespace daekit
