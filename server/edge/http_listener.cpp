#include "server/edge/http_listener.h"

#include <fmt/core.h>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/status.hpp>

#include <list>
#include <optional>
#include <thread>

namespace yonder {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Tcp = asio::ip::tcp;
using Error = boost::system::error_code;

constexpr std::size_t max_connections = 128;
constexpr std::uint32_t max_header_bytes = 8192;
constexpr std::chrono::seconds max_connection_time{5};
constexpr std::chrono::milliseconds pause_after_failed_accept{100};

class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(Tcp::socket socket, asio::ssl::context* tls, const HttpHandler& handler)
      : socket_(std::move(socket)), timer_(socket_.get_executor()), handler_(handler) {
    if (tls) secured_.emplace(socket_, *tls);
  }

  void start() {
    timer_.expires_after(max_connection_time);
    timer_.async_wait([self = shared_from_this()](Error) { self->close(); });
    parser_.header_limit(max_header_bytes);
    if (!secured_) {
      read(socket_);
      return;
    }
    secured_->async_handshake(asio::ssl::stream_base::server,
                              [self = shared_from_this()](Error error) {
                                error ? self->close() : self->read(*self->secured_);
                              });
  }

  void close() {
    Error ignored;
    std::ignore = socket_.close(ignored);
    timer_.cancel();
  }

 private:
  void read(auto& stream) {
    http::async_read_header(stream, buffer_, parser_,
                            [self = shared_from_this(), &stream](Error error, std::size_t) {
                              self->send(stream, self->reply_to_request(error));
                            });
  }

  HttpReply reply_to_request(Error error) const {
    if (error == http::error::header_limit) return {431, "the request's header is too large\n"};
    if (error) return {400, "that is no HTTP request\n"};
    const auto& request = parser_.get();
    if (request.method() != http::verb::get && request.method() != http::verb::head)
      return {405, "only GET and HEAD are served\n"};
    const std::string_view target = request.target();
    return handler_(target.substr(0, target.find('?')));
  }

  void send(auto& stream, const HttpReply& reply) {
    response_ = fmt::format(
        "HTTP/1.1 {} {}\r\nContent-Type: text/plain; charset=utf-8\r\nAllow: GET, HEAD\r\n"
        "Connection: close\r\nContent-Length: {}\r\n\r\n",
        reply.status, std::string_view(http::obsolete_reason(http::int_to_status(reply.status))),
        reply.text.size());
    if (parser_.get().method() != http::verb::head) response_ += reply.text;
    asio::async_write(stream, asio::buffer(response_),
                      [self = shared_from_this()](Error, std::size_t) { self->finish(); });
  }

  void finish() {
    if (secured_) {
      secured_->async_shutdown([self = shared_from_this()](Error) { self->close(); });
      return;
    }
    Error ignored;
    std::ignore = socket_.shutdown(Tcp::socket::shutdown_send, ignored);
    drain();
  }

  // Closing with input unread would reset the connection, and could lose the reply.
  void drain() {
    buffer_.clear();
    socket_.async_read_some(buffer_.prepare(max_header_bytes),
                            [self = shared_from_this()](Error error, std::size_t) {
                              error ? self->close() : self->drain();
                            });
  }

  Tcp::socket socket_;
  std::optional<asio::ssl::stream<Tcp::socket&>> secured_;
  asio::steady_timer timer_;
  const HttpHandler& handler_;
  boost::beast::flat_buffer buffer_;
  http::request_parser<http::empty_body> parser_;
  std::string response_;
};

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

}  // namespace

class HttpListener::Server {
 public:
  Server(const Address& address, HttpHandler handler, CertificateSource certificates)
      : handler_(std::move(handler)),
        tls_(std::move(certificates)),
        acceptor_(context_, {asio::ip::make_address(address.host), address.port}),
        port_(acceptor_.local_endpoint().port()) {
    accept();
    thread_ = std::jthread([this] { context_.run(); });
  }
  ~Server() { context_.stop(); }

  std::uint16_t port() const { return port_; }

 private:
  void accept() {
    acceptor_.async_accept([this](Error error, Tcp::socket socket) {
      if (!error) {
        serve(std::move(socket));
        accept();
        return;
      }
      pause_.expires_after(pause_after_failed_accept);
      pause_.async_wait([this](Error) { accept(); });
    });
  }

  // The oldest connection gives way, so that idle ones cannot shut out a probe.
  void serve(Tcp::socket socket) {
    exchanges_.remove_if([](const auto& exchange) { return exchange.expired(); });
    if (exchanges_.size() >= max_connections) {
      exchanges_.front().lock()->close();
      exchanges_.pop_front();
    }
    const auto exchange = std::make_shared<Exchange>(std::move(socket), tls_.current(), handler_);
    exchanges_.push_back(exchange);
    exchange->start();
  }

  HttpHandler handler_;
  TlsContext tls_;
  asio::io_context context_{1};
  Tcp::acceptor acceptor_;
  std::uint16_t port_;
  asio::steady_timer pause_{context_};
  std::list<std::weak_ptr<Exchange>> exchanges_;
  std::jthread thread_;
};

HttpListener::HttpListener(const Address& address, HttpHandler handler,
                           CertificateSource certificates)
    : server_(std::make_unique<Server>(address, std::move(handler), std::move(certificates))) {}

HttpListener::~HttpListener() = default;

std::uint16_t HttpListener::port() const {
  return server_->port();
}

}  // namespace yonder
