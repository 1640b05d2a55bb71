#include "server/edge/http/web_socket.h"

#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/websocket/stream.hpp>

#include <utility>

#include "server/edge/http/wire.h"

namespace yonder::http {
namespace {

namespace beast = boost::beast;
namespace websocket = beast::websocket;

constexpr std::size_t max_reason_bytes = 123;
constexpr std::size_t kept_buffer_bytes = 4096;

// Beast's handlers can only be moved, and std::function must copy.
template <class Function>
auto copyable(Function function) {
  return [held = std::make_shared<Function>(std::move(function))](auto... results) {
    (*held)(results...);
  };
}

// A wire, as Beast wants a stream.
struct Layer {
  // NOLINTNEXTLINE(readability-identifier-naming): Asio names it
  using executor_type = Tcp::socket::executor_type;

  executor_type get_executor() const { return wire->executor(); }

  void async_read_some(const auto& buffers, auto then) {
    asio::mutable_buffer first;
    for (const asio::mutable_buffer buffer : beast::buffers_range_ref(buffers))
      if (first.size() == 0) first = buffer;
    wire->read_some(first, copyable(std::move(then)));
  }

  void async_write_some(const auto& buffers, auto then) {
    const std::vector<asio::const_buffer> parts(asio::buffer_sequence_begin(buffers),
                                                asio::buffer_sequence_end(buffers));
    wire->write_some(parts, copyable(std::move(then)));
  }

  friend void beast_close_socket(Layer& layer) { layer.wire->close(); }

  std::shared_ptr<Wire> wire;
};

template <class Function>
void async_teardown(beast::role_type, Layer& layer, Function&& then) {
  layer.wire->part([held = copyable(std::forward<Function>(then))] { held(Error()); });
}

std::string_view cut_between_characters(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return text;
  while (bytes > 0 && (static_cast<unsigned char>(text[bytes]) & 0xC0U) == 0x80U) --bytes;
  return text.substr(0, bytes);
}

class Socket final : public WebSocket, public std::enable_shared_from_this<Socket> {
 public:
  explicit Socket(std::shared_ptr<Wire> wire) : wire_(std::move(wire)), stream_(Layer{wire_}) {
    stream_.auto_fragment(false);
    stream_.set_option(websocket::stream_base::timeout{.handshake_timeout = time_to_part,
                                                       .idle_timeout = time_of_silence,
                                                       .keep_alive_pings = true});
    stream_.set_option(websocket::stream_base::decorator(
        [](websocket::response_type& head) { head.set(beast::http::field::server, "yonder"); }));
    stream_.control_callback(
        [this](websocket::frame_type, beast::string_view) { count_control(); });
  }

  void accept(const Request& request, std::function<void(std::shared_ptr<WebSocket>)> then) {
    beast::http::request<beast::http::empty_body> handshake(beast::http::verb::get, "/", 11);
    for (const auto& [name, value] : request.headers) handshake.insert(name, value);
    stream_.async_accept(handshake,
                         [self = shared_from_this(), next = std::move(then)](Error error) {
                           error ? self->wire_->part([] {}) : next(self);
                         });
  }

  Peer& peer() override { return *wire_; }

  void read(std::size_t max_bytes, std::function<void(const Frame&)> then) override {
    if (closing_) return;
    stream_.read_message_max(max_bytes);
    stream_.async_read(
        incoming_, [self = shared_from_this(), next = std::move(then)](Error error, std::size_t) {
          if (self->goes_on(error)) next(self->take_frame());
        });
  }

  void write(Frame frame, Task then) override {
    if (closing_) return;
    outgoing_ = std::move(frame.data);
    stream_.text(frame.text);
    wire_->close_after(time_to_take_a_write);
    stream_.async_write(
        asio::buffer(outgoing_),
        [self = shared_from_this(), next = std::move(then)](Error error, std::size_t) {
          // The read that is closing the stream says its last words first.
          if (error == asio::error::operation_aborted || !self->goes_on(error)) return;
          self->outgoing_ = std::string();
          if (self->stream_.is_open()) self->wire_->stay_open();
          next();
        });
  }

  void close(std::uint16_t code, std::string_view reason) override {
    if (std::exchange(closing_, true) || !stream_.is_open()) return;
    wire_->wait();
    wire_->close_after(time_to_part);
    stream_.async_close({static_cast<websocket::close_code>(code),
                         cut_between_characters(reason, max_reason_bytes)},
                        [self = shared_from_this()](Error) { self->wire_->close(); });
  }

 private:
  bool goes_on(Error error) {
    if (error && !closing_) wire_->close();
    return !error && !closing_;
  }

  Frame take_frame() {
    Frame frame{{static_cast<const char*>(incoming_.data().data()), incoming_.size()},
                stream_.got_text()};
    incoming_.clear();
    if (incoming_.capacity() > kept_buffer_bytes) incoming_.shrink_to_fit();
    return frame;
  }

  void count_control() {
    const auto now = std::chrono::steady_clock::now();
    if (now - counted_since_ >= std::chrono::seconds(1)) {
      counted_since_ = now;
      control_frames_ = 0;
    }
    if (++control_frames_ > max_control_frames_per_second) wire_->close();
  }

  std::shared_ptr<Wire> wire_;
  websocket::stream<Layer, /*deflateSupported=*/false> stream_;
  beast::flat_buffer incoming_;
  std::string outgoing_;
  bool closing_ = false;
  std::chrono::steady_clock::time_point counted_since_;
  int control_frames_ = 0;
};

}  // namespace

void accept_web_socket(std::shared_ptr<Wire> wire, const Request& request,
                       std::function<void(std::shared_ptr<WebSocket>)> then) {
  std::make_shared<Socket>(std::move(wire))->accept(request, std::move(then));
}

}  // namespace yonder::http
