// The messages of proto/yonder/link, to and from bytes.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "server/link/news.h"
#include "server/link/protocols.h"

namespace yonder::link {

// Each end sends an empty message so often, whatever else it sends.
constexpr std::chrono::milliseconds pulse_every{500};

// It closes the link.
class Malformed : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Hello {
  std::string world;
  Protocols protocols = program_protocols;
  std::uint64_t identity = 0;
  std::uint64_t attempt = 0;  // of a gateway
};

// Why the two cannot link; empty when they can.
std::string mismatch(const Hello& gateway, const Hello& shard);
// Text from the other end, made fit for one line of a log.
std::string printable(std::string_view text);

// From a gateway to a shard. Any part may be missing.
struct Orders {
  std::optional<Hello> hello;
  std::vector<RecordId> follow;
  std::vector<RecordId> unfollow;
  SectorRef sector;
  std::int64_t epoch = 0;
  std::vector<Command> commands;
  bool afresh = false;  // the gateway has new content, and wants to be told as a newcomer is
  // Filled by the reader, with the commands that name what its content or its version lacks.
  std::vector<RefusedCommand> refused;
};

std::string write_orders(const World& world, const Orders& orders);
Orders read_orders(const World& world, const std::string& bytes);

// From a shard to a gateway.
std::string write_hello(const World& world, const Hello& hello);
// For content that the shard has taken up since its hello.
std::string write_names(const World& world);
std::string write_refusal(const std::string& why);
std::string write_news(const World& world, const News& news);
// To be appended to the bytes of news that has a frame, as one more of its cells.
std::string write_cell(const CellChanges& changes);

class Dictionary;

namespace v1 {
class Names;
}

// Reads what one shard says in terms of the gateway's own content, so that every ref in it is safe.
class NewsReader {
 public:
  struct Refused {
    std::string why;
  };
  using Message = std::variant<std::monostate, Hello, Refused, News>;

  explicit NewsReader(const World& world);
  ~NewsReader();

  // A pulse, and the names of the shard's new content, are the first alternative.
  Message read(const std::string& bytes);
  // For the gateway's own new content.
  void adopt(const World& world);

 private:
  const World* world_;
  // Both are null until the hello has come.
  std::unique_ptr<const v1::Names> names_;
  std::unique_ptr<const Dictionary> dictionary_;
};

}  // namespace yonder::link
