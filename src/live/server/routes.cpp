#include "live/server/routes.hpp"

#include <fmt/format.h>

#include <charconv>
#include <daekit/diagnostics/render.hpp>
#include <numeric>
#include <random>

#include "diagnostics/findings.hpp"
#include "live/server/exports.hpp"
#include "lods/vocabulary.hpp"
#include "support/text.hpp"

namespace daekit::live {
namespace {

constexpr int most_subscribers = 32;
constexpr std::uint64_t most_body_bytes = 8192;
constexpr std::size_t longest_path = 200;

HttpResponse response_with(std::string type, std::string body, int status = 200) {
  return {status,
          std::move(type),
          std::move(body),
          {{"Cache-Control", "no-store"},
           {"Content-Security-Policy", "frame-ancestors 'none'"},
           {"Referrer-Policy", "same-origin"},
           {"X-Content-Type-Options", "nosniff"}}};
}

HttpResponse json_response(const lods::Json& json, int status = 200) {
  return response_with("application/json", lods::to_text(json) + '\n', status);
}

HttpResponse refusal(int status, std::string_view why) { return json_response({{"error", why}}, status); }

/// For findings with an error.
HttpResponse refusal(const Diagnostics& found) {
  return json_response(
      {{"error", first_error(found).message}, {"diagnostics", lods::Json::parse(render_json(found))}}, 422);
}

/// A person who opens the address in a browser gets a refusal as a sentence.
HttpResponse as_asked_for(const HttpRequest& request, HttpResponse response) {
  if (response.status < 400 || !request.header("accept").value_or("").starts_with("text/html"))
    return response;
  const std::string why = lods::Json::parse(response.body).value("error", "");
  return response_with("text/plain; charset=utf-8", "daekit cannot show this page: " + why + ".\n",
                       response.status);
}

/// As many of them as a header can hold, and how many more there are.
std::string findings_header(std::span<const Diagnostic> found) {
  constexpr std::size_t longest = 8000;
  lods::Json listed = lods::Json::array();
  const auto header = [&] {
    return percent_encode(lods::to_text({{"diagnostics", listed}, {"more", found.size() - listed.size()}}));
  };
  for (const Diagnostic& finding : found) {
    listed.push_back(
        {{"severity", to_string(finding.severity)}, {"code", finding.code}, {"message", finding.message}});
    if (header().size() <= longest) continue;
    listed.erase(listed.size() - 1);
    break;
  }
  return header();
}

HttpResponse file_response(Result<OutputFile> file, std::string type) {
  return file ? response_with(std::move(type), std::move(file->bytes)) : refusal(file.diagnostics());
}

template <class Number>
std::optional<Number> whole_number(std::string_view text) {
  Number number = 0;
  const bool fits =
      is_digits(text) && std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc();
  return fits ? std::optional(number) : std::nullopt;
}

/// Takes as long wherever the two differ.
bool starts_with_secret(std::string_view text, std::string_view secret) {
  return text.size() >= secret.size() && std::transform_reduce(secret.begin(), secret.end(), text.begin(), 0,
                                                               std::bit_or(), std::bit_xor()) == 0;
}

bool is_own_host(std::string_view host, std::uint16_t port) {
  const std::string ending = ':' + std::to_string(port);
  if (port != 80 && !host.ends_with(ending)) return false;
  if (host.ends_with(ending)) host.remove_suffix(ending.size());
  return is_one_of(ascii_lower(host), "127.0.0.1 localhost");
}

/// The values of `name`, which is the only parameter that the path takes.
std::vector<std::string> only_parameter(const HttpRequest& request, std::string_view name) {
  std::vector<std::string> values;
  for (const auto& [key, value] : request.query) {
    if (key != name) refuse(fmt::format("this path takes {}, and not {}", quote(name), quote(key)));
    values.push_back(value);
  }
  return values;
}

}  // namespace

Routes::Routes(Session& session) : session_(session) {
  std::random_device entropy("/dev/urandom");
  root_ = fmt::format("/{:08x}{:08x}{:08x}{:08x}/", entropy(), entropy(), entropy(), entropy());
}

std::optional<HttpResponse> Routes::screen(const HttpRequest& request) const {
  std::optional<HttpResponse> objection = objection_to(request);
  return objection ? std::optional(as_asked_for(request, std::move(*objection))) : std::nullopt;
}

HttpResponse Routes::answer(const HttpRequest& request) { return as_asked_for(request, route(request)); }

std::optional<HttpResponse> Routes::objection_to(const HttpRequest& request) const {
  if (!is_own_host(request.header("host").value_or(""), request.port))
    return refusal(403, "the Host must be 127.0.0.1 or localhost, with the server's port");
  constexpr std::string_view scheme = "http://";
  if (const std::optional<std::string> origin = request.header("origin");
      origin && !(origin->starts_with(scheme) && is_own_host(origin->substr(scheme.size()), request.port)))
    return refusal(403, "pages of another Origin are not served");
  if (!starts_with_secret(request.path + '/', root_))
    return refusal(403,
                   "the path must start with the token of the URL that 'daekit serve' printed, which is new "
                   "at each start");
  if (request.path.size() < root_.size()) {
    HttpResponse moved = refusal(308, "the URL ends with a slash");
    moved.headers["Location"] = root_;
    return moved;
  }
  if (request.path.size() > longest_path) return refusal(404, "there is no such path");
  if (request.method == "GET") return std::nullopt;
  if (request.method != "POST") return refusal(405, "only GET and POST are served");
  const std::optional<std::string> length = request.header("content-length");
  if (!length || request.header("transfer-encoding") || request.header("content-encoding"))
    return refusal(411, "a POST needs a Content-Length, and a body that is not encoded");
  if (whole_number<std::uint64_t>(*length).value_or(most_body_bytes + 1) > most_body_bytes)
    return refusal(413, "a body may have 8,192 bytes");
  return std::nullopt;
}

HttpResponse Routes::route(const HttpRequest& request) {
  const std::string_view path = std::string_view(request.path).substr(root_.size());
  try {
    return request.method == "GET" ? get(path, request) : post(path, request.body);
  } catch (const std::out_of_range& absent) {
    return refusal(404, absent.what());
  } catch (const std::invalid_argument& mistake) {
    return refusal(400, mistake.what());
  } catch (const Cancelled&) {
    return refusal(503, "the server is stopping");
  } catch (const std::exception& failure) {
    return refusal(500, failure.what());
  }
}

HttpResponse Routes::get(std::string_view path, const HttpRequest& request) {
  if (path.empty())
    return file_response(live_page(session_.portrait(), session_.file().stem().string()),
                         "text/html; charset=utf-8");
  if (path == "vocabulary")
    return response_with("application/xml", std::string(lods::scene_vocabulary_text()));
  if (path == "subscribe") return subscribe(Selection(only_parameter(request, "select")));
  if (path == "objects") {
    const Selection selection(only_parameter(request, "select"));
    return response_with("application/json", objects_document(*session_.snapshot(), selection));
  }
  if (path == "download") return download(request);
  if (path == "recipe") {
    const std::shared_ptr<const RecipeForm> form = session_.snapshot()->form;
    return form ? json_response(to_json(*form)) : refusal(404, "the file holds no recipe");
  }
  const std::vector<std::string_view> steps = split(path, '/');
  if (steps.size() == 2 && steps[0] == "meshes" && steps[1].ends_with(".glb")) {
    if (const auto object = whole_number<ObjectId>(steps[1].substr(0, steps[1].rfind('.'))))
      return file_response(mesh_file(session_.portrait(), *object), "model/gltf-binary");
  }
  return refusal(404,
                 "GET serves the page, vocabulary, objects, subscribe, recipe, download and meshes/OID.glb");
}

HttpResponse Routes::post(std::string_view path, std::string_view body) {
  if (!is_one_of(path, "tweak events recipe reset"))
    return refusal(404, "POST serves tweak, events, recipe and reset");
  JsonFault fault;
  const std::optional<lods::Json> json = parse_json(trim(body).empty() ? "{}" : body, fault);
  if (!json) refuse(fault.message);
  if (path == "tweak") return json_response(session_.tweak(*json));
  if (path == "events") return json_response(session_.send(*json));
  const Diagnostics found = path == "reset" ? session_.reopen() : session_.rebuild(*json);
  return has_errors(found) ? refusal(found) : json_response({{"world", session_.snapshot()->world}});
}

HttpResponse Routes::subscribe(Selection selection) {
  using Clock = std::chrono::steady_clock;
  const std::shared_ptr<void> seat = session_.subscribe(most_subscribers);
  if (!seat) return refusal(503, "the server has 32 subscribers, and takes no more");
  static_cast<void>(session_.snapshot());
  HttpResponse response = response_with("text/event-stream", "");
  response.stream = [this, seat, selection = std::move(selection), seen = std::shared_ptr<const Snapshot>(),
                     last = Clock::now()]() mutable -> std::optional<std::string> {
    const bool is_closed = session_.is_closed();
    const std::shared_ptr<const Snapshot> now = session_.latest();
    if (now == seen && is_closed) return std::nullopt;
    std::string text = now == seen ? "" : events_between(std::exchange(seen, now).get(), *now, selection);
    // A comment, by which a client that has gone is noticed.
    if (text.empty() && Clock::now() > last + std::chrono::seconds(1)) text = ":\n\n";
    if (!text.empty()) last = Clock::now();
    return text;
  };
  return response;
}

HttpResponse Routes::download(const HttpRequest& request) {
  const std::vector<std::string> formats = only_parameter(request, "format");
  const auto is_letter = [](char c) { return c >= 'a' && c <= 'z'; };
  if (formats.size() != 1 || !std::ranges::all_of(formats.front(), is_letter))
    refuse("add a format, as in ?format=glb");
  Result<OutputFile> file =
      download_file(session_.portrait(), session_.file().stem().string() + '.' + formats.front());
  if (!file) return refusal(file.diagnostics());
  session_.report(file.diagnostics());
  HttpResponse response = response_with("application/octet-stream", std::move(file->bytes));
  response.headers["Content-Disposition"] = "attachment; filename=\"" + percent_encode(file->path) + '"';
  response.headers["Daekit-Findings"] = findings_header(file.diagnostics());
  return response;
}

}  // namespace daekit::live
