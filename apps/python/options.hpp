// From Python's keyword arguments to daekit's options. An absent one keeps its default.
#pragma once

#include <daekit/document/fix.hpp>
#include <daekit/document/validate.hpp>
#include <daekit/formats/options.hpp>
#include <daekit/pipeline/load.hpp>

#include "conversions.hpp"

namespace daekit::python {

/// A name, and the content or else None. The input is valid while the tuple lives.
[[nodiscard]] Input input_from(const py::tuple& source);

/// As the program's defaults, these find images, meshes and packages around a file.
[[nodiscard]] ReadOptions read_options_from(const py::dict& options);
[[nodiscard]] ValidateOptions validate_options_from(const py::dict& options, ReadOptions read);
[[nodiscard]] FixOptions fix_options_from(const py::dict& options, ReadOptions read);
[[nodiscard]] LoadOptions load_options_from(const py::dict& options);
[[nodiscard]] SceneSetup setup_from(const py::dict& options);
[[nodiscard]] Posing posing_from(const py::dict& options);
[[nodiscard]] std::optional<Moment> moment_from(const py::dict& options);
[[nodiscard]] ColladaVersion version_from(const py::dict& options);
[[nodiscard]] ConvertOptions convert_options_from(const py::dict& options);

/// `x y z`, or `x y z qw qx qy qz`.
[[nodiscard]] Reach point_from(std::span<const double> numbers);

}  // namespace daekit::python
