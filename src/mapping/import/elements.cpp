#include <daekit/mapping/elements.hpp>

#include "mapping/import/common/transforms.hpp"
#include "mapping/import/nodes/roles.hpp"

namespace daekit {
namespace {

template <class T>
MsimElement unmarshal_element(LoadContext& context, const MsimExtra& extra) {
  const std::unique_ptr<T> value = read_extra<T>(context, extra);
  return value ? MsimElement(std::in_place_type<T>, *value) : MsimElement();
}

MsimElement typed_extra(LoadContext& context, const nodes::RoleExtra& found) {
  if (!found.extra) return {};
  switch (found.role) {
    case nodes::Role::link:
      return unmarshal_element<msim::link_type>(context, *found.extra);
    case nodes::Role::closure:
      return unmarshal_element<msim::closure_type>(context, *found.extra);
    case nodes::Role::subframe:
      return unmarshal_element<msim::user_subframe_type>(context, *found.extra);
    case nodes::Role::skip:
      return unmarshal_element<msim::skip_type>(context, *found.extra);
    case nodes::Role::world:
      return unmarshal_element<msim::world_type>(context, *found.extra);
    case nodes::Role::widget_frame:
      return unmarshal_element<msim::widget_frame_type>(context, *found.extra);
  }
  return {};
}

}  // namespace

Result<MsimElement> get_msim_extra(const Document& document, const xs::type& element) {
  Reporter reporter;
  const LoadOptions options;
  LoadContext context(document, options, {}, reporter);
  return reporter.result(typed_extra(context, nodes::find_role(context, element)));
}

std::string get_name(const Document& document, const xs::type& element) {
  Reporter ignored;
  const LoadOptions options;
  LoadContext context(document, options, {}, ignored);
  const nodes::RoleExtra found = nodes::find_role(context, element);
  const MsimElement extra = typed_extra(context, found);
  std::string_view given;
  if (const auto* link = std::get_if<msim::link_type>(&extra)) given = text_or_empty(link->name());
  if (const auto* closure = std::get_if<msim::closure_type>(&extra)) given = text_or_empty(closure->name());
  if (const auto* subframe = std::get_if<msim::user_subframe_type>(&extra)) given = subframe->name();
  return nodes::name_for(element, given, found.role);
}

Result<Pose> get_rigid_transform(const Document& document, const xs::type& element, NonRigid non_rigid) {
  const auto* node = dynamic_cast<const collada::node_type*>(&element);
  if (!node) return {Pose::Identity(), {}};
  Reporter reporter;
  const LoadOptions options{.non_rigid = non_rigid};
  LoadContext context(document, options, {}, reporter);
  return reporter.result(split_rigid(node_transform(context, *node)).rigid);
}

}  // namespace daekit
