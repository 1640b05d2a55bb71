// Pipes between processes. A pipe carries messages whole and in order, until it breaks.
//
// Any thread may call. No call blocks or calls back before it returns, so a caller may hold a lock.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace yonder {

// A pipe with more than this waiting to be written breaks, and drops what waited.
constexpr std::size_t max_unsent_bytes = std::size_t{64} << 20;

// How `Receiver::closed` begins its reason when the other end did not take this one's secret.
constexpr std::string_view secret_refused = "the link's secret was refused";

// Letting go of a pipe does not close it.
class Pipe {
 public:
  virtual ~Pipe() = default;

  // It may be empty. Once the pipe is closed or broken, it is dropped.
  virtual void send(std::string message) = 0;
  // What was sent before still arrives, if the other end is reading.
  virtual void close() = 0;
};

// Its calls come one at a time, from any thread, and do not block. The network keeps it until it
// has called `closed`, which it does once, last, and also after this end's own `close`.
class Receiver {
 public:
  virtual ~Receiver() = default;

  virtual void received(const std::string& message) = 0;
  virtual void closed(const std::string& why) = 0;
};

// A network belongs to one process. Its owner shuts it down before destroying what receivers use.
class Network {
 public:
  using Accept =
      std::function<std::shared_ptr<Receiver>(std::shared_ptr<Pipe> pipe, const std::string& peer)>;

  virtual ~Network() = default;

  // Takes the pipes that others dial to this process's address. Until then they are refused.
  virtual void listen(Accept accept) = 0;
  // The pipe may be sent to at once. One that cannot connect is closed.
  virtual std::shared_ptr<Pipe> dial(const std::string& address,
                                     std::shared_ptr<Receiver> receiver) = 0;
};

}  // namespace yonder
