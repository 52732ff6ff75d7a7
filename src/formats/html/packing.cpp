#include "formats/html/packing.hpp"

#include <algorithm>
#include <daekit/linkage/statics.hpp>
#include "linkage/internal/inertia.hpp"

namespace daekit {
namespace {

constexpr double Dof::*packed_dof_fields[] = {&Dof::value,   &Dof::lower, &Dof::upper,     &Dof::target,
                                              &Dof::posture, &Dof::lock,  &Dof::stiffness, &Dof::rest};

/// Whether it is what a default Mobility is, which most joints of a large scene are.
bool is_plain_weld(const Mobility& mobility) {
  const auto is_plain = [](const Dof& dof) {
    return dof.value == 0 && dof.lock == 0 && !is_set(dof.lower) && !is_set(dof.upper);
  };
  return mobility.type() == JointType::general && std::all_of(mobility.begin(), mobility.end(), is_plain);
}

struct Packer {
  const PackingOrder& order;
  std::vector<double> numbers;

  template <class Number>
  void put(Number number) {
    numbers.push_back(static_cast<double>(number));
  }

  void put_pose(const Pose& pose) {
    for (int i = 0; i < 12; ++i) put(pose(i % 3, i / 3));
  }

  void put_dof(DofId dof) {
    put(order.place(dof.joint));
    put(dof.index);
  }

  void put_joint(const Joint& joint) {
    put_pose(joint.mobility_to_parent);
    put_pose(joint.child_to_mobility);
    put(joint.inverted);
    const bool plain = is_plain_weld(joint.mobility);
    put(plain);
    if (plain) return;
    put(joint.mobility.type());
    put(joint.springs);
    put(joint.soft_goal_priority);
    put(joint.soft_goal_weight);
    for (const Dof& dof : joint.mobility) {
      for (const auto field : packed_dof_fields) put(dof.*field);
    }
  }

  void put_curve(const Curve& curve) {
    put(curve.before);
    put(curve.after);
    put(curve.times.size());
    put(!curve.leaving.empty());
    for (std::size_t key = 0; key < curve.times.size(); ++key) {
      put(curve.times[key]);
      put(curve.values[key]);
      put(key < curve.interpolations.size() ? curve.interpolations[key] : Interpolation::linear);
      if (curve.leaving.empty()) continue;
      for (const Eigen::Vector2d& point : {curve.arriving[key], curve.leaving[key]})
        numbers.insert(numbers.end(), point.begin(), point.end());
    }
  }

  void put_clip(const Clip& clip) {
    put(clip.start);
    put(clip.end);
    for (const Channel& channel : clip.channels) {
      if (channel.what != Animated::joint) continue;
      put(order.place(channel.link));
      put(channel.item);
      put_curve(*channel.curve);
    }
    put(order.place(LinkId()));
  }

  void put_formula(const Expression& formula) {
    put(formula.op());
    if (formula.op() == Operator::constant) return put(formula.constant());
    if (formula.op() == Operator::dof) return put_dof(formula.dof());
    put(formula.operands().size());
    for (const Expression& operand : formula.operands()) put_formula(operand);
  }
};

struct Unpacker {
  const double* next;

  double number() { return *next++; }
  int whole() { return static_cast<int>(number()); }
  std::uint32_t index() { return static_cast<std::uint32_t>(whole()); }  // -1 is the null id.

  Eigen::Vector3d vector() { return {number(), number(), number()}; }

  Pose pose() {
    Pose result = Pose::Identity();
    for (int i = 0; i < 12; ++i) result(i % 3, i / 3) = number();
    return result;
  }

  DofId dof() { return {JointId{index()}, index()}; }

  Joint joint() {
    Joint result;
    result.mobility_to_parent = pose();
    result.child_to_mobility = pose();
    result.inverted = whole() != 0;
    if (whole() != 0) return result;
    result.mobility = static_cast<JointType>(whole());
    result.springs = static_cast<Springs>(whole());
    result.soft_goal_priority = whole();
    result.soft_goal_weight = number();
    // NOLINTNEXTLINE(modernize-loop-convert): a Mobility's iterators are const.
    for (std::size_t i = 0; i < result.mobility.size(); ++i) {
      for (const auto field : packed_dof_fields) result.mobility[i].*field = number();
    }
    return result;
  }

  Curve curve() {
    Curve result{.before = static_cast<Extrapolation>(whole()), .after = static_cast<Extrapolation>(whole())};
    int keys = whole();
    for (const bool has_points = whole() != 0; keys > 0; --keys) {
      result.times.push_back(number());
      result.values.push_back(number());
      result.interpolations.push_back(static_cast<Interpolation>(whole()));
      if (!has_points) continue;
      for (auto* points : {&result.arriving, &result.leaving}) {
        const double time = number();
        points->emplace_back(time, number());
      }
    }
    return result;
  }

  Clip clip() {
    Clip result{{}, number(), number()};
    while (const LinkId link{index()})
      result.channels.push_back({link, Animated::joint, index(), {}, std::make_shared<const Curve>(curve())});
    return result;
  }

  Expression formula() {
    const auto op = static_cast<Operator>(whole());
    if (op == Operator::constant) return number();
    if (op == Operator::dof) return Expression(dof());
    std::vector<Expression> operands(index());
    for (Expression& operand : operands) operand = formula();
    return Expression::apply(op, std::move(operands)).value();
  }
};

}  // namespace

PackingOrder::PackingOrder(const Linkage& linkage)
    : links(linkage.depth_first()), link_places(links.size()), joint_places(linkage.joints().size()) {
  for (std::size_t i = 0; i < links.size(); ++i) {
    link_places[links[i].index] = static_cast<int>(i);
    if (const JointId joint = linkage.parent_joint(links[i])) joints.push_back(joint);
  }
  joints.insert(joints.end(), linkage.closures().begin(), linkage.closures().end());
  for (std::size_t i = 0; i < joints.size(); ++i) joint_places[joints[i].index] = static_cast<int>(i);
}

std::vector<double> pack_kinematics(const Linkage& linkage, std::span<const Clip> clips,
                                    const PackingOrder& order) {
  Packer out{order};
  out.put(linkage.meter);
  for (const double acceleration : gravity_of(linkage)) out.put(acceleration);
  out.put(order.links.size());
  for (const LinkId link : order.links) {
    out.put(order.place(linkage.carrier(link)));
    const SublinkageId inner = linkage.sublinkage_of(link);
    out.put(inner && linkage.ground(inner) == link ? static_cast<int>(linkage[inner].disposition) : -1);
    const JointId joint = linkage.parent_joint(link);
    out.put(static_cast<bool>(joint));
    joint ? out.put_joint(linkage[joint]) : out.put_pose(linkage.carrier_from_link(link));
    out.put(mass_of(linkage[link]));
    if (const auto& mass = linkage[link].mass_properties; mass && mass_of(linkage[link]) != 0)
      out.numbers.insert(out.numbers.end(), mass->com.begin(), mass->com.end());
  }
  out.put(linkage.closures().size());
  for (const JointId closure : linkage.closures()) {
    out.put(order.place(linkage.parent(closure)));
    out.put(order.place(linkage.child(closure)));
    out.put_joint(linkage[closure]);
  }
  const std::vector<DofId> coupled = linkage.coupled_dofs();
  out.put(coupled.size());
  for (const DofId dof : coupled) {
    out.put_dof(dof);
    out.put_formula(*linkage.coupling(dof));
  }
  out.put(clips.size());
  for (const Clip& clip : clips) out.put_clip(clip);
  return std::move(out.numbers);
}

Kinematics unpack_kinematics(std::span<const double> numbers) {
  Unpacker in{numbers.data()};
  Linkage linkage;
  linkage.meter = in.number();
  linkage.gravity = in.vector();
  for (int links = in.whole(); links > 0; --links) {
    NewLink link{.parent = LinkId{in.index()}};
    if (const int disposition = in.whole(); disposition >= 0) {
      link.sublinkage = Sublinkage{static_cast<Disposition>(disposition)};
    }
    if (in.whole() != 0) {
      link.joint = in.joint();
    } else {
      link.ground_from_link = in.pose();
    }
    const LinkId added = linkage.add_link(std::move(link));
    if (const double mass = in.number(); mass != 0) linkage[added].mass_properties = {mass, in.vector()};
  }
  for (int closures = in.whole(); closures > 0; --closures) {
    const LinkId parent{in.index()};
    const LinkId child{in.index()};
    linkage.add_closure("", parent, child, in.joint());
  }
  for (int couplings = in.whole(); couplings > 0; --couplings) {
    const DofId dof = in.dof();
    std::ignore = linkage.couple(dof, in.formula());  // They formed no cycle before.
  }
  std::vector<Clip> clips(in.index());
  for (Clip& clip : clips) clip = in.clip();
  return {std::move(linkage), std::move(clips)};
}

}  // namespace daekit
