#include "server/edge/relay/socket_call.h"

#include <google/protobuf/descriptor.h>

#include <utility>

#include "server/edge/relay/json.h"
#include "server/edge/request_limit.h"

namespace yonder::relay {
namespace {

using grpc::StatusCode;
using http::Frame;

constexpr std::chrono::seconds time_for_first_message{10};
constexpr std::size_t max_greeting_bytes = std::size_t{16} * 1024;
// JSON is parsed on the thread that serves every other socket, before any service can refuse it.
constexpr std::size_t max_streamed_json_bytes = 4096;
constexpr std::uint16_t normal_closure = 1000;
constexpr std::uint16_t first_private_code = 4000;

// It reads a frame only when the service has taken the one before, and the other way round.
class SocketCall final : public Hearer, public std::enable_shared_from_this<SocketCall> {
 public:
  SocketCall(Relay& relay, const Method& method, std::shared_ptr<http::WebSocket> socket)
      : relay_(relay), method_(method), socket_(std::move(socket)) {}

  void start() {
    http::Peer& peer = socket_->peer();
    peer.on_close([self = shared_from_this()] { self->call_.reset(); });
    peer.loop()->post_after(time_for_first_message, [weak = weak_from_this()] {
      if (const auto self = weak.lock(); self && !self->in_json_) {
        self->ended({StatusCode::DEADLINE_EXCEEDED,
                     "the greeting and the first message did not come in time"});
      }
    });
    socket_->read(max_greeting_bytes,
                  [self = shared_from_this()](const Frame& frame) { self->greeted(frame); });
  }

  void received(std::string message) override {
    const bool text = in_json_.value_or(false);
    try {
      socket_->write(
          {text ? json_of_bytes(*method_.output_type(), message) : std::move(message), text},
          [self = shared_from_this()] {
            if (self->call_) self->call_->read();
          });
    } catch (const BadJson& fault) {
      ended({StatusCode::INTERNAL, fault.what()});
    }
  }

  void sent() override {
    if (!method_.client_streaming()) send_no_more();
    read_frame();
  }

  void ended(const grpc::Status& status) override {
    call_.reset();
    end_socket(*socket_, status);
  }

 private:
  void greeted(const Frame& frame) {
    const std::optional<std::string> token = frame.text ? token_in(frame.data) : std::nullopt;
    if (!token) {
      ended(
          {StatusCode::UNAUTHENTICATED, R"(the first frame must be the text {"token": "TOKEN"})"});
      return;
    }
    Opened opened = relay_.open({method_, *token}, socket_->peer(), weak_from_this());
    call_ = std::move(opened.call);
    call_ ? read_frame() : ended(opened.refusal);
  }

  void read_frame() {
    socket_->read(max_request_bytes, [self = shared_from_this()](const Frame& frame) {
      if (self->call_) self->take(frame);
    });
  }

  void take(const Frame& frame) {
    if (frame.text && frame.data == "end") {
      send_no_more();
      read_frame();  // for its pongs and its close
      return;
    }
    if (!sending_) {
      ended({StatusCode::INVALID_ARGUMENT, "a message came after the last"});
      return;
    }
    if (frame.text && method_.client_streaming() && frame.data.size() > max_streamed_json_bytes) {
      ended({StatusCode::INVALID_ARGUMENT, "a message in JSON may have 4096 bytes at most"});
      return;
    }
    if (!in_json_) in_json_ = frame.text;
    try {
      call_->send(frame.text ? bytes_of_json(*method_.input_type(), frame.data) : frame.data);
    } catch (const BadJson& fault) {
      ended({StatusCode::INVALID_ARGUMENT, fault.what()});
    }
  }

  void send_no_more() {
    if (std::exchange(sending_, false)) call_->send_no_more();
  }

  Relay& relay_;
  const Method& method_;
  std::shared_ptr<http::WebSocket> socket_;
  std::unique_ptr<Call> call_;
  std::optional<bool> in_json_;  // as the first message was
  bool sending_ = true;
};

}  // namespace

void call_over_socket(Relay& relay, const Method& method, std::shared_ptr<http::WebSocket> socket) {
  std::make_shared<SocketCall>(relay, method, std::move(socket))->start();
}

void end_socket(http::WebSocket& socket, const grpc::Status& status) {
  const int code = status.ok() ? normal_closure : first_private_code + status.error_code();
  socket.close(static_cast<std::uint16_t>(code), as_utf8(status.error_message()));
}

}  // namespace yonder::relay
