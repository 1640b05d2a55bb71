#include "tests/stage/random_world.h"

#include <fmt/core.h>

#include <initializer_list>
#include <string>

#include "sim/core/random.h"

namespace yonder::test {
namespace {

constexpr int status_count = 12;
constexpr int skill_count = 24;
constexpr int kind_count = 5;

// Each call is a statement or an item of a braced list, since arguments have no set order.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : random_{seed} {}

  int roll(int least, int most) {
    return least + static_cast<int>(random_.below(static_cast<std::uint64_t>(most - least) + 1));
  }
  std::string pick(std::initializer_list<const char*> options) {
    return options.begin()[random_.below(options.size())];
  }
  std::string number(const std::string& before, int least, int most, const char* after = "") {
    return before + std::to_string(roll(least, most)) + after;
  }
  Rectangle patch(int most_side) {
    const int width = roll(1, most_side);
    const int depth = roll(1, most_side);
    // The strip with the portals and the start stays open.
    const int x = roll(6, static_cast<int>(random_field_m) - width);
    const int z = roll(0, static_cast<int>(random_field_m) - depth);
    return {static_cast<double>(x), static_cast<double>(z), static_cast<double>(width),
            static_cast<double>(depth)};
  }

 private:
  Random random_;
};

std::string entry(const std::string& name, std::initializer_list<std::string> keys) {
  std::string text = name + ": {";
  for (const std::string& key : keys)
    if (!key.empty()) text += key + ", ";
  return text + "}";
}

std::string random_status(Dice& dice, int at) {
  return entry(
      fmt::format("status{}", at),
      {dice.number("duration: ", 1, 3, "s"),
       dice.pick({"traits: stunned", "traits: rooted", "traits: silenced", "traits: feared",
                  "traits: stealthed", "traits: feigning", "traits: immune", "traits: taunted",
                  "traits: fixated", "traits: redirecting", "damage: 3", "healing: 3", "absorb: 10",
                  "stats: {speed: -100%}", "stats: {speed: 200%}"}),
       dice.pick({"", "", "threat: 3", "threat: 0"})});
}

std::string random_skill(Dice& dice, int at) {
  const std::string name = fmt::format("skill{}", at);
  if (at == skill_count - 1)
    return entry(name, {"kind: summon, priority: 1, cooldown: 4s, summon: {kind: imp, lasts: 6s}"});
  const std::string kind =
      dice.pick({"attack", "attack", "attack", "debuff", "control", "dash", "heal", "buff"});
  const bool hostile = kind != "heal" && kind != "buff";
  const bool shoots = hostile && kind != "dash";
  return entry(
      name, {"kind: " + kind, "priority: 1", dice.pick({"range: 2", "range: 6", "range: 15"}),
             dice.number("cooldown: ", 1, 4, "s"), dice.pick({"", "", "cast_time: 500ms"}),
             dice.number("statuses: status", 0, status_count - 1),
             dice.pick({"", "", "", "threat: {reduce: 100%}", "threat: {wipe: true}", "threat: 4"}),
             shoots ? dice.pick({"", "", "projectile_speed: 8", "shape: circle", "shape: cone",
                                 "knock_back: 12", "interrupt: 1s", "channel: 2s"})
                    : "",
             hostile ? dice.pick({"", "", "target: random", "target: second", "target: not_top",
                                  "target: nearest", "target: farthest", "target: weakest"})
                     : ""});
}

std::string random_skills(Dice& dice, int count) {
  std::string list = dice.pick({"skills: [hit", "skills: [hit", "skills: [shoot"});
  const int first = dice.roll(0, skill_count - 1);
  for (int at = 0; at < count; ++at) list += fmt::format(", skill{}", (first + at) % skill_count);
  return list + "]";
}

std::string random_kind(Dice& dice, int at) {
  return entry(
      fmt::format("kind{}", at),
      {"faction: " + dice.pick({"wild", "wild", "herd", "watch", "feral"}),
       "temper: " + dice.pick({"aggressive", "aggressive", "aggressive", "passive", "timid"}),
       dice.pick({"graph: monster", "graph: monster", "graph: monster", "graph: coward",
                  "graph: dogged", "graph: bolter", "graph: post", ""}),
       dice.pick({"", "", "", "areas: [water]", "areas: [ground, water]", "areas: [ground, safe]"}),
       dice.pick({"leash: 3", "leash: 6", "leash: 30", "leash: {place: den}",
                  "leash: {polygon: [[-2, -2], [9, -2], [9, 2], [2, 2], [2, 9], [-2, 9]]}"}),
       dice.number("chase_beyond: ", 0, 5), dice.number("chase_for: ", 0, 2, "s"),
       dice.number("stalemate: ", 2, 4, "s"), dice.number("evade_for: ", 1, 3, "s"),
       dice.number("level: ", 1, 9), dice.number("sight: ", 3, 10),
       dice.number("health: ", 10, 150), dice.number("damage: ", 1, 15),
       dice.number("run_speed: ", 2, 8), dice.pick({"", "threat_decay: 30%"}),
       random_skills(dice, dice.roll(0, 3))});
}

void draw_field(Dice& dice, Sketch& sketch) {
  sketch.field = open_ground(static_cast<int>(random_field_m), static_cast<int>(random_field_m));
  for (const char sign : {'#', '#', '#', 's', '~', '~'})
    sketch.paint(sign, dice.patch(sign == '#' ? 4 : 7));
  sketch.add(place("den", {3, 4, 15, 16}));
  sketch.add(place("north", {4, 5})).add(place("south", {4, 18}));
  for (int at = 0; at < kind_count; ++at) {
    const std::string name = fmt::format("kind{}", at);
    const int count = dice.roll(1, 2);
    sketch.add(spawn(name, dice.patch(6), count, "2s"));
    sketch.append("spawns.yaml", entry(name, {dice.pick({"linked: true", "linked: false"})}));
  }
  sketch.add(spawn("sentry", {4, 5}, 1, "2s"));
  sketch.append("spawns.yaml", "sentry: {patrol: {along: [north, south]}}");
}

}  // namespace

Sketch random_world(std::uint64_t seed) {
  Dice dice(seed);
  Sketch sketch;
  sketch.files["world.yaml"] = R"(
format: 1
name: melee
maps: {cell: 32, view: 30}
sectors: {near: [field, hut]}
players: {kind: hero, start: {map: field, x: 3, z: 12}, respawn_after: 1s, linger: 2s}
combat: {grace: 1s, memory: 2s, unreachable_for: 1s, help_after: 500ms, pvp_combat_for: 2s, pvp: )" +
                               dice.pick({"closed", "open"}) + "}";
  sketch.files["factions.yaml"] =
      "players:\nherd:\nwild: {enemies: players}\nwatch: {enemies: wild, friends: players}\n"
      "feral: {enemies: [feral, players]}";
  sketch.files["graphs/coward.yaml"] =
      "extends: monster\nparameters: {fetch_below: 90%, flee_below: 50%, flee_to: 8}";
  sketch.files["graphs/dogged.yaml"] =
      "extends: monster\noverrides: {give_up: {change: {when: false}}, go_back: succeed}";
  sketch.files["graphs/bolter.yaml"] = "root: [force_success: engage, choose_target, flee: 1000]";
  sketch.files["graphs/post.yaml"] = "root: [force_success: engage, choose_target]";
  for (int at = 0; at < status_count; ++at) sketch.append("statuses.yaml", random_status(dice, at));
  for (int at = 0; at < skill_count; ++at) sketch.append("skills.yaml", random_skill(dice, at));
  sketch.files["kinds.yaml"] = R"(
imp: &imp {health: 20, graph: monster, skills: [hit], leash: 8, chase_beyond: 2, stalemate: 3s}
sentry: {<<: *imp, faction: wild, sight: 5, health: 60}
)";
  sketch.append(
      "kinds.yaml",
      entry("hero", {"faction: players, health: 60, damage: 12, run_speed: 5",
                     dice.pick({"", "areas: [ground, safe, water]"}), random_skills(dice, 12)}));
  for (int at = 0; at < kind_count; ++at) sketch.append("kinds.yaml", random_kind(dice, at));
  draw_field(dice, sketch);
  return sketch;
}

}  // namespace yonder::test
