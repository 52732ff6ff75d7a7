#include <daekit/pipeline/batch.hpp>
#include <optional>

#include <map>
#include "diagnostics/sarif.hpp"
#include "support/string_stream.hpp"

namespace daekit {

struct BatchReport::State {
  /// What has been written since the last call.
  std::string take_text() {
    std::string text = out.str();
    out.str({});
    return text;
  }

  StringStream out;
  std::optional<JsonWriter> json;  ///< Either this or `sarif` is set.
  std::optional<SarifWriter> sarif;
  std::map<std::string, std::size_t> totals;
};

BatchReport::BatchReport(Format format) : state_(std::make_unique<State>()) {
  if (format == Format::sarif) {
    state_->sarif.emplace(state_->out);
  } else {
    state_->json.emplace(state_->out)
        .object(JsonWriter::Layout::lines)
        .field("format_version", 1)
        .key("files")
        .array(JsonWriter::Layout::lines);
  }
}

BatchReport::~BatchReport() = default;

std::string BatchReport::add(const Job& job, const Verdict& verdict) {
  if (state_->sarif) {
    state_->sarif->add(verdict.diagnostics, job.path, verdict.in_archive);
    return state_->take_text();
  }
  for (const Diagnostic& found : verdict.diagnostics) ++state_->totals[found.code];
  JsonWriter& json = *state_->json;
  json.object(JsonWriter::Layout::lines).field("path", job.path);
  if (job.output.empty()) {
    json.key("collada_version");
    verdict.collada_version.empty() ? json.null() : json.value(verdict.collada_version);
    json.field("well_formed", verdict.well_formed).field("schema_valid", verdict.schema_valid);
    json.field("valid", verdict.valid());
  } else {
    json.field("output", job.output.string()).field("written", verdict.valid());
  }
  json.key("diagnostics").value(verdict.diagnostics, true).end();
  return state_->take_text();
}

std::string BatchReport::finish(std::span<const Diagnostic> general, bool complete) {
  if (state_->sarif) {
    state_->sarif->finish(general, complete && !has_errors(general));
    return state_->take_text();
  }
  JsonWriter& json = state_->json->end().key("diagnostics").value(general, true).key("totals").object();
  for (const auto& [code, count] : state_->totals) json.field(code, count);
  json.end().end();
  return state_->take_text();
}

}  // namespace daekit
