#include "server/edge/http/listener.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl/context.hpp>

#include <mutex>
#include <optional>
#include <thread>
#include <tuple>
#include <utility>

#include "server/edge/http/conversation.h"
#include "server/edge/http/wire.h"

namespace yonder::http {
namespace {

constexpr std::chrono::milliseconds pause_after_failed_accept{20};
constexpr std::chrono::milliseconds look_while_stopping_every{10};
constexpr int looks_while_stopping = 100;

// A connection keeps its own hold on the context that it began with.
class TlsContext {
 public:
  explicit TlsContext(CertificateSource source) : source_(std::move(source)) { current(); }

  // Null for plain HTTP.
  asio::ssl::context* current() {
    if (!source_) return nullptr;
    if (security::Certificate certificate = source_(); certificate != shown_) {
      asio::ssl::context fresh(asio::ssl::context::tls_server);
      fresh.set_options(asio::ssl::context::no_tlsv1 | asio::ssl::context::no_tlsv1_1);
      fresh.use_certificate_chain(asio::buffer(certificate.chain_pem));
      fresh.use_private_key(asio::buffer(certificate.key_pem), asio::ssl::context::pem);
      context_ = std::move(fresh);
      shown_ = std::move(certificate);
    }
    return &*context_;
  }

 private:
  CertificateSource source_;
  security::Certificate shown_;
  std::optional<asio::ssl::context> context_;
};

// Other threads may hold it for longer than its context lives.
class AsioLoop final : public Loop {
 public:
  explicit AsioLoop(asio::io_context& context) : context_(&context) {}

  void post(Task task) override {
    const std::scoped_lock lock(mutex_);
    if (context_) asio::post(*context_, std::move(task));
  }

  void post_after(std::chrono::seconds delay, Task task) override {
    const auto timer = std::make_shared<asio::steady_timer>(*context_, delay);
    timer->async_wait([timer, due = std::move(task)](Error) { due(); });
  }

  void stop() {
    const std::scoped_lock lock(mutex_);
    context_ = nullptr;
  }

 private:
  std::mutex mutex_;
  asio::io_context* context_;
};

}  // namespace

class Listener::Server {
 public:
  Server(const Address& address, const Limits& limits, Handler handler,
         CertificateSource certificates)
      : handler_(std::move(handler)),
        tls_(std::move(certificates)),
        lobby_{limits, loop_},
        acceptor_(context_, {asio::ip::make_address(address.host), address.port}),
        port_(acceptor_.local_endpoint().port()) {
    accept();
    thread_ = std::thread([this] { context_.run(); });
  }
  ~Server() {  // NOLINT(bugprone-exception-escape): its thread cannot be left running
    loop_->post([this] { stop(looks_while_stopping); });
    thread_.join();
    loop_->stop();
  }

  std::uint16_t port() const { return port_; }

 private:
  void accept() {
    acceptor_.async_accept([this](Error error, Tcp::socket socket) {
      if (!acceptor_.is_open()) return;
      if (!error) {
        converse(std::make_shared<Wire>(std::move(socket), tls_.current(), lobby_), handler_);
        accept();
        return;
      }
      if (error == asio::error::no_descriptors && !lobby_.waiting.empty())
        lobby_.waiting.front()->close();
      pause_.expires_after(pause_after_failed_accept);
      pause_.async_wait([this](Error) { accept(); });
    });
  }

  void stop(int looks_left) {
    Error ignored;
    std::ignore = acceptor_.close(ignored);
    for (const Wires& wires : {lobby_.waiting, lobby_.engaged}) {
      for (const std::shared_ptr<Wire>& wire : wires)
        if (wire->idle || looks_left == 0) wire->close();
    }
    if (lobby_.waiting.empty() && lobby_.engaged.empty()) {
      loop_->post([this] { context_.stop(); });  // after those who wait for the closings
      return;
    }
    pause_.expires_after(look_while_stopping_every);
    pause_.async_wait([this, looks_left](Error) { stop(looks_left - 1); });
  }

  Handler handler_;
  TlsContext tls_;
  asio::io_context context_{1};
  std::shared_ptr<AsioLoop> loop_ = std::make_shared<AsioLoop>(context_);
  Lobby lobby_;
  Tcp::acceptor acceptor_;
  std::uint16_t port_;
  asio::steady_timer pause_{context_};
  std::thread thread_;
};

Listener::Listener(const Address& address, const Limits& limits, Handler handler,
                   CertificateSource certificates)
    : server_(
          std::make_unique<Server>(address, limits, std::move(handler), std::move(certificates))) {}

Listener::~Listener() = default;

std::uint16_t Listener::port() const {
  return server_->port();
}

}  // namespace yonder::http
