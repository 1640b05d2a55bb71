// What one client has been told of its surroundings. An update is the difference between this and
// the mirror, so a client that skips ticks needs no queue: its next update is merely larger.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "server/gateway/known_entities.h"
#include "server/gateway/lexicon.h"
#include "server/gateway/limits.h"
#include "server/gateway/mirror.h"
#include "server/gateway/update_tail.h"

namespace yonder {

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
  // Says whether any of it is news. The mirror must have the player.
  bool cut(const Vantage& vantage, v1::Update& update, UpdateTail& tail);
  // The next cuts tell every condition again, and the map if it has changed.
  void adopt(const CarryOver& carry);

 private:
  // A vantage, with what is asked of it for every body.
  struct Eye {
    explicit Eye(const Vantage& vantage);

    const Mirror& mirror;
    RecordId player;
    Location location;
    float view_m2;
    float keep_m2;
  };
  struct News {
    const MirroredBody* body = nullptr;
    RecordId target;  // if the client may know of it
    KnownEntities::Index known = 0;
    bool changed = false;  // its condition
  };

  bool sees(const Eye& eye, const Whereabouts& body) const;
  RecordId visible_target(const Eye& eye, const MirroredBody& body) const;
  bool write_map(const Vantage& vantage, v1::Update& update);
  bool write_own(const Vantage& vantage, UpdateTail& tail);
  std::vector<News> survey(const Vantage& vantage);
  bool all_fit(const std::vector<News>& all_news, std::size_t budget_bytes, const UpdateTail& tail);
  void write_most_urgent(const Vantage& vantage, const std::vector<News>& all_news,
                         v1::Update& update, UpdateTail& tail);
  std::size_t write_entity(const News& news, v1::Update& update, UpdateTail& tail);
  void write_strikes(const Vantage& vantage, v1::Update& update);
  void write_gone(v1::Update& update);
  std::uint32_t take_handle();

  MapRef map_;               // none when it is to be looked at again
  std::string map_written_;  // encoded
  std::string own_;          // encoded
  RecordId own_target_;
  KnownEntities known_;
  std::uint32_t last_handle_ = 0;
  std::vector<std::uint32_t> free_handles_;  // highest first, since low ones take one byte
  MapRef strikes_map_;
  std::deque<Strike> strikes_;
};

}  // namespace yonder
