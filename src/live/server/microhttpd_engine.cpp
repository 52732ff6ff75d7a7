#include <arpa/inet.h>
#include <microhttpd.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "live/server/http.hpp"

namespace daekit::live {
namespace {

constexpr unsigned most_connections = 512;
constexpr unsigned most_idle_seconds = 5;
/// The line and the headers of a request must fit in it, with those of the response.
constexpr std::size_t bytes_per_connection = std::size_t{64} << 10;
constexpr int workers = 4;

/// Calls `visit(name, value)` for each header or parameter.
template <class Visit>
void for_each_value(MHD_Connection* connection, MHD_ValueKind kind, Visit visit) {
  const auto forward = [](void* given, MHD_ValueKind, const char* name, const char* value) {
    (*static_cast<Visit*>(given))(name, value == nullptr ? "" : value);
    return MHD_YES;
  };
  MHD_get_connection_values(connection, kind, forward, &visit);
}

HttpRequest request_of(MHD_Connection* connection, std::string_view method, const char* path,
                       std::uint16_t port) {
  HttpRequest request{.method = std::string(method == "HEAD" ? "GET" : method), .path = path, .port = port};
  for_each_value(connection, MHD_GET_ARGUMENT_KIND,
                 [&](const char* name, const char* value) { request.query.emplace(name, value); });
  for_each_value(connection, MHD_HEADER_KIND, [&](std::string name, const char* value) {
    for (char& c : name) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    const auto [entry, is_new] = request.headers.try_emplace(std::move(name), value);
    if (!is_new) entry->second.append(",").append(value);
  });
  return request;
}

/// One thread serves all connections, and a few more work out the answers. A connection that waits for an
/// answer, or for the next piece of a stream, is suspended.
class RunningServer {
 public:
  explicit RunningServer(const HttpSite& site) : site_(site) {}
  RunningServer(const RunningServer&) = delete;
  RunningServer& operator=(const RunningServer&) = delete;

  ~RunningServer() {
    std::unique_lock lock(mutex_);
    is_stopping_ = true;
    changed_.notify_all();
    lock.unlock();
    workers_.clear();
    wake();
    lock.lock();
    changed_.wait_for(lock, std::chrono::milliseconds(500), [this] { return exchanges_ == 0; });
    lock.unlock();
    if (daemon_ != nullptr) MHD_stop_daemon(daemon_);
  }

  /// Takes over the socket. False if the system has no room for a thread or a descriptor.
  bool start(int listening, std::uint16_t port) {
    for (int k = 0; k < workers; ++k) workers_.emplace_back([this] { work(); });
    const std::scoped_lock lock(mutex_);
    port_ = port;
    daemon_ = MHD_start_daemon(static_cast<unsigned>(MHD_USE_POLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME),
                               port, nullptr, nullptr, on_request, this, MHD_OPTION_LISTEN_SOCKET, listening,
                               MHD_OPTION_CONNECTION_LIMIT, most_connections, MHD_OPTION_CONNECTION_TIMEOUT,
                               most_idle_seconds, MHD_OPTION_CONNECTION_MEMORY_LIMIT, bytes_per_connection,
                               MHD_OPTION_NOTIFY_COMPLETED, on_completion, this, MHD_OPTION_END);
    return daemon_ != nullptr;
  }

  void wake() {
    const std::scoped_lock lock(mutex_);
    for (MHD_Connection* connection : std::exchange(idle_streams_, {})) MHD_resume_connection(connection);
  }

 private:
  struct Exchange {
    RunningServer& server;
    MHD_Connection* connection;
    HttpRequest request;
    std::optional<HttpResponse> response{};
    std::string piece{};  ///< Of a stream, of which `sent` bytes have gone.
    std::size_t sent = 0;
  };

  /// The library calls it after the headers, with each part of the body, and at the end until it has a
  /// response.
  static MHD_Result on_request(void* self, MHD_Connection* connection, const char* path, const char* method,
                               const char* /*version*/, const char* data, std::size_t* size,
                               void** slot) try {
    RunningServer& server = *static_cast<RunningServer*>(self);
    std::unique_lock lock(server.mutex_);
    auto* exchange = static_cast<Exchange*>(*slot);
    if (exchange == nullptr) {
      *slot = exchange = new Exchange{server, connection, request_of(connection, method, path, server.port_)};
      ++server.exchanges_;
      exchange->response = server.site_.screen(exchange->request);
    } else if (*size > 0) {
      exchange->request.body.append(data, std::exchange(*size, 0));
    } else if (!exchange->response) {
      if (server.is_stopping_) return MHD_NO;
      server.unanswered_.push_back(exchange);
      MHD_suspend_connection(connection);
      server.changed_.notify_all();
    }
    const bool is_answered = exchange->response.has_value();
    lock.unlock();
    return is_answered ? respond(*exchange, exchange->response.value()) : MHD_YES;
  } catch (const std::bad_alloc&) {
    return MHD_NO;
  }

  static MHD_Result respond(Exchange& exchange, HttpResponse& given) {
    const std::unique_ptr<MHD_Response, void (*)(MHD_Response*)> response(
        given.stream
            ? MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, bytes_per_connection, on_read, &exchange,
                                                nullptr)
            : MHD_create_response_from_buffer(given.body.size(), given.body.data(), MHD_RESPMEM_PERSISTENT),
        MHD_destroy_response);
    if (!response) return MHD_NO;
    given.headers.insert({{"Content-Type", given.type}, {"Connection", "close"}});
    for (const auto& [name, value] : given.headers)
      MHD_add_response_header(response.get(), name.c_str(), value.c_str());
    return MHD_queue_response(exchange.connection, static_cast<unsigned>(given.status), response.get());
  }

  static ssize_t on_read(void* given, std::uint64_t /*position*/, char* buffer, std::size_t room) try {
    Exchange& exchange = *static_cast<Exchange*>(given);
    if (exchange.sent == exchange.piece.size()) {
      std::optional<std::string> next = exchange.response.value().stream();
      if (!next) return MHD_CONTENT_READER_END_OF_STREAM;
      exchange.piece = std::move(*next);
      exchange.sent = 0;
    }
    const std::size_t count = exchange.piece.copy(buffer, room, exchange.sent);
    exchange.sent += count;
    if (count > 0) return static_cast<ssize_t>(count);
    const std::scoped_lock lock(exchange.server.mutex_);
    if (exchange.server.is_stopping_) return 0;
    exchange.server.idle_streams_.push_back(exchange.connection);
    MHD_suspend_connection(exchange.connection);
    return 0;
  } catch (const std::bad_alloc&) {
    return MHD_CONTENT_READER_END_WITH_ERROR;
  }

  static void on_completion(void* self, MHD_Connection*, void** slot, MHD_RequestTerminationCode) {
    const std::unique_ptr<Exchange> exchange(static_cast<Exchange*>(std::exchange(*slot, nullptr)));
    RunningServer& server = *static_cast<RunningServer*>(self);
    const std::scoped_lock lock(server.mutex_);
    if (exchange && --server.exchanges_ == 0 && server.is_stopping_) server.changed_.notify_all();
  }

  void work() {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [this] { return is_stopping_ || !unanswered_.empty(); });
      if (unanswered_.empty()) return;
      Exchange& exchange = *unanswered_.front();
      unanswered_.pop_front();
      lock.unlock();
      HttpResponse response = site_.answer(exchange.request);
      lock.lock();
      exchange.response = std::move(response);
      MHD_resume_connection(exchange.connection);
    }
  }

  const HttpSite& site_;
  MHD_Daemon* daemon_ = nullptr;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::uint16_t port_ = 0;
  bool is_stopping_ = false;  ///< Nothing is suspended from then on, as the library cannot stop if one is.
  std::size_t exchanges_ = 0;
  std::deque<Exchange*> unanswered_;
  std::vector<MHD_Connection*> idle_streams_;
  std::vector<std::jthread> workers_;
};

/// The socket is opened here, as the library does not tell why it cannot open one.
HttpListener listen_on_loopback(const HttpSite& site) {
  auto server = std::make_shared<RunningServer>(site);
  const int listening = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  if (listening < 0) return {.error = errno};
  sockaddr_in address{
      .sin_family = AF_INET, .sin_port = htons(site.port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  const int yes = 1;
  if (setsockopt(listening, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
      bind(listening, generic, size) != 0 || listen(listening, SOMAXCONN) != 0 ||
      getsockname(listening, generic, &size) != 0) {
    const int cause = errno;
    close(listening);
    return {.error = cause};
  }
  const std::uint16_t port = ntohs(address.sin_port);
  if (!server->start(listening, port)) return {.error = EAGAIN};
  return {.port = port, .server = server, .wake = [running = server.get()] { running->wake(); }};
}

}  // namespace

extern "C" const void* daekit_http_engine() {
  static constexpr HttpEngine engine{listen_on_loopback};
  return &engine;
}

}  // namespace daekit::live
