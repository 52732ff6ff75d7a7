// Measures forward kinematics and the solver against their targets. Exits 1 if one is missed.
#include <cstdio>
#include <ctime>

#include "bench/kinematics/peer.hpp"
#include "test/linkage/allocations.hpp"
#include "test/linkage/mechanisms.hpp"

namespace {

using namespace daekit;
using namespace daekit::test;

using Work = std::function<void(std::size_t)>;
using Times = std::pair<double, double>;

void require(bool holds, const char* message) {
  if (!holds) throw std::runtime_error(message);
}

/// The CPU seconds of one call, averaged over `calls`.
double seconds_each(const Work& work, std::size_t calls) {
  const std::clock_t start = std::clock();
  for (std::size_t k = 0; k < calls; ++k) work(k);
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / static_cast<double>(calls);
}

/// The best of 15 alternating batches of at least 20 ms.
Times compare(const Work& first, const Work& second) {
  const auto batch_size = [](const Work& work) {
    std::size_t calls = 1;
    while (seconds_each(work, calls) * static_cast<double>(calls) < 0.02) calls *= 2;
    return calls;
  };
  const std::size_t first_calls = batch_size(first);
  const std::size_t second_calls = batch_size(second);
  Times best{1e9, 1e9};
  for (int round = 0; round < 15; ++round) {
    best.first = std::min(best.first, seconds_each(first, first_calls));
    best.second = std::min(best.second, seconds_each(second, second_calls));
  }
  return best;
}

bool report(const std::string& what, const std::string& against, const Times& times, double limit) {
  const double ratio = times.first / times.second;
  std::printf("| %s | %.3f | %s | %.3f | %.2f | %g | %s |\n", what.c_str(), times.first * 1e6,
              against.c_str(), times.second * 1e6, ratio, limit, ratio <= limit ? "met" : "MISSED");
  return ratio <= limit;
}

/// A trunk of seven joints, from which any further joints branch in limbs of up to six.
std::vector<RobotJoint> make_robot(int size) {
  Dice dice(1);
  std::vector<RobotJoint> joints;
  joints.reserve(static_cast<std::size_t>(size));
  for (int k = 0; k < size; ++k)
    joints.push_back({k > 6 && k % 6 == 1 ? k / 3 : k - 1, dice.pose(0.3), k % 3});
  return joints;
}

bool forward_kinematics(int size) {
  const std::vector<RobotJoint> joints = make_robot(size);
  Linkage linkage;
  LinkId last;
  for (const RobotJoint& joint : joints) {
    const LinkId parent = joint.parent < 0 ? LinkId{} : LinkId{static_cast<std::uint32_t>(joint.parent)};
    last = add(linkage, "link", parent,
               axis_joint(JointType::revolute, joint.placement, Vector3d::Unit(joint.axis)));
  }
  Dice dice(2);
  std::vector<Eigen::VectorXd> values(64, Eigen::VectorXd(size));
  for (Eigen::VectorXd& q : values) std::generate(q.begin(), q.end(), [&] { return dice.between(-2, 2); });

  ForwardKinematics kinematics(linkage);
  const Peer peer = make_peer(joints);
  const std::function<Pose(const Eigen::VectorXd&)> pose = [&](const Eigen::VectorXd& q) {
    return kinematics.update({q.data(), joints.size()})[last];
  };
  const std::size_t allocated = allocations();
  const Pose ours = pose(values[0]);
  require(allocations() == allocated, "forward kinematics allocates");
  require(distance(ours, peer.pose(values[0])) < 1e-12, "the two libraries disagree");
  return report("Forward kinematics, " + std::to_string(size) + " joints", "Pinocchio " + peer.version,
                compare([&](std::size_t k) { pose(values[k % 64]); },
                        [&](std::size_t k) { peer.pose(values[k % 64]); }),
                1.5);
}

/// Each move takes the platform about 1% of its height, in a new direction.
bool stewart_platform() {
  const Stewart stewart;
  Dice dice(3);
  std::vector<SolveRequest> requests(64);
  for (SolveRequest& request : requests)
    request = holding(stewart.struts_for(stewart.home * dice.pose(0.007)));
  Solver solver(stewart.linkage);
  ForwardKinematics kinematics(stewart.linkage);
  const std::vector<double> values = all_values(stewart.linkage);
  return report(
      "Stewart platform, re-solved after a small move", "its forward kinematics",
      compare(
          [&](std::size_t k) { require(solver.solve(requests[k % 64]).converged, "the platform is open"); },
          [&](std::size_t) { kinematics.update(values); }),
      300);
}

/// Each solve starts afresh, so it includes the analysis. Every ram extends by 1% of a bar.
bool truss(Truss::Tree tree, const std::string& label) {
  constexpr double stroke = 0.01;
  const auto solving = [&](int loops) -> Work {
    const Truss truss(loops, tree);
    const SolveRequest request = truss.extending(stroke);
    ForwardKinematics kinematics(truss.linkage);
    const Pose last = kinematics.update(solve(truss.linkage, request).values)[truss.last];
    require((last * Vector3d::UnitX() - truss.tip(stroke)).norm() < 1e-6, "the truss has the wrong shape");
    return [truss, request](std::size_t) {
      require(solve(truss.linkage, request).converged, "the truss is open");
    };
  };
  return report("Truss of 1,000 joints and 300 " + label, "a tenth of it", compare(solving(300), solving(30)),
                30);
}

}  // namespace

int main() try {
  std::puts("| Task | CPU µs | Compared with | CPU µs | Ratio | Target | |\n|---|--:|---|--:|--:|--:|---|");
  const std::array met{forward_kinematics(7), forward_kinematics(90), stewart_platform(),
                       truss(Truss::Tree::diagonals, "short loops"),
                       truss(Truss::Tree::chords, "long loops")};
  return std::count(met.begin(), met.end(), false) == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "kinematics: %s\n", error.what());
  return 2;
}
