#include "test/robustness/samples.hpp"

#include <algorithm>
#include <daekit/document/read.hpp>
#include <daekit/document/validate.hpp>
#include <daekit/document/write.hpp>
#include <daekit/mapping/export.hpp>
#include <daekit/pipeline/load.hpp>

#include "test/support/files.hpp"

namespace test {
namespace {

/// Not through a stream, whose numbers follow the global locale.
std::string spell(const daekit::Diagnostics& found) {
  std::string text;
  for (const auto& finding : found) {
    text += std::to_string(finding.location.line) + ' ' + finding.code + ' ' + finding.message + '\n';
  }
  return text;
}

std::string written(const daekit::Document& document) {
  const auto xml = daekit::to_xml(document);
  return spell(xml.diagnostics()) + (xml ? *xml : "");
}

}  // namespace

const std::vector<Sample>& samples() {
  static const auto all = [] {
    std::vector<Sample> found;
    for (const auto* folder : {"examples", "test/fixtures"}) {
      for (const auto& entry : std::filesystem::recursive_directory_iterator(project_path(folder))) {
        if (entry.path().extension() != ".dae" || !entry.is_regular_file()) continue;
        found.push_back(
            {entry.path().lexically_relative(project_path("")).string(), read_bytes(entry.path())});
      }
    }
    std::sort(found.begin(), found.end(), [](const Sample& a, const Sample& b) { return a.name < b.name; });
    return found;
  }();
  return all;
}

std::string outcome_of(const std::string& bytes) {
  const auto input = daekit::Input::memory(bytes);
  std::string text = spell(daekit::validate(input).diagnostics);
  if (const auto document = daekit::read_document(input)) text += written(*document);
  const auto linkage = daekit::load_file(input);
  text += spell(linkage.diagnostics());
  return linkage ? text + written(daekit::export_linkage(*linkage)) : text;
}

}  // namespace test
