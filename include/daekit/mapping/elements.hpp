// What the loader makes of one `node` or `visual_scene`: MSim's getExtra, getName and getRX.
#pragma once

#include <daekit/api.hpp>
#include <daekit/bindings/collada.hpp>
#include <daekit/bindings/msim_extra.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/document/document.hpp>
#include <daekit/linkage/basics.hpp>
#include <daekit/mapping/options.hpp>
#include <variant>

namespace daekit {

/// What an element's MSim extra makes it; `std::monostate` if it has none.
using MsimElement =
    std::variant<std::monostate, msim::link_type, msim::closure_type, msim::user_subframe_type,
                 msim::skip_type, msim::world_type, msim::widget_frame_type>;

/// The first MSim extra of a `node` or `visual_scene`. There is no value if it breaks the MSim schema.
/// `element` must be part of `document`; if that was edited or built, each call passes over all of it.
///
///     const auto extra = get_msim_extra(document, node);
///     const bool is_closure = extra && std::holds_alternative<msim::closure_type>(*extra);
DAEKIT_API Result<MsimElement> get_msim_extra(const Document& document, const xs::type& element);

/// The sanitised name of the link, closure or subframe, before any suffix makes it unique. An extra that
/// breaks the MSim schema gives no name, so the element's own is taken. `element` is as for `get_msim_extra`.
///
///     std::cout << get_name(document, node) << '\n';
[[nodiscard]] DAEKIT_API std::string get_name(const Document& document, const xs::type& element);

/// The rigid part of a node's own transforms, and the identity for any other element. There is no value if
/// their numbers give no finite matrix, but a `<rotate>` without an axis is ignored with a warning. `element`
/// is as for `get_msim_extra`.
///
///     if (const auto pose = get_rigid_transform(document, node)) std::cout << pose->translation() << '\n';
DAEKIT_API Result<Pose> get_rigid_transform(const Document& document, const xs::type& element,
                                            NonRigid non_rigid = NonRigid::bake);

}  // namespace daekit
