// HTTP and WebSockets as their users see them, with nothing of Beast or Asio. All of it runs on the
// listener's thread and must not block; only Loop::post may be called from another.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace yonder::http {

using Task = std::function<void()>;
using Headers = std::vector<std::pair<std::string, std::string>>;

struct Request {
  std::string method;
  std::string path;  // without its query, and not decoded
  Headers headers;   // their names in lower case
  std::string body;
  bool asks_for_web_socket = false;

  std::vector<std::string_view> values_of(std::string_view name) const {
    std::vector<std::string_view> values;
    for (const auto& [key, value] : headers)
      if (key == name) values.emplace_back(value);
    return values;
  }
  // The first of that name, or empty.
  std::string_view header(std::string_view name) const {
    const std::vector<std::string_view> values = values_of(name);
    return values.empty() ? std::string_view() : values.front();
  }
};

struct Reply {
  unsigned status = 200;
  std::string body;
  std::string type = "text/plain; charset=utf-8";
  Headers headers;
  bool keep_alive = false;
};

// The listener's thread. Once that has stopped, tasks are dropped.
class Loop {
 public:
  virtual ~Loop() = default;
  virtual void post(Task task) = 0;
  virtual void post_after(std::chrono::seconds delay, Task task) = 0;
};

// One connection. Unless it is engaged, it may be closed to make room for a newer one.
class Peer {
 public:
  virtual ~Peer() = default;
  virtual std::shared_ptr<Loop> loop() const = 0;
  // Until its answer is complete. False when too many are engaged.
  virtual bool engage() = 0;
  // For when it closes before its answer is complete. Until either, it keeps what the task holds.
  virtual void on_close(Task task) = 0;
};

struct Frame {
  std::string data;
  bool text = false;
};

// One read and one write at a time. Neither is answered once the connection has closed.
class WebSocket {
 public:
  virtual ~WebSocket() = default;
  virtual Peer& peer() = 0;
  // A longer message closes it with the code 1009.
  virtual void read(std::size_t max_bytes, std::function<void(const Frame&)> then) = 0;
  virtual void write(Frame frame, Task then) = 0;
  // The reason must be UTF-8, and is cut to what a frame can hold.
  virtual void close(std::uint16_t code, std::string_view reason) = 0;
};

// A request that waits for one of three answers: a reply, a stream or a WebSocket.
class Exchange {
 public:
  virtual ~Exchange() = default;
  virtual Peer& peer() = 0;
  // For whichever reply or stream follows.
  virtual void add_header(std::string name, std::string value) = 0;

  virtual void reply(Reply reply) = 0;
  // One part at a time. The first goes out under a head with this type.
  virtual void stream(const std::string& type, std::string part, Task then) = 0;
  virtual void end_stream() = 0;
  // Only while the handler runs.
  virtual void upgrade(const Request& request,
                       std::function<void(std::shared_ptr<WebSocket>)> then) = 0;
};

using Handler = std::function<void(const Request&, const std::shared_ptr<Exchange>&)>;

}  // namespace yonder::http
