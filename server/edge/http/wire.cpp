#include "server/edge/http/wire.h"

#include <netinet/tcp.h>
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>

#include <array>
#include <tuple>
#include <utility>

namespace yonder::http {
namespace {

// Otherwise the kernel queues megabytes of stale updates for a slow reader.
constexpr int max_bytes_in_kernel = 64 * 1024;
constexpr std::size_t drain_bytes = 4096;

}  // namespace

struct Wire::Tls {
  Tls(Tcp::socket& socket, asio::ssl::context& context) : stream(socket, context) {}

  asio::ssl::stream<Tcp::socket&> stream;
};

Wire::Wire(Tcp::socket socket, asio::ssl::context* tls, Lobby& lobby)
    : socket_(std::move(socket)),
      tls_(tls ? std::make_unique<Tls>(socket_, *tls) : nullptr),
      deadline_(socket_.get_executor()),
      lobby_(lobby) {
  Error ignored;
  std::ignore = socket_.set_option(Tcp::no_delay(true), ignored);
  std::ignore = socket_.set_option(Tcp::socket::keep_alive(true), ignored);
  setsockopt(socket_.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &max_bytes_in_kernel,
             sizeof max_bytes_in_kernel);
}

Wire::~Wire() = default;

bool Wire::engage() {
  if (!is_open() || lobby_.engaged.size() >= lobby_.limits.engaged) return false;
  move_to(&lobby_.engaged);
  return true;
}

void Wire::on_close(Task task) {
  // What the old task holds may be running.
  if (on_close_) lobby_.loop->post([held = std::exchange(on_close_, {})] {});
  if (is_open())
    on_close_ = std::move(task);
  else if (task)
    lobby_.loop->post(std::move(task));
}

void Wire::wait() {
  if (!is_open()) return;
  move_to(&lobby_.waiting);
  if (lobby_.waiting.size() > lobby_.limits.waiting) lobby_.waiting.front()->close();
}

void Wire::move_to(Wires* list) {
  const std::shared_ptr<Wire> self = shared_from_this();
  if (list_) list_->erase(place_);
  list_ = list;
  if (list_) place_ = list_->insert(list_->end(), self);
}

void Wire::close_after(std::chrono::seconds time) {
  deadline_.expires_after(time);
  deadline_.async_wait([weak = weak_from_this()](Error error) {
    const std::shared_ptr<Wire> self = weak.lock();
    if (!error && self && self->deadline_.expiry() <= std::chrono::steady_clock::now())
      self->close();
  });
}

void Wire::stay_open() {
  deadline_.expires_at(std::chrono::steady_clock::time_point::max());
}

void Wire::shake_hands(Task then) {
  if (!tls_) {
    then();
    return;
  }
  tls_->stream.async_handshake(asio::ssl::stream_base::server,
                               [self = shared_from_this(), next = std::move(then)](Error error) {
                                 error ? self->close() : next();
                               });
}

void Wire::read_some(asio::mutable_buffer into, Moved then) {
  if (tls_)
    tls_->stream.async_read_some(into, std::move(then));
  else
    socket_.async_read_some(into, std::move(then));
}

void Wire::write_some(const std::vector<asio::const_buffer>& parts, Moved then) {
  if (tls_)
    tls_->stream.async_write_some(parts, std::move(then));
  else
    socket_.async_write_some(parts, std::move(then));
}

void Wire::write(std::string bytes, Task then) {
  close_after(time_to_take_a_write);
  write_rest(std::make_shared<const std::string>(std::move(bytes)), 0, std::move(then));
}

void Wire::write_rest(const std::shared_ptr<const std::string>& bytes, std::size_t sent,
                      Task then) {
  write_some({asio::buffer(*bytes) + sent},
             [self = shared_from_this(), bytes, sent, next = std::move(then)](Error error,
                                                                              std::size_t more) {
               if (error) {
                 self->close();
               } else if (sent + more < bytes->size()) {
                 self->write_rest(bytes, sent + more, next);
               } else {
                 self->stay_open();
                 next();
               }
             });
}

void Wire::part(Task then) {
  close_after(time_to_part);
  const auto end_sending = [self = shared_from_this(), next = std::move(then)](Error ignored) {
    std::ignore = self->socket_.shutdown(Tcp::socket::shutdown_send, ignored);
    self->drain(next);
  };
  if (!tls_) {
    end_sending({});
    return;
  }
  // So it only sends its own notice, and needs no turn at reading.
  SSL_set_shutdown(tls_->stream.native_handle(), SSL_RECEIVED_SHUTDOWN);
  tls_->stream.async_shutdown(end_sending);
}

// Closing with input unread would reset the connection, and could lose the last words.
void Wire::drain(Task then) {
  const auto waste = std::make_shared<std::array<char, drain_bytes>>();
  socket_.async_read_some(
      asio::mutable_buffer(waste->data(), waste->size()),
      Moved([self = shared_from_this(), waste, next = std::move(then)](Error error, std::size_t) {
        if (!error) {
          self->drain(next);
          return;
        }
        self->close();
        next();
      }));
}

void Wire::close() {
  const std::shared_ptr<Wire> last_use = shared_from_this();
  Error ignored;
  std::ignore = socket_.close(ignored);
  deadline_.cancel();
  move_to(nullptr);
  if (on_close_) lobby_.loop->post(std::exchange(on_close_, {}));
}

}  // namespace yonder::http
