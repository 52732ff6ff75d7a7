// All that daekit asks of libmicrohttpd. It passes plain data only, so that a program can load it on demand.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace daekit::live {

struct HttpRequest {
  std::string method;  ///< `HEAD` comes as `GET`.
  std::string path;    ///< Decoded.
  std::multimap<std::string, std::string> query;
  /// By their names in lower case. The values of a repeated one are joined by commas.
  std::map<std::string, std::string> headers;
  std::uint16_t port = 0;
  std::string body{};

  [[nodiscard]] std::optional<std::string> header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? std::nullopt : std::optional(found->second);
  }
};

struct HttpResponse {
  int status = 200;
  std::string type;
  std::string body{};
  std::map<std::string, std::string> headers{};
  /// In the place of a body: gives the next piece, and must not wait. If that is empty, it is asked again
  /// after the next `wake`. Nothing ends the response.
  std::function<std::optional<std::string>()> stream{};
};

/// Its functions are called on several threads at once, and do not throw.
struct HttpSite {
  std::uint16_t port = 0;  ///< On 127.0.0.1. 0: any that is free.
  /// A refusal, or nothing. It sees each request before the body is read, and must bound that and not wait.
  std::function<std::optional<HttpResponse>(const HttpRequest&)> screen;
  std::function<HttpResponse(const HttpRequest&)> answer;
};

struct HttpListener {
  std::uint16_t port = 0;
  int error = 0;                   ///< The `errno`, if there is no server.
  std::shared_ptr<void> server{};  ///< Freeing it stops the server, after a moment for the open responses.
  std::function<void()> wake{};    ///< Valid while the server is.
};

struct HttpEngine {
  HttpListener (*listen)(const HttpSite& site);
};

/// An HttpEngine, or null if there is none.
extern "C" const void* daekit_http_engine();

}  // namespace daekit::live
