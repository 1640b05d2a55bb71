#include "server/edge/http_listener.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include <list>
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
  Exchange(Tcp::socket socket, const HttpHandler& handler)
      : socket_(std::move(socket)), timer_(socket_.get_executor()), handler_(handler) {}

  void start() {
    timer_.expires_after(max_connection_time);
    timer_.async_wait([self = shared_from_this()](Error) { self->close(); });
    parser_.header_limit(max_header_bytes);
    http::async_read_header(socket_, buffer_, parser_,
                            [self = shared_from_this()](Error error, std::size_t) {
                              self->send(self->reply_to_request(error));
                            });
  }

  void close() {
    Error ignored;
    std::ignore = socket_.close(ignored);
    timer_.cancel();
  }

 private:
  HttpReply reply_to_request(Error error) const {
    if (error == http::error::header_limit) return {431, "the request's header is too large\n"};
    if (error) return {400, "that is no HTTP request\n"};
    const auto& request = parser_.get();
    if (request.method() != http::verb::get && request.method() != http::verb::head)
      return {405, "only GET and HEAD are served\n"};
    const std::string_view target = request.target();
    return handler_(target.substr(0, target.find('?')));
  }

  void send(HttpReply reply) {
    response_.result(reply.status);
    response_.set(http::field::content_type, "text/plain; charset=utf-8");
    response_.set(http::field::allow, "GET, HEAD");
    response_.keep_alive(false);
    response_.content_length(reply.text.size());
    if (parser_.get().method() != http::verb::head) response_.body() = std::move(reply.text);
    http::async_write(socket_, response_, [self = shared_from_this()](Error error, std::size_t) {
      std::ignore = self->socket_.shutdown(Tcp::socket::shutdown_send, error);
      self->drain();
    });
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
  asio::steady_timer timer_;
  const HttpHandler& handler_;
  boost::beast::flat_buffer buffer_;
  http::request_parser<http::empty_body> parser_;
  http::response<http::string_body> response_;
};

}  // namespace

class HttpListener::Server {
 public:
  Server(const Address& address, HttpHandler handler)
      : handler_(std::move(handler)),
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
    const auto exchange = std::make_shared<Exchange>(std::move(socket), handler_);
    exchanges_.push_back(exchange);
    exchange->start();
  }

  HttpHandler handler_;
  asio::io_context context_{1};
  Tcp::acceptor acceptor_;
  std::uint16_t port_;
  asio::steady_timer pause_{context_};
  std::list<std::weak_ptr<Exchange>> exchanges_;
  std::jthread thread_;
};

HttpListener::HttpListener(const Address& address, HttpHandler handler)
    : server_(std::make_unique<Server>(address, std::move(handler))) {}

HttpListener::~HttpListener() = default;

std::uint16_t HttpListener::port() const {
  return server_->port();
}

}  // namespace yonder
