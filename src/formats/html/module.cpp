// The WebAssembly module of the viewer: the linkage layer behind a few functions. viewer/src/mechanism.js
// calls them.
#include "formats/html/packing.hpp"
#include "formats/html/sliders.hpp"

#define DAEKIT_EXPORT(name) extern "C" __attribute__((export_name(#name)))

namespace {

std::vector<double> shared_numbers;
std::optional<daekit::Sliders> page_sliders;
std::vector<daekit::Clip> page_clips;

}  // namespace

// The C++ library for WebAssembly cannot unwind. Only misuse throws, and that stops the module.
extern "C" void* __cxa_allocate_exception(std::size_t /*size*/) noexcept { __builtin_trap(); }
extern "C" void __cxa_throw(void* /*error*/, void* /*type*/, void* /*destructor*/) { __builtin_trap(); }

/// Room for the packed kinematics, or for all joint values, which the page fills before it calls `load` or
/// `restore`.
DAEKIT_EXPORT(reserve) double* daekit_reserve(std::size_t count) {
  shared_numbers.resize(count);
  return shared_numbers.data();
}

DAEKIT_EXPORT(load) void daekit_load() {
  daekit::Kinematics kinematics = daekit::unpack_kinematics(shared_numbers);
  page_sliders.emplace(std::move(kinematics.linkage));
  page_clips = std::move(kinematics.clips);
}

DAEKIT_EXPORT(restore) void daekit_restore() { page_sliders->restore(shared_numbers); }

DAEKIT_EXPORT(play) void daekit_play(std::uint32_t clip, double time) {
  page_sliders->play(page_clips[clip], time);
}

/// Returns a MoveOutcome.
DAEKIT_EXPORT(move) int daekit_move(std::uint32_t joint, std::uint32_t index, double value) {
  return static_cast<int>(page_sliders->move({{joint}, index}, value));
}

/// Returns a RestOutcome.
DAEKIT_EXPORT(settle) int daekit_settle() { return static_cast<int>(page_sliders->come_to_rest()); }

DAEKIT_EXPORT(reset) void daekit_reset() { page_sliders->reset(); }

DAEKIT_EXPORT(freedoms) std::size_t daekit_freedoms() {
  return daekit::count_freedoms(page_sliders->linkage());
}

/// Whether the DoF was moved, and has not been in the way since.
DAEKIT_EXPORT(holds) bool daekit_holds(std::uint32_t joint, std::uint32_t index) {
  const std::span<const daekit::Setting> held = page_sliders->held();
  return std::any_of(held.begin(), held.end(), [&](const daekit::Setting& setting) {
    return setting.dof == daekit::DofId{{joint}, index};
  });
}

/// Each link's matrix in the world (16 numbers, by columns, in metres), each closure's error (a length in
/// the linkage's unit, and an angle), then all joint values.
DAEKIT_EXPORT(state) const double* daekit_state() {
  const daekit::Linkage& linkage = page_sliders->linkage();
  const daekit::Poses poses = daekit::world_poses(linkage);
  shared_numbers.clear();
  for (const daekit::LinkId link : linkage.links()) {
    daekit::Pose pose = poses[link];
    pose.translation() *= linkage.meter;
    shared_numbers.insert(shared_numbers.end(), pose.data(), pose.data() + 16);
  }
  for (const daekit::JointId closure : linkage.closures()) {
    const daekit::PoseError error = daekit::joint_error(linkage, poses, closure);
    shared_numbers.insert(shared_numbers.end(), {error.translation, error.rotation});
  }
  const std::vector<double> values = daekit::all_values(linkage);
  shared_numbers.insert(shared_numbers.end(), values.begin(), values.end());
  return shared_numbers.data();
}
