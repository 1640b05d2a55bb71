// A connection's bytes, with or without TLS, and its place among a listener's connections. Handlers
// are plain functions, so that Beast is compiled once and never against TLS.
#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>

#include <list>
#include <memory>
#include <vector>

#include "server/edge/http/http.h"
#include "server/edge/http/limits.h"

namespace boost::asio::ssl {
class context;  // NOLINT(readability-identifier-naming): Asio names it
}

namespace yonder::http {

namespace asio = boost::asio;
using Tcp = asio::ip::tcp;
using Error = boost::system::error_code;

class Wire;
using Wires = std::list<std::shared_ptr<Wire>>;

// It holds each wire until that closes.
struct Lobby {
  Limits limits;
  std::shared_ptr<Loop> loop;
  Wires waiting;  // the oldest first
  Wires engaged;
};

class Wire final : public Peer, public std::enable_shared_from_this<Wire> {
 public:
  using Moved = std::function<void(Error, std::size_t)>;

  Wire(Tcp::socket socket, asio::ssl::context* tls, Lobby& lobby);
  ~Wire() override;

  std::shared_ptr<Loop> loop() const override { return lobby_.loop; }
  bool engage() override;
  void on_close(Task task) override;

  const Limits& limits() const { return lobby_.limits; }
  Tcp::socket::executor_type executor() { return socket_.get_executor(); }
  bool is_engaged() const { return list_ == &lobby_.engaged; }
  bool is_open() const { return socket_.is_open(); }

  // Joins those that wait, as the newest. The oldest gives way, so that none can shut out a probe.
  void wait();
  // Each replaces the one before.
  void close_after(std::chrono::seconds time);
  void stay_open();

  void shake_hands(Task then);
  void read_some(asio::mutable_buffer into, Moved then);
  void write_some(const std::vector<asio::const_buffer>& parts, Moved then);
  // Closes if it fails, or takes too long.
  void write(std::string bytes, Task then);
  // Closes once the peer has, or soon.
  void part(Task then);
  void close();

  bool idle = true;  // nothing is owed to it

 private:
  struct Tls;

  void move_to(Wires* list);
  void write_rest(const std::shared_ptr<const std::string>& bytes, std::size_t sent, Task then);
  void drain(Task then);

  Tcp::socket socket_;
  std::unique_ptr<Tls> tls_;
  asio::steady_timer deadline_;
  Lobby& lobby_;
  Wires* list_ = nullptr;
  Wires::iterator place_;
  Task on_close_;
};

}  // namespace yonder::http
