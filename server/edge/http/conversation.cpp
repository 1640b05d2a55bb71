#include "server/edge/http/conversation.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>
#include <spdlog/spdlog.h>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/rfc7230.hpp>
#include <boost/beast/http/string_body.hpp>

#include <array>
#include <optional>
#include <utility>

#include "server/edge/http/web_socket.h"
#include "server/edge/http/wire.h"

namespace yonder::http {
namespace {

namespace beast_http = boost::beast::http;
using Message = beast_http::request<beast_http::string_body>;

constexpr std::size_t read_bytes = 4096;
constexpr unsigned no_content = 204;
constexpr unsigned not_modified = 304;

Request request_of(Message& message) {
  const std::string_view target = message.target();
  Request request{
      .method = std::string(message.method_string()),
      .path = std::string(target.substr(0, target.find('?'))),
      .body = std::move(message.body()),
      .asks_for_web_socket =
          message.method() == beast_http::verb::get &&
          beast_http::token_list(message[beast_http::field::upgrade]).exists("websocket")};
  for (const auto& field : message) {
    request.headers.emplace_back(absl::AsciiStrToLower(std::string(field.name_string())),
                                 std::string(field.value()));
  }
  return request;
}

Reply reply_to(Error fault) {
  if (fault == beast_http::error::header_limit) return {431, "the request's header is too large\n"};
  if (fault == beast_http::error::body_limit) return {413, "the request's body is too large\n"};
  return {400, "that is no HTTP request\n"};
}

// It reads the next request while it answers one, which is how it learns that a caller has gone.
class Conversation final : public Exchange, public std::enable_shared_from_this<Conversation> {
 public:
  Conversation(std::shared_ptr<Wire> wire, const Handler& handler)
      : wire_(std::move(wire)), handler_(handler) {}

  void read_request() {
    parser_.emplace();
    parser_->header_limit(max_header_bytes);
    parser_->body_limit(wire_->limits().body_bytes);
    parse();
  }

  Peer& peer() override { return *wire_; }

  void add_header(std::string name, std::string value) override {
    headers_.emplace_back(std::move(name), std::move(value));
  }

  void reply(Reply reply) override {
    keep_alive_ = keep_alive_ && reply.keep_alive;
    headers_.insert(headers_.end(), reply.headers.begin(), reply.headers.end());
    if (reply.status != no_content && reply.status != not_modified) {
      add_header("Content-Type", reply.type);
      add_header("Content-Length", std::to_string(reply.body.size()));
    }
    wire_->write(head(reply.status) + (only_head_ ? std::string() : std::move(reply.body)),
                 [self = shared_from_this()] { self->answered(); });
  }

  // The connection's end is the body's.
  void stream(const std::string& type, std::string part, Task then) override {
    if (!std::exchange(streaming_, true)) {
      keep_alive_ = false;
      add_header("Content-Type", type);
      part.insert(0, head(Reply().status));
    }
    wire_->write(std::move(part), std::move(then));
  }
  void end_stream() override { answered(); }

  void upgrade(const Request& request,
               std::function<void(std::shared_ptr<WebSocket>)> then) override {
    over_ = true;
    accept_web_socket(wire_, request, std::move(then));
  }

 private:
  std::string head(unsigned status) {
    std::string text = fmt::format(
        "HTTP/1.1 {} {}\r\nConnection: {}\r\nX-Content-Type-Options: nosniff\r\n", status,
        std::string_view(beast_http::obsolete_reason(beast_http::int_to_status(status))),
        keep_alive_ ? "keep-alive" : "close");
    for (const auto& [name, value] : std::exchange(headers_, {}))
      text += fmt::format("{}: {}\r\n", name, value);
    return text + "\r\n";
  }

  void parse() {
    while (!unread_.empty() && !parser_->is_done() && !fault_)
      unread_.erase(0, parser_->put(asio::buffer(unread_), fault_));
    if (fault_ == beast_http::error::need_more) {
      // The parser has no limit of its own for the lines between chunks.
      fault_ = unread_.size() > max_header_bytes ? Error(beast_http::error::header_limit) : Error();
    }
    arrived_ = fault_ || parser_->is_done();
    if (!arrived_)
      read_more();
    else if (wire_->idle)
      dispatch();
  }

  void read_more() {
    wire_->read_some(asio::buffer(chunk_),
                     [self = shared_from_this()](Error error, std::size_t size) {
                       if (self->over_) return;
                       if (error) {
                         self->hear_the_end();
                         return;
                       }
                       self->unread_.append(self->chunk_.data(), size);
                       self->parse();
                     });
  }

  // A reply that is on its way is still sent.
  void hear_the_end() {
    keep_alive_ = false;
    if (wire_->idle || wire_->is_engaged()) wire_->close();
  }

  void dispatch() {
    wire_->idle = false;
    wire_->stay_open();
    arrived_ = false;
    only_head_ = parser_->get().method() == beast_http::verb::head;
    if (fault_) {
      reply(reply_to(fault_));
      return;
    }
    keep_alive_ = parser_->keep_alive();
    try {
      handler_(request_of(parser_->get()), shared_from_this());
    } catch (const std::exception& error) {
      spdlog::error("an HTTP request could not be answered: {}", error.what());
      wire_->close();
    }
    if (!over_) read_request();
  }

  void answered() {
    if (!wire_->is_open()) return;
    wire_->on_close({});
    wire_->wait();
    wire_->idle = true;
    if (!keep_alive_) {
      over_ = true;
      wire_->part([] {});
      return;
    }
    wire_->close_after(time_for_next_request);
    if (arrived_) dispatch();
  }

  std::shared_ptr<Wire> wire_;
  const Handler& handler_;
  std::array<char, read_bytes> chunk_{};
  std::string unread_;
  std::optional<beast_http::request_parser<beast_http::string_body>> parser_;
  Error fault_;
  bool arrived_ = false;  // the parser holds a request, or a fault, that awaits its turn
  bool over_ = false;

  Headers headers_;
  bool keep_alive_ = false;
  bool only_head_ = false;
  bool streaming_ = false;
};

}  // namespace

void converse(const std::shared_ptr<Wire>& wire, const Handler& handler) {
  wire->wait();
  wire->close_after(time_for_first_request);
  wire->shake_hands([conversation = std::make_shared<Conversation>(wire, handler)] {
    conversation->read_request();
  });
}

}  // namespace yonder::http
