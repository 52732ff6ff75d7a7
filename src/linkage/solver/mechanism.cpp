#include "linkage/solver/mechanism.hpp"

namespace daekit::linkage {
namespace {

Expression::Values inputs_of(const Mechanism::Follower& follower, const Configuration& configuration) {
  return [&follower, &configuration](DofId dof) {
    const auto found = std::lower_bound(follower.inputs.begin(), follower.inputs.end(), dof);
    return configuration
        .values[follower.input_variables[static_cast<std::size_t>(found - follower.inputs.begin())]];
  };
}

void move_body(Mechanism::Body& body, const Configuration& configuration) {
  body.after = body.before;
  if (body.count > 0) body.motion.apply(&configuration.values[body.first], body.after);
}

}  // namespace

void Mechanism::aim(std::span<const Reach> reach) {
  for (Loop& loop : loops_) {
    if (loop.ends.closure) continue;
    const Reach& target = reach[loop.ends.index];
    loop.joint.offset.setIdentity();
    loop.joint.offset.translation() = target.position;
    if (target.orientation) {
      loop.joint.offset.linear() =
          Eigen::Quaterniond(target.orientation->coeffs().stableNormalized()).matrix();
    }
    loop.end_offset = compose(loop.body_from_child, target.link_from_frame);
  }
}

void Mechanism::fit_joint(Loop& loop, Configuration& configuration) const {
  const Body& joint = loop.joint;
  const Eigen::Matrix3d inverse = joint.before.linear().transpose();
  const Eigen::Vector3d shift = inverse * (loop.end.translation() - joint.before.translation());
  const Eigen::Matrix3d rotation = inverse * loop.end.linear();
  const auto fit = [&](std::size_t variable, double value) {
    if (configuration.held[variable] == 0)
      configuration.values[variable] = configuration.bounds[variable].clamp(value);
  };

  std::size_t next = joint.first;
  for (const Component component : components(joint.motion.type)) {
    if (!is_angle(component)) fit(next++, shift[static_cast<int>(component)]);
  }
  if (next + 1 == joint.first + joint.count) {
    const double angle = std::atan2(rotation(1, 0) - rotation(0, 1), rotation(0, 0) + rotation(1, 1));
    fit(next, nearest_equivalent(angle, configuration.values[next]));
  } else if (has_ball(joint.motion.type)) {
    Eigen::Map<Eigen::Vector3d> values(&configuration.values[next]);
    const Eigen::Vector3d e = nearest_equivalent(log_rotation(rotation), loop.home.value_or(values));
    // The three are fitted together or not at all: with one restrained, the others' best values differ.
    for (int k = 0; k < 3; ++k, ++next) {
      if (configuration.held[next] != 0 || configuration.bounds[next].clamp(e[k]) != e[k]) return;
    }
    values = e;
  }
}

Misfit Mechanism::evaluate(Configuration& configuration) {
  double sum = 0;
  double worst = 0;  // Squared.
  for (Follower& follower : followers_) {
    const std::uint32_t k = follower.variable;
    const double value = follower.formula.evaluate(inputs_of(follower, configuration));
    const bool defined = std::isfinite(value);
    if (defined && configuration.held[k] == 0) configuration.values[k] = configuration.bounds[k].clamp(value);
    follower.gap = defined ? (configuration.values[k] - value) / variables_[k].unit : 1;
    sum += follower.gap * follower.gap;
    worst = std::max(worst, follower.gap * follower.gap);
  }
  for (Body& body : std::span(bodies_).subspan(1)) {
    compose(bodies_[body.parent].after, body.offset, body.before);
    move_body(body, configuration);
  }
  const double lenience = (length_ / span_) * (length_ / span_);
  for (Loop& loop : loops_) {
    compose(bodies_[loop.joint.parent].after, loop.joint.offset, loop.joint.before);
    compose(bodies_[loop.end_body].after, loop.end_offset, loop.end);
    fit_joint(loop, configuration);
    move_body(loop.joint, configuration);
    loop.gap.head<3>() = (loop.end.translation() - loop.joint.after.translation()) / length_;
    loop.gap.tail<3>() = log_rotation(loop.end.linear() * loop.joint.after.linear().transpose());
    sum += loop.gap.squaredNorm();
    worst = std::max({worst, loop.gap.head<3>().squaredNorm() * lenience, loop.gap.tail<3>().squaredNorm()});
  }
  if (!std::isfinite(sum)) return {unbounded, unbounded};
  return {std::sqrt(sum), std::sqrt(worst)};
}

void Mechanism::linearise(const Path& path, const Configuration& configuration, bool close_gaps) {
  const Loop* loop = path.loop == no_index ? nullptr : &loops_[path.loop];
  const Eigen::Vector3d point = (loop ? loop->end : bodies_[path.junctions[0].body].after).translation();
  const std::span<double> entries = system_.entries(path.block);
  const std::size_t width = entries.size() / 6;
  std::size_t column = 0;
  const auto put = [&](const Twist& twist, double linear_scale, double angular_scale) {
    for (std::size_t row = 0; row < 6; ++row) {
      entries[row * width + column] = twist[static_cast<int>(row)] * (row < 3 ? linear_scale : angular_scale);
    }
    ++column;
  };
  const auto put_joint = [&](const Body& body, double sign) {
    if (body.count == 0) return;
    const auto twists = body.motion.twists(&configuration.values[body.first], body.before, body.after, point);
    for (std::uint32_t k = 0; k < body.count; ++k) {
      const Variable& variable = variables_[body.first + k];
      const double scale = configuration.held[body.first + k] != 0 ? 0 : sign * variable.unit;
      if (variable.unknown != no_index) put(twists[k], scale / length_, scale);
    }
  };

  for (const Path::Term& term : path.joints) put_joint(bodies_[term.body], term.sign);
  if (loop) put_joint(loop->joint, -1);
  for (const Path::Term& term : path.junctions) {
    const Eigen::Vector3d lever = point - bodies_[term.body].after.translation();
    for (int k = 0; k < 6; ++k) {
      Twist twist = Twist::Zero();
      twist[k] = 1;
      if (k >= 3) twist.head<3>() = twist.tail<3>().cross(lever) / length_;
      put(twist, term.sign, term.sign);
    }
  }
  put(loop && close_gaps ? loop->gap : Twist::Zero().eval(), -1, -1);
}

void Mechanism::linearise(const Configuration& configuration, bool close_gaps) {
  for (const Path& path : paths_) linearise(path, configuration, close_gaps);
  for (const Follower& follower : followers_) {
    double* entry = system_.entries(follower.block).data();
    const auto put = [&](std::uint32_t k, double slope) {
      if (variables_[k].unknown == no_index) return;
      const double scaled = slope * variables_[k].unit / variables_[follower.variable].unit;
      *entry++ = configuration.held[k] == 0 && std::isfinite(scaled) ? scaled : 0;
    };
    put(follower.variable, 1);
    for (std::size_t k = 0; k < follower.inputs.size(); ++k) {
      put(follower.input_variables[k],
          -follower.formula.derivative(inputs_of(follower, configuration), follower.inputs[k]));
    }
    *entry = close_gaps ? -follower.gap : 0;
  }
}

}  // namespace daekit::linkage
