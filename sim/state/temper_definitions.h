// Who fights whom, when a fight starts, and how far it goes.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "sim/core/time.h"
#include "sim/space/atlas.h"
#include "sim/state/refs.h"

namespace yonder {

// It is neutral toward every faction that is in neither list.
struct FactionDef {
  std::string name;
  std::vector<FactionRef> enemies;  // whom its members take for hostile on sight
  std::vector<FactionRef> friends;  // whom they help, and do not attack
  GameSpan wanted_for;              // whoever attacks a member is; zero unless they are innocent
  bool hunts_wanted = false;        // its members take the wanted for hostile, of any faction

  bool is_wary() const { return hunts_wanted || !enemies.empty(); }
};

enum class Disposition : std::uint8_t { aggressive, passive, timid };

constexpr std::size_t max_leash_corners = 64;

struct Temper {
  Disposition disposition = Disposition::aggressive;

  float sight_m = 20;  // for noticing an enemy of its own level
  float sight_per_level_m = 1;
  float least_sight_m = 5;
  float most_sight_m = 45;
  Tick grace_ticks = 5 * ticks_per_second;
  float tracking_m = 60;  // for following those whom it already fights
  float ally_sight_m = 30;
  Tick memory_ticks = 10 * ticks_per_second;
  float threat_decay_per_s = 0;

  float view_degrees = 360;
  float view_cosine = -1;   // of half that
  float feel_m = 1.5F;      // within which it notices an enemy outside its view
  float hearing = 0;        // times a noise's loudness is how far off it hears it
  float footsteps_m = 0;    // the loudness of its running
  float report_m = 0;       // how far it tells friends of the enemies that it sees
  bool influences = false;  // it writes on its side's influence map
  float caution = 0;        // the metres that it would go to spare itself one in full danger

  // A place comes before a polygon, and a polygon before the radius.
  float leash_m = 30;               // of a polygon, how far its farthest corner is
  std::vector<Vec3> leash_polygon;  // from home
  PlaceRef leash_place;
  Tick chase_ticks = 5 * ticks_per_second;  // past the leash, after each attack on it
  float chase_beyond_m = 30;                // from the leash to the hard limit
  Tick unreachable_ticks = 5 * ticks_per_second;
  Tick stalemate_ticks = 30 * ticks_per_second;
  Tick evade_ticks = 20 * ticks_per_second;

  float help_m = 10;
  Tick help_ticks = 2 * ticks_per_second;
  bool helps = true;  // answers a friend's call

  bool fights_far = true;    // meets and is met where no player is
  float far_flee_below = 0;  // for a flight that its graph does not show, such as a scenario's

  bool states_areas = false;  // otherwise they follow from what the kind is used for
};

// Which players may attack each other, from the strictest.
enum class Pvp : std::uint8_t { closed, factions, open };

// The world's settings, from the `combat` section of world.yaml.
struct EngagementRules {
  Temper temper;  // what each kind starts from
  float melee_m = 3;
  float overtake_in_melee = 1.1F;
  float overtake_at_range = 1.3F;
  float healing_threat = 0.5F;
  Tick rivalry_ticks = 6 * ticks_per_second;     // that a blow between players keeps them in combat
  Tick feud_ticks = 30 * ticks_per_second;       // after a blow, in which the next is judged alike
  Tick far_truce_ticks = 30 * ticks_per_second;  // after a far fight, before its survivors' next
  Tick far_longest_ticks = 300 * ticks_per_second;
  Tick shared_cooldown_ticks = 0;  // between any two of a player's skills
  Pvp pvp = Pvp::factions;
  std::map<MapRef, Pvp> pvp_on_maps;
  std::map<PlaceRef, Pvp> pvp_in_places;
};

}  // namespace yonder
