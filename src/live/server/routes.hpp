// The HTTP interface that docs/reference/serving.md describes.
#pragma once

#include <atomic>

#include "live/server/http.hpp"
#include "live/server/session.hpp"

namespace daekit::live {

/// Any thread may call it. It must outlive its responses.
class Routes {
 public:
  static constexpr std::size_t most_connections = 128;

  explicit Routes(Session& session);

  /// `/TOKEN/`, with which every path starts.
  [[nodiscard]] const std::string& root() const { return root_; }

  /// As the functions of an HttpSite.
  [[nodiscard]] std::optional<HttpResponse> screen(const HttpRequest& request) const;
  [[nodiscard]] HttpResponse answer(const HttpRequest& request);

 private:
  [[nodiscard]] HttpResponse get(std::string_view path, const HttpRequest& request);
  [[nodiscard]] HttpResponse post(std::string_view path, std::string_view body);
  [[nodiscard]] HttpResponse subscribe(Selection selection);
  [[nodiscard]] HttpResponse download(const HttpRequest& request);

  Session& session_;
  std::string root_;
  std::atomic<int> subscribers_ = 0;
};

}  // namespace daekit::live
