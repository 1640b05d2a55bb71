// Stands in for a scene's clients and their gateway. Its players send the commands that real ones
// would, and meet the same refusals.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "sim/scene/set.h"

namespace yonder::scene {

struct Complaint {
  int line = 0;
  std::string message;
};

class Players {
 public:
  explicit Players(Set& set);

  std::vector<ActorRef> all() const;
  void log_in(ActorRef actor);
  // Returns those who were online.
  std::vector<ActorRef> log_out_all();

  // Until a Stop. The step must outlive this.
  void keep_using(const step::KeepUsing& habit);
  // Each of these four ends what another of them began.
  void give(const step::Order& order, int line, std::vector<Complaint>& complaints);
  void attack(ActorRef actor, ActorRef target);
  void follow(ActorRef actor, ActorRef leader);
  // Says whether a portal leads there from the player's map.
  bool make_for(ActorRef actor, MapRef map);
  bool is_on(ActorRef actor, MapRef map) const;

  // Before each tick.
  void act();
  // Complains of each order whose answer is not the one that the scene expects.
  void see(const Frame& frame, const Confirmations& confirmations,
           std::vector<Complaint>& complaints);

 private:
  struct Player {
    RecordId id;
    std::int64_t login = 0;
    ActorRef target;
    ActorRef leader;
    PortalRef portal;
    std::vector<const step::KeepUsing*> habits;
    std::vector<std::pair<LineRef, std::int64_t>> questions;  // all that they were asked, in order

    void drop_aims() {
      target = leader = {};
      portal = {};
    }
  };
  struct Awaited {
    RecordId player;
    int line = 0;
    Refusal expected = Refusal::none;
  };

  void send(const Player& player, const command::Action& action, std::uint64_t sequence = 0);
  void press_habit(const Player& player, const Body& body, const step::KeepUsing& habit);
  void close_in(Player& player, const Body& body);
  void keep_up(Player& player, const Body& body);
  void press_on(Player& player, const Body& body);

  Set& set_;
  std::map<ActorRef, Player> players_;
  std::map<std::uint64_t, Awaited> awaited_;
  std::uint64_t last_sequence_ = 0;
};

}  // namespace yonder::scene
