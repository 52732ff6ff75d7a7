// The HTTP interface that docs/reference/serving.md describes.
#pragma once

#include "live/server/http.hpp"
#include "live/server/session.hpp"

namespace daekit::live {

/// Any thread may call it. It must outlive its responses.
class Routes {
 public:
  explicit Routes(Session& session);

  /// `/TOKEN/`, with which every path starts.
  [[nodiscard]] const std::string& root() const { return root_; }

  /// As the functions of an HttpSite.
  [[nodiscard]] std::optional<HttpResponse> screen(const HttpRequest& request) const;
  [[nodiscard]] HttpResponse answer(const HttpRequest& request);

 private:
  [[nodiscard]] std::optional<HttpResponse> objection_to(const HttpRequest& request) const;
  [[nodiscard]] HttpResponse route(const HttpRequest& request);
  [[nodiscard]] HttpResponse get(std::string_view path, const HttpRequest& request);
  [[nodiscard]] HttpResponse post(std::string_view path, std::string_view body);
  [[nodiscard]] HttpResponse subscribe(Selection selection);
  [[nodiscard]] HttpResponse download(const HttpRequest& request);

  Session& session_;
  std::string root_;
};

}  // namespace daekit::live
