// A small world with no rules, and sectors whose frames a test writes by hand.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <utility>

#include "server/accounts/names.h"
#include "sim/space/survey.h"
#include "sim/state/frame.h"
#include "sim/state/world.h"

namespace yonder::test {

// The town has a street, with a door to the cellar and a gate to the moor in the wilds.
constexpr SectorRef town{0};
constexpr SectorRef wilds{1};
constexpr MapRef street{0};
constexpr MapRef cellar{1};
constexpr MapRef moor{2};
constexpr float view_m = 40;

inline std::shared_ptr<const World> stage_world() {
  struct Plain : Terrain {
    Box bounds() const override { return {{-200, 0, -200}, {200, 10, 200}}; }
    Survey survey() const override { return {}; }
    std::unique_ptr<Space> make_space() const override { throw std::logic_error("no rules here"); }
  };
  auto world = std::make_shared<World>();
  world->name = "stage";
  Atlas& atlas = world->atlas;
  atlas.sectors.add({"town", {street, cellar}});
  atlas.sectors.add({"wilds", {moor}});
  const auto plain = std::make_shared<Plain>();
  atlas.maps.add({.name = "street", .sector = town, .terrain = plain, .view_m = view_m});
  atlas.maps.add({.name = "cellar", .sector = town, .terrain = plain, .view_m = view_m});
  atlas.maps.add({.name = "moor", .sector = wilds, .terrain = plain, .view_m = view_m});
  atlas.maps[street].portals = {
      atlas.portals.add({"street#1", "Hatch", street, {{1, 0, 1}, {2, 0, 2}}, {1, 0, 2}, {cellar}}),
      atlas.portals.add({"street#2", "", street, {{8, 0, 8}, {9, 0, 9}}, {8, 0, 9}, {moor}})};
  world->skills.add({.name = "bite"});
  const SkillRef slash =
      world->skills.add({.name = "slash", .range_m = 3, .cast_ticks = 4, .cooldown_ticks = 20});
  world->stats.add({"health"});
  world->stats.add({"damage"});
  const KindRef hero = world->kinds.add({.name = "hero", .prowess = {.skills = {slash}}});
  world->kinds.add({.name = "beast"});
  const KindRef otter = world->kinds.add({.name = "otter",
                                          .prowess = {.stats = {{40}}, .skills = {SkillRef{0}}},
                                          .run_m_per_s = 6,
                                          .areas = dry_land.with(AreaKind::water)});
  const Location start{street, {5, 0, 5}};
  world->players = {.kind = hero,
                    .start = start,
                    .kinds = {hero, otter},
                    .starts = {{"street", start}, {"moor", {moor, {1, 0, 2}}}},
                    .characters_per_account = 3,
                    .experience = {100, 250}};
  world->players.fields = {{"title", DatumType::text, std::string("none")},
                           {"friend", DatumType::entity, std::int64_t{0}},
                           {"luck", DatumType::number, 0.5, /*secret=*/true}};
  const ItemRef coin = world->items.add({.name = "coin", .currency = true});
  world->items.add(
      {.name = "sword", .slot = "hand", .modifiers = {{stat::damage, 4}}, .price = {coin, 40}});
  world->statuses.add({.name = "snared", .traits = Traits{}.with(Trait::rooted)});
  world->commands.add({.name = "gift",
                       .parameters = {{"to", DatumType::entity},
                                      {"item", DatumType::item},
                                      {"weight", DatumType::number, false, 1.5},
                                      {"note", DatumType::text, false}}});
  world->activities.add({"sweeping"});
  world->languages = {"en", "de"};
  world->lines.add(
      {.name = "greeting",
       .variants = {{.wording = {{"Hello", "Hallo"}}, .cue = "vo/hello"}},
       .answers = {{"wave", {{"Wave at {who}", "Wink {who} zu"}}}, {"leave", {{"Leave"}}}}});
  world->roles.add({.name = "baker", .home = town});
  world->roles.add({.name = "miller", .home = town});
  return world;
}

// Of the first character to have the name.
inline RecordId character(std::string_view name) {
  return player_id(accounts::name_key(name));
}

inline RecordId monster(std::uint64_t number) {
  return RecordId::from_hash(RecordType::monster, number << 8);
}

// Change `bodies` and `next` as you please; `step` makes the frame that tells of it.
class StageSector {
 public:
  struct Body {
    MapRef map;
    Appearance appearance;
    std::int64_t login = 0;  // above zero for a player
    std::uint64_t last_sequence = 0;
    std::string looks;
    std::optional<ContainerSort> sort;

    Location location() const { return {map, appearance.position}; }
  };

  StageSector(const World& world, SectorRef sector) : atlas_(world.atlas), sector_(sector) {}

  Body& place(RecordId id, Location at) {
    Body& body = bodies[id];
    body.map = at.map;
    body.appearance.id = id;
    body.appearance.position = at.position;
    return body;
  }

  void send_off(RecordId player, bool logged_out = false) {
    const Body body = bodies.extract(player).mapped();
    next.gone.push_back({player, body.login, body.last_sequence, logged_out});
  }

  void strike(RecordId attacker, RecordId target, std::int32_t damage) {
    next.cells.push_back(
        {.cell = cell_of(bodies.at(target)), .strikes = {{attacker, target, {0}, damage}}});
  }

  void forget_what_was_published() { published_.clear(); }

  std::shared_ptr<Frame> step() {
    Frame frame = std::exchange(next, {});
    frame.sector = sector_;
    frame.tick = ++tick_;
    frame.time = {tick_ * 3000};
    for (const auto& [id, body] : bodies) {
      const auto old = published_.find(id);
      if (old == published_.end() || cell_of(old->second) != cell_of(body))
        frame.cells.push_back({.cell = cell_of(body),
                               .entered = {{body.appearance, "somebody", body.looks, body.sort}}});
      else if (old->second.appearance != body.appearance)
        frame.cells.push_back({.cell = cell_of(body), .changed = {body.appearance}});
      if (body.login > 0)
        frame.players.push_back({id, body.login, body.last_sequence, body.location()});
    }
    for (const auto& [id, old] : published_)
      if (!bodies.contains(id) || cell_of(bodies.at(id)) != cell_of(old))
        frame.cells.push_back({.cell = cell_of(old), .left = {id}});
    published_ = bodies;
    return std::make_shared<Frame>(std::move(frame));
  }

  std::map<RecordId, Body> bodies;
  Frame next;

 private:
  CellKey cell_of(const Body& body) const { return cell_at(atlas_, body.location()); }

  const Atlas& atlas_;
  SectorRef sector_;
  Tick tick_ = 0;
  std::map<RecordId, Body> published_;
};

}  // namespace yonder::test
