// A player's stream over gRPC. gRPC's threads keep the picture up to date, and any thread may look
// at it or send.
#pragma once

#include <grpcpp/support/status_code_enum.h>

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "tools/client/channel.h"
#include "tools/client/commands.h"
#include "tools/client/picture.h"
#include "tools/client/timings.h"

namespace yonder::client {

struct StreamEnd {
  grpc::StatusCode code = grpc::StatusCode::OK;
  std::string explanation;
};

class GameClient {
 public:
  using Patience = std::chrono::milliseconds;
  static constexpr Patience default_patience = std::chrono::seconds(60);

  // Opens a stream to "host:port", on a connection of its own, and joins as the character with that
  // name or id. Wait for `Picture::in_sector` before relying on the picture.
  GameClient(const std::string& address, const Addressee& character, const std::string& token = {},
             const std::string& language = {}, const Tls& tls = {});
  GameClient(const Channel& channel, const Addressee& character, const std::string& token = {},
             const std::string& language = {});
  // Breaks the stream if it is still open, which leaves the character in the world for a while.
  ~GameClient();

  // Gives the command the next sequence, and returns that.
  std::uint64_t send(v1::Command command);
  // Sends the message as it is. Later sequences continue above its own.
  void send_request(v1::PlayRequest request);
  // Sends, and waits for the answer: the refusal's reason, or UNSPECIFIED when it was accepted.
  // Throws std::runtime_error when none comes.
  v1::RefusalReason ask(v1::Command command, Patience patience = default_patience);
  // Closes the client's side, after which the server answers what it owes and ends the stream.
  void leave();

  Picture picture() const;
  // No message is applied while `use` runs. It must not call this client.
  void with_picture(const std::function<void(Picture&)>& use);
  // Says whether `condition` came to hold before the stream or the patience ended.
  bool wait_until(const std::function<bool(const Picture&)>& condition,
                  Patience patience = default_patience) const;
  // Nothing while the stream lives.
  std::optional<StreamEnd> wait_for_end(Patience patience = default_patience) const;
  // Each since the last call. See Timings.
  Durations take_latencies();
  Durations take_gate_times();

 private:
  class Stream;
  std::unique_ptr<Stream> stream_;
};

}  // namespace yonder::client
