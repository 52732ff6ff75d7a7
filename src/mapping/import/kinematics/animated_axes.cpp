#include "mapping/import/kinematics/animated_axes.hpp"

namespace daekit {
namespace {

class AxisFinder {
 public:
  AxisFinder(KinematicsScene scene, std::span<const AxisBinding> bindings, const VisualScene& visual)
      : scene_(std::move(scene)) {
    for (std::size_t axis = 0; axis < scene_.axes.size(); ++axis)
      axes_.emplace(Key{static_cast<const xs::type*>(scene_.axes[axis].element), no_scope}, axis);
    for (const AxisBinding& binding : bindings) {
      if (binding.value.holder) axes_.emplace(Key{binding.value.holder, binding.value.scope}, binding.axis);
      const auto target = visual.find(text_or_empty(binding.element->target()), 0);
      if (target && dynamic_cast<const collada::rotate_type*>(target->transform))
        axes_.emplace(Key{target->transform, no_scope}, binding.axis);
    }
  }

  std::vector<AnimatedAxis> operator()(std::string_view path, const xs::type* element) const {
    std::vector<AnimatedAxis> found;
    for (const auto& instance : scene_.instances) {
      const Meaning meaning = scene_.scopes.resolve(path, instance.scope);
      if (const std::optional<std::size_t> axis = scene_.axis_of(meaning)) add(*axis, found);
      if (meaning.holder) add_all({meaning.holder, meaning.scope}, found);
    }
    if (found.empty()) add_all({element, no_scope}, found);
    return found;
  }

 private:
  /// An element; for a parameter, with the instance that it is in.
  using Key = std::pair<const void*, ScopeId>;

  void add(std::size_t index, std::vector<AnimatedAxis>& found) const {
    const KinematicsAxis& axis = scene_.axes[index];
    if (axis.built) found.push_back({{axis.built}, in_axis_units(axis, 1)});
  }

  void add_all(const Key& key, std::vector<AnimatedAxis>& found) const {
    for (auto [at, end] = axes_.equal_range(key); at != end; ++at) add(at->second, found);
  }

  KinematicsScene scene_;
  std::multimap<Key, std::size_t> axes_;
};

}  // namespace

decltype(Places::find_axes) axis_finder(KinematicsScene scene, std::span<const AxisBinding> bindings,
                                        const VisualScene& visual) {
  return AxisFinder(std::move(scene), bindings, visual);
}

}  // namespace daekit
