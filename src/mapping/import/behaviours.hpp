// Carries behaviours from a document to a linkage, and back.
#pragma once

#include <daekit/bindings/collada.hpp>
#include <daekit/linkage/model.hpp>

namespace daekit {

class LoadContext;

using Extras = xsd::cxx::tree::sequence<collada::extra_type>;

[[nodiscard]] bool has_behaviours(const Extras& extras);

/// Those of a node go to the link that it moves with, and those of the visual scene to the linkage.
void keep_behaviours(LoadContext& context, Linkage& linkage);

/// `behaviours` may be null.
void write_behaviours(const Behaviours* behaviours, Extras& extras);

}  // namespace daekit
