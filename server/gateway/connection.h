// One client's stream as the gateway sees it: whole messages of the public protocol, as bytes, one
// at a time in each direction. The transport behind it is no concern of the gateway's.
#pragma once

#include <cstdint>
#include <string>

namespace yonder {

using StreamId = std::uint64_t;

enum class Ending : std::uint8_t {
  finished,  // the client asked for it
  bad_request,
  no_such_character,
  name_taken,  // by another account
  account_full,
  too_late,  // with its join
  stalled,
  taken_over,
  full,
  unavailable,  // joining again may work
  kicked,
  banned,
  maintenance,
  failed,
};

// The gRPC status that docs/protocol.md gives for it, as its number.
int status_code(Ending ending);

// Calls come from the gateway's lane and return at once. After the transport has called
// Gateway::closed, it ignores them.
class Connection {
 public:
  virtual ~Connection() = default;

  // Answered by one Gateway::received or Gateway::received_all.
  virtual void read() = 0;
  // Answered by one Gateway::written, and not called again before that.
  virtual void write(std::string message) = 0;
  // Closes once the write in flight is through. Answered by Gateway::closed.
  virtual void end(Ending ending, std::string explanation) = 0;
  // Closes now, for a client that does not read.
  virtual void cut() = 0;
};

}  // namespace yonder
