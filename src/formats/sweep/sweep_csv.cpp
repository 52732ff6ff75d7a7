#include <fmt/format.h>

#include <daekit/formats/sweep.hpp>
#include <daekit/linkage/sweep.hpp>
#include <iterator>

#include "formats/common/wording.hpp"
#include "posing/names.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

/// Every DoF but the driven one that is free or does move.
std::vector<DofId> following_dofs(const Linkage& linkage, DofId driven, std::span<const SweepSample> samples,
                                  std::span<const std::size_t> offsets) {
  std::vector<DofId> dofs;
  for (const JointId joint : linkage.joints()) {
    for (std::uint32_t index = 0; index < linkage[joint].mobility.size(); ++index) {
      const DofId dof{joint, index};
      const auto moved = [&](const SweepSample& sample) {
        return std::abs(sample.values[offsets[joint.index] + index] - linkage[dof].value) > 1e-9;
      };
      const bool shown = !is_held(linkage, dof) || std::any_of(samples.begin(), samples.end(), moved);
      if (shown && dof != driven) dofs.push_back(dof);
    }
  }
  return dofs;
}

/// Paths hold no commas or quotes and start with `/`, so they need no quoting and are no formulas.
std::string csv_header(const Linkage& linkage, const SweepRequest& request, std::span<const DofId> dofs,
                       std::span<const DofId> loaded, bool has_contacts) {
  const DofRange* range = request.range();
  std::string header =
      "step,assembled," + (range ? dof_name(linkage, range->dof, linkage.path(range->dof.joint))
                                 : "reached,miss_translation,miss_rotation");
  for (const DofId dof : dofs) header += ',' + dof_name(linkage, dof, linkage.path(dof.joint));
  for (const Track& track : request.tracks) {
    const std::string name = track_name(linkage, track);
    for (const char* number : {"x", "y", "z", "qw", "qx", "qy", "qz"})
      header += fmt::format(",{}.{}", name, number);
  }
  for (const JointId closure : linkage.closures()) {
    header += fmt::format(",{0}.error_translation,{0}.error_rotation", linkage.path(closure));
  }
  for (const DofId dof : loaded) header += ',' + dof_name(linkage, dof, linkage.path(dof.joint)) + ".effort";
  if (has_contacts) header += ",contacts,contact_depth,contact_links";
  return printable(header);
}

class CsvTable {
 public:
  CsvTable(const Linkage& linkage, const SweepRequest& request, std::span<const SweepSample> samples)
      : linkage_(linkage),
        offsets_(value_offsets(linkage)),
        dofs_(following_dofs(linkage, request.range() ? request.range()->dof : DofId(), samples, offsets_)) {
    if (request.efforts && request.range()) loaded_.push_back(request.range()->dof);
    for (const DofId dof : dofs_) {
      if (request.efforts && linkage.coupling(dof) == nullptr) loaded_.push_back(dof);
    }
    header_ =
        csv_header(linkage, request, dofs_, loaded_, !samples.empty() && samples.front().contacts) + '\n';
  }

  [[nodiscard]] const std::string& header() const { return header_; }

  [[nodiscard]] std::string next_row(const SweepSample& sample) {
    std::string row = fmt::format("{},{:d}", step_++, sample.assembled);
    const auto add = [&row](double number) { fmt::format_to(std::back_inserter(row), ",{}", number + 0.0); };
    add(sample.reached ? static_cast<double>(sample.reached->met) : sample.value);
    if (sample.reached) {
      add(sample.reached->error.translation);
      add(sample.reached->error.rotation);
    }
    for (const DofId dof : dofs_) add(sample.values[offsets_[dof.joint.index] + dof.index]);
    for (const Pose& pose : sample.tracks) {
      for (const double number : pose_numbers(pose)) add(number);
    }
    for (const PoseError& error : sample.closures) {
      add(error.translation);
      add(error.rotation);
    }
    for (const DofId dof : loaded_) {
      const double effort =
          sample.efforts.empty() ? unset : sample.efforts[offsets_[dof.joint.index] + dof.index];
      is_set(effort) ? add(effort) : row.push_back(',');
    }
    if (sample.contacts && sample.contacts->empty()) {
      row += ",0,0,";
    } else if (sample.contacts) {
      const Contact& deepest = sample.contacts->front();
      row += printable(fmt::format(",{},{},{} {}", sample.contacts->size(), deepest.depth,
                                   linkage_.path(deepest.first), linkage_.path(deepest.second)));
    }
    return row += '\n';
  }

 private:
  const Linkage& linkage_;
  std::vector<std::size_t> offsets_;
  std::vector<DofId> dofs_;
  std::vector<DofId> loaded_;  ///< Those whose efforts have columns.
  std::string header_;
  std::size_t step_ = 0;
};

/// The label as a first cell.
std::string variant_cell(const std::string& label) {
  // A spreadsheet would take some first characters for the start of a formula.
  std::string cell = label.find_first_of("=+-@") == 0 ? "\"'" : "\"";
  for (const char c : printable(label)) cell.append(c == '"' ? 2 : 1, c);
  return cell + "\",";
}

}  // namespace

std::string render_csv(const std::vector<LabelledSweep>& sweeps) {
  const bool has_labels =
      std::any_of(sweeps.begin(), sweeps.end(), [](const LabelledSweep& one) { return !one.label.empty(); });
  std::string text;
  std::string header;
  for (const auto& [linkage, sweep, label] : sweeps) {
    CsvTable table(*linkage, sweep->request, sweep->samples);
    if (std::exchange(header, table.header()) != table.header())
      text.append(has_labels ? "variant," : "").append(header);
    const std::string cell = has_labels ? variant_cell(label) : "";
    for (const SweepSample& sample : sweep->samples) text.append(cell).append(table.next_row(sample));
  }
  return text;
}

std::function<std::string(const SweepRequest&, const SweepSample&)> csv_rows(const Linkage& linkage) {
  return [&linkage, table = std::optional<CsvTable>()](const SweepRequest& request,
                                                       const SweepSample& sample) mutable {
    if (table) return table->next_row(sample);
    table.emplace(linkage, request, std::span(&sample, 1));
    return table->header() + table->next_row(sample);
  };
}

}  // namespace daekit
