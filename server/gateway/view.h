// What one client has been told of its surroundings. An update is the difference between this and
// the mirror, so a client that skips ticks needs no queue: its next update is merely larger.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "server/gateway/lexicon.h"
#include "server/gateway/limits.h"
#include "server/gateway/mirror.h"

namespace yonder {

namespace v1 {
class Update;
}

// An entity appears within the map's `view_m`, and stays until it is this many times as far.
constexpr float view_hysteresis = 1.1F;

// A player and the sector around them, for the length of one call.
struct Vantage {
  const Lexicon& lexicon;
  const Mirror& mirror;
  const PlayerStatus& status;
  const GatewayLimits& limits;

  const Atlas& atlas() const { return lexicon.world().atlas; }
};

class View {
 public:
  // Keeps the last frame's strikes that the player sees. Returns how many older ones gave way.
  std::uint32_t witness(const Vantage& vantage);
  // Writes the map, the player's own state, the entities and the strikes, and counts them as sent.
  // Says whether any of it is news.
  bool cut(const Vantage& vantage, v1::Update& update);
  // The next cuts tell every condition again, and the map if it has changed.
  void adopt(const CarryOver& carry);

 private:
  struct Known {
    std::uint32_t handle = 0;  // zero while it waits to appear
    Pose pose;
    Appearance condition;
    std::string title;
    std::uint32_t waited = 0;  // updates that had no room for its news
    std::uint64_t surveyed = 0;
  };
  struct News {
    const MirroredBody* body = nullptr;
    Known* known = nullptr;
    Appearance condition;
    float urgency = 0;
  };

  bool was_sent(RecordId id) const;
  bool sees(const Vantage& vantage, const Whereabouts& body) const;
  Appearance condition_of(const Vantage& vantage, const Appearance& appearance) const;
  bool write_map(const Vantage& vantage, v1::Update& update);
  bool write_own(const Vantage& vantage, v1::Update& update);
  std::vector<News> survey(const Vantage& vantage);
  void write_entities(const Vantage& vantage, std::vector<News> all_news, v1::Update& update);
  std::size_t write_entity(const Lexicon& lexicon, const News& news, v1::Update& update);
  void write_strikes(const Vantage& vantage, v1::Update& update);
  void write_gone(v1::Update& update);
  std::uint32_t take_handle();

  MapRef map_;               // none when it is to be looked at again
  std::string map_written_;  // encoded
  std::string own_;          // encoded
  RecordId own_target_;
  absl::node_hash_map<RecordId, Known> known_;
  std::uint64_t surveys_ = 0;
  std::uint32_t last_handle_ = 0;
  std::vector<std::uint32_t> free_handles_;  // highest first, since low ones take one byte
  MapRef strikes_map_;
  std::deque<Strike> strikes_;
};

}  // namespace yonder
