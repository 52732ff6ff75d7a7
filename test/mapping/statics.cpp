// Statics and the robot formats, on random linkages.
#include <daekit/linkage/statics.hpp>
#include <daekit/linkage/summary.hpp>
#include <daekit/pipeline/convert.hpp>
#include <daekit/pipeline/load.hpp>

#include "linkage/internal/dofs.hpp"
#include "test/mapping/state.hpp"
#include "test/support/catch.hpp"

using namespace daekit;

TEST_CASE("without loops, an effort is the derivative of the energy") {
  std::mt19937 random(5);
  for (int round = 0; round < 40; ++round) {
    Linkage linkage = test::random_linkage(random);
    while (!linkage.closures().empty()) linkage.remove(linkage.closures().back());
    for (const DofId follower : linkage.coupled_dofs()) linkage[follower].lock = unset;
    const std::vector<double> efforts = find_efforts(linkage).value();
    auto effort = efforts.begin();
    for_each_dof(linkage, [&](DofId dof) {
      const double found = *effort++;
      if (linkage.coupling(dof) != nullptr || is_set(linkage[dof].lock)) return;
      const auto energy_at = [&](double shift) {
        Linkage moved = linkage;
        set_values(moved, std::array{Setting{dof, linkage[dof].value + shift}});
        return potential_energy(moved);
      };
      CHECK(found * si_factor(linkage, dof) ==
            Approx((energy_at(1e-5) - energy_at(-1e-5)) / 2e-5).epsilon(1e-5).margin(1e-5));
    });
  }
}

TEST_CASE("any linkage reads back from COLLADA kinematics in its pose, and can be written as MJCF") {
  std::mt19937 random(6);
  for (int round = 0; round < 25; ++round) {
    CAPTURE(round);
    Linkage linkage = test::random_linkage(random);
    CHECK(write_linkage_to_memory(linkage, "a.xml"));
    // The hinges of a chain have other values than the rotation vector that a formula reads.
    for (const DofId dof : linkage.coupled_dofs()) linkage.uncouple(dof);
    const Result<OutputFiles> files = write_linkage_to_memory(linkage, "a.zae", {.kinematics = true});
    REQUIRE(files);
    const Result<Linkage> read =
        load_file(Input::memory(files->front().bytes), {.from = LoadFrom::kinematics});
    REQUIRE(read);
    const Summary wanted = summarise(linkage, world_poses(linkage));
    const Summary found = summarise(*read, world_poses(*read));
    CHECK(found.closures == wanted.closures);
    CHECK(found.mass == Approx(wanted.mass));
    CHECK(found.area == Approx(wanted.area).epsilon(1e-5));
    CHECK((wanted.bounds.isEmpty() || found.bounds.isApprox(wanted.bounds, 1e-5)));
    CHECK((centre_of_mass(*read, world_poses(*read)).position -
           centre_of_mass(linkage, world_poses(linkage)).position)
              .norm() < 1e-6);
  }
}
