// The checks that only loading can make. Validating and fixing ask for them here, as they know no linkage.
#pragma once

#include <daekit/document/validate.hpp>

#include "document/reading.hpp"

namespace daekit {

class LoadChecks {
 public:
  virtual ~LoadChecks() = default;

  /// Which part of a document to load, as in `LoadFrom`.
  enum class Part : std::uint8_t { automatic, scene, kinematics };

  /// What `load_linkage` reports.
  [[nodiscard]] virtual Diagnostics try_loading(const Document& document, Part part, bool keep_going,
                                                const Context& context) const = 0;
  /// The faults that the MSim schema cannot express.
  [[nodiscard]] virtual Diagnostics judge_msim_extras(const Document& document,
                                                      const Context& context) const = 0;
  /// Adds the faults of a file whose root is `<robot>`. Returns whether it keeps to the grammar of URDF.
  virtual bool judge_robot(const ParsedFile& file, const ValidateOptions& options, const Context& context,
                           Diagnostics& found) const = 0;
};

/// The library `daekit` defines this in its pipeline. In `daekit-document` it gives null.
[[nodiscard]] const LoadChecks* load_checks();

}  // namespace daekit
