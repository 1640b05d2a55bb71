// What a sector's director keeps in mind. Of all this only a companion's patron is stored, in the
// companion's own record.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "sim/state/companion_commands.h"
#include "sim/state/director_definitions.h"
#include "sim/state/handle.h"

namespace yonder {

enum class Pressure : std::uint8_t { waiting, build_up, peak, relax };

struct Pacing {
  Pressure phase = Pressure::waiting;
  Tick since = 0;
  Tick next_wave = 0;
  float stress = 0;  // the highest among the players whom it paces
  std::vector<BodyHandle> brought;

  static void fields(auto& self, auto& field) {
    field("phase", self.phase);
    field("since", self.since);
    field("next_wave", self.next_wave);
    field("stress", self.stress);
    field("brought", self.brought);
  }
};

constexpr std::size_t max_waiting_orders = 4;  // of one companion

struct WaitingOrder {
  command::Instruct order;
  Tick given_at = 0;

  static void fields(auto& self, auto& field) {
    field("order", self.order);
    field("given_at", self.given_at);
  }
};

struct Companion {
  RecordId patron;
  Tick together_at = 0;     // when its patron was last known to be in the sector
  bool holds = false;       // it was told to stay where it is
  bool called_off = false;  // from the fight that it is in
  std::vector<WaitingOrder> orders;

  // Its ward is the player whom it is rescuing, or else its patron.
  BodyHandle ward;
  Vec3 ward_at{};
  float ward_health = 1;
  Tick rescue_began = 0;  // zero unless it is rescuing
  Tick rescue_ended = 0;

  static void fields(auto& self, auto& field) {
    field("patron", self.patron);
    field("together_at", self.together_at);
    field("holds", self.holds);
    field("called_off", self.called_off);
    field("orders", self.orders);
    field("ward", self.ward);
    field("rescue_began", self.rescue_began);
    field("rescue_ended", self.rescue_ended);
  }
};

// To a sector: a piece of news has broken in another.
struct Bulletin {
  static constexpr std::string_view kind = "bulletin";
  std::string name;
  GameTime broke_at;

  static void fields(auto& self, auto& field) {
    field("name", self.name);
    field("broke_at", self.broke_at);
  }
};

struct Decision {
  Tick tick = 0;
  std::string text;
};

constexpr std::size_t max_decisions_kept = 64;

struct Director {
  Pacing pacing;
  std::map<RecordId, Companion> companions;
  std::map<BulletinRef, GameTime> news;  // when each that is current reaches the sector's NPCs
  std::deque<Decision> decisions;        // for operators; no part of the hash

  void note(Tick tick, std::string text) {
    if (decisions.size() == max_decisions_kept) decisions.pop_front();
    decisions.push_back({tick, std::move(text)});
  }
};

}  // namespace yonder
