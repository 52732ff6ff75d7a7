#include <daekit/pipeline/baseline.hpp>
#include <nlohmann/json.hpp>

#include "diagnostics/codes/reading.hpp"
#include "diagnostics/json_writer.hpp"
#include "io/encoding.hpp"
#include "io/files.hpp"
#include "io/read_file.hpp"
#include "support/numbers.hpp"
#include "support/string_stream.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {
namespace fs = std::filesystem;

constexpr std::array<const char*, 4> key_fields{"file", "code", "element", "subject"};

/// An XPath without the numbers of siblings, which change when one is added.
std::string without_positions(std::string_view path) {
  std::string plain;
  for (const std::string_view piece : split(path, '[')) {
    const std::size_t close = piece.find(']');
    const bool is_position = close != std::string_view::npos && is_digits(piece.substr(0, close));
    plain.append(is_position || piece.data() == path.data() ? "" : "[")
        .append(is_position ? piece.substr(close + 1) : piece);
  }
  return plain;
}

/// The quoted names in a message's first clause. They come from the file, so they outlast its wording.
std::string subject_of(std::string_view message) {
  std::string subject;
  for (std::size_t at = 0; at < message.size() && message[at] != ';'; ++at) {
    if (message[at] != '\'' || (at > 0 && message[at - 1] != ' ')) continue;
    const std::size_t close = std::min(message.find('\'', at + 1), message.size());
    subject.append(subject.empty() ? "" : " ").append(message.substr(at + 1, close - at - 1));
    at = close;
  }
  return subject;
}

/// How many findings a diagnostic stands for; 0 if it is none to accept.
std::size_t weight_of(const Diagnostic& finding) {
  if (finding.code == codes::findings_omitted.name)
    return parse_number<std::uint64_t>(finding.message.substr(0, finding.message.find(' '))).value_or(1);
  const bool is_trouble = is_one_of(
      finding.code, {codes::cannot_read.name, codes::cancelled.name, "out-of-memory", "internal-error"});
  return finding.severity == Severity::note || is_trouble ? 0 : 1;
}

}  // namespace

Baseline::Baseline(fs::path file) : file_(std::move(file)) {}

Baseline::Key Baseline::key_of(const Diagnostic& finding) const {
  std::error_code error;
  const fs::path folder = fs::absolute(folder_of(file_), error).lexically_normal();
  const fs::path file =
      fs::absolute(finding.location.file, error).lexically_normal().lexically_proximate(folder);
  return {printable(file.generic_string()), finding.code,
          printable(without_positions(finding.location.element)), printable(subject_of(finding.message))};
}

Result<Baseline> Baseline::read(const fs::path& file) {
  Reporter reporter;
  Baseline baseline(file);
  const auto refuse = [&](const std::string& why) {
    reporter.add(codes::cannot_read, Location{file.string()}, "cannot read the baseline: " + why,
                 "'daekit validate --write-baseline FILE' writes one.");
    return reporter.failure<Baseline>();
  };
  const FileBytes text = read_file(file, std::uint64_t{1} << 30, nullptr);
  if (text.error) return refuse(text.error.message());
  try {
    const nlohmann::json json = nlohmann::json::parse(decode_text(text.bytes).text());
    if (json.at("baseline_version") != 1) return refuse("it is of a later version");
    for (const nlohmann::json& entry : json.at("findings")) {
      Key key;
      for (const char* field : key_fields) key.push_back(entry.at(field).get<std::string>());
      baseline.counts_[key] += entry.at("count").get<std::size_t>();
    }
  } catch (const nlohmann::json::exception& problem) {
    const std::string_view what = problem.what();
    return refuse(std::string(what.substr(what.find("] ") + 2)));
  }
  return reporter.result(std::move(baseline));
}

void Baseline::add(const Verdict& verdict) {
  for (const Diagnostic& finding : verdict.diagnostics) {
    if (const std::size_t weight = weight_of(finding)) counts_[key_of(finding)] += weight;
  }
}

std::size_t Baseline::excuse(Verdict& verdict) const {
  std::map<Key, std::size_t> used;
  std::map<std::string, Severity> severities;
  for (const Diagnostic& finding : verdict.diagnostics)
    severities[finding.code] = std::max(severities[finding.code], finding.severity);
  std::size_t excused = 0;
  for (Diagnostic& finding : std::exchange(verdict.diagnostics, {})) {
    const Key key = key_of(finding);
    const std::size_t weight = weight_of(finding);
    const auto accepted = counts_.find(key);
    if (weight > 0 && accepted != counts_.end() && (used[key] += weight) <= accepted->second) {
      excused += weight;
      continue;
    }
    // The findings that are only counted hold a new one, which must fail as if it were listed.
    if (finding.code == codes::findings_omitted.name) finding.severity = severities[key.back()];
    verdict.diagnostics.push_back(std::move(finding));
  }
  return excused;
}

Result<void> Baseline::write(const ReadOptions& options) const {
  return write_to_disk(file_, Context(options), [&](Reporter&) {
    StringStream out;
    JsonWriter json(out);
    json.object(JsonWriter::Layout::lines)
        .field("baseline_version", 1)
        .key("findings")
        .array(JsonWriter::Layout::lines);
    for (const auto& [key, count] : counts_) {
      json.object();
      for (std::size_t at = 0; at < key_fields.size(); ++at) json.field(key_fields[at], key[at]);
      json.field("count", count).end();
    }
    json.end().end();
    out << '\n';
    return FileSet{std::move(out).str()};
  });
}

}  // namespace daekit
