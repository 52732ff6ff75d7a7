// From a typed COLLADA tree to a linkage.
#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/document/document.hpp>
#include <daekit/io/input.hpp>
#include <daekit/linkage/model.hpp>
#include <daekit/mapping/options.hpp>
#include <daekit/scene/scene.hpp>
#include <vector>

namespace daekit {

/// The linkage shares nothing with the document, which may go first. Skinned and morphed meshes are as they
/// are in the stored pose. There is no value if data that it needs is missing or ambiguous, unless
/// `keep_going`.
///
/// Of `read`, it takes `strict`, `threads` and `monitor`. The document finds its files as when it was read.
///
///     const auto linkage = load_linkage(document, {.root = "scene/arm", .geometry = false});
///     std::cerr << render_text(linkage.diagnostics());
DAEKIT_API Result<Linkage> load_linkage(const Document& document, const LoadOptions& options = {},
                                        const ReadOptions& read = {});

/// As `load_linkage`, with the skins, morphs, clips, cameras and lights. Unless `strict`, a fault in one of
/// those is a warning, and the rest is loaded.
///
///     if (const auto scene = load_scene(document)) std::cout << scene->clips.size() << " clips\n";
DAEKIT_API Result<Scene> load_scene(const Document& document, const LoadOptions& options = {},
                                    const ReadOptions& read = {});

/// A linkage, and where in the document its links come from.
struct TracedLinkage {
  Linkage linkage;
  /// By `LinkId::index`: a `node` or `visual_scene`, or a kinematics `link` or `joint`. Many links have one
  /// element if it is instanced. They are valid while the document stays as it is.
  std::vector<const xs::type*> link_elements;
};

/// As `load_linkage`, with the element that each link comes from. It fails in the same way.
///
///     const TracedLinkage traced = *load_traced(document);
///     const LinkId hand = traced.linkage.find_link("hand");
///     if (const auto* element = traced.link_elements.at(hand.index))
///       std::cout << document.locate(*element).line << '\n';
DAEKIT_API Result<TracedLinkage> load_traced(const Document& document, const LoadOptions& options = {},
                                             const ReadOptions& read = {});

/// Loads a visual scene graph so that `link` stands for its root. The link keeps its name and takes the mass
/// and flags of the root's extra. It keeps its joint and pose too, unless that extra has a `parent_joint`.
/// Ids stay valid, but references into the linkage do not.
///
/// Where `load_linkage` would fail, the result is false and the linkage is as it was. Throws
/// std::out_of_range if there is no such link, and std::invalid_argument for `LoadFrom::kinematics` or
/// `LoadFrom::physics`.
///
///     const auto mounted = load_onto(linkage, linkage.find_link("flange"), document, {.root = "gripper"});
DAEKIT_API Result<void> load_onto(Linkage& linkage, LinkId link, const Document& document,
                                  const LoadOptions& options = {}, const ReadOptions& read = {});

}  // namespace daekit
