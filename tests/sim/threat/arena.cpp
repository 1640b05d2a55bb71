#include "tests/sim/threat/arena.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace yonder::test {

Sketch arena(const std::string& kinds, const std::string& combat) {
  Sketch sketch;
  sketch.append("world.yaml", "combat: " + combat);
  sketch.files["factions.yaml"] = R"(
players: {friends: [folk]}
raiders: {enemies: [players]}
folk: {friends: [players]}
watch: {enemies: [wild]}
wild: {enemies: [players]}
herd:
)";
  sketch.append("skills.yaml", R"(
dart: &ranged {range: 18, cooldown: 100ms}
arrow: {<<: *ranged, projectile_speed: 5}
bomb: {<<: *ranged, shape: circle, radius: 6}
slam: {<<: *ranged, threat: {times: 3, bonus: 5}}
shove: {<<: *ranged, kind: control, knock_back: 30}
daze: {<<: *ranged, kind: control, statuses: dazed}
taunt: {<<: *ranged, kind: debuff, statuses: taunted}
lure: {<<: *ranged, kind: debuff, statuses: lured}
venom: {<<: *ranged, kind: debuff, statuses: poisoned}
confuse: {<<: *ranged, kind: debuff, threat: {wipe: true}}
mend: {<<: *ranged, kind: heal, amount: 40}
fade: {<<: *ranged, kind: buff, threat: {reduce: 75%}}
bluster: {<<: *ranged, kind: buff, statuses: loud}
hide: {<<: *ranged, kind: buff, statuses: hidden}
feign: {<<: *ranged, kind: buff, statuses: feigning}
bubble: {<<: *ranged, kind: buff, statuses: bubbled}
cover: {<<: *ranged, kind: buff, statuses: covered}
kick: {<<: *ranged, kind: control, interrupt: 0s}
scare: {<<: *ranged, kind: control, statuses: scared}
)");
  sketch.files["statuses.yaml"] = R"(
dazed: {duration: 30s, traits: stunned}
scared: {duration: 30s, traits: feared}
taunted: {duration: 3s, traits: taunted}
lured: {duration: 2s, traits: fixated}
poisoned: {duration: 60s, damage: 1}
loud: {threat: 2}
hidden: {duration: 3s, traits: stealthed}
feigning: {traits: feigning}
bubbled: {duration: 3s, traits: immune}
covered: {traits: redirecting}
)";
  sketch.files["kinds.yaml"] = R"(
hero: &hero {faction: players, health: 1000, damage: 10, healing: 0%, run_speed: 5,
             skills: [dart, arrow, bomb, slam, shove, daze, taunt, lure, venom, confuse, mend, fade,
                      bluster, hide, feign, bubble]}
rogue: {<<: *hero, skills: [dart, cover, kick, scare]}
raider: {<<: *hero, faction: raiders, areas: [ground, safe]}
beast: &beast {health: 1000, damage: 1, healing: 0%, run_speed: 6, graph: still, skills: [hit]}
brute: &brute {<<: *beast, faction: wild}
post: &post {<<: *beast, graph: post}
)" + kinds + "\n";
  sketch.files["graphs/still.yaml"] = "extends: monster\noverrides: {idle: keep_running}";
  sketch.files["graphs/post.yaml"] = "root: {force_success: choose_target}";
  sketch.files["graphs/dogged.yaml"] =
      "extends: still\noverrides: {give_up: {change: {when: false}}}";
  return sketch;
}

RecordId Arena::join_as(const std::string& kind, const std::string& name, float x, float z) {
  PlayerRecord player = new_player(*world, name);
  player.kind = world->kinds.find(kind);
  player.location.position = {x, 0, z};
  driver.admit(player);
  return join(name);
}

void Arena::cast(RecordId player, const std::string& skill, RecordId target, int times) {
  for (int time = 0; time < times; ++time) {
    EXPECT_EQ(use(player, skill, target), Refusal::none) << skill;
    run(tick_seconds);
  }
}

float Arena::threat(RecordId monster, RecordId who) const {
  const std::vector<Threat>& table = body(monster)->threat;
  const auto entry = std::ranges::find(table, body(who)->handle, &Threat::who);
  return entry == table.end() ? -1 : entry->amount;
}

RecordId Arena::id_of(BodyHandle handle) const {
  const Body* found = field().bodies.find(handle);
  return found ? found->id : RecordId{};
}

RecordId Arena::target_of(RecordId monster) {
  run(0.2);
  return id_of(body(monster)->target);
}

bool Arena::is_home_and_whole(RecordId id) const {
  if (!body(id)) return false;
  const Body& it = *body(id);
  return it.state == BodyState::idle && it.location.position == it.home &&
         it.health.points == it.full_health() && it.vitals.statuses.empty() && !it.in_combat;
}

int Arena::strikes_by(RecordId attacker) const {
  return static_cast<int>(std::ranges::count(strikes, attacker, &Strike::attacker));
}

const SectorState& Arena::field() const {
  return driver.sector(world->atlas.sectors.find("near")).state();
}

bool Arena::starts_fighting(RecordId id, double seconds) {
  return run_until([&] { return fights(id); }, seconds);
}

bool Arena::starts_evading(RecordId id, double seconds) {
  return run_until([&] { return evades(id); }, seconds);
}

}  // namespace yonder::test
