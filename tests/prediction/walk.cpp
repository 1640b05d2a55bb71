#include "tests/prediction/walk.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <utility>

#include "formats/load_world.h"
#include "sim/brain/vocabulary.h"
#include "tests/prediction/predictor.h"
#include "tests/prediction/rig.h"
#include "tests/support/process.h"

namespace yonder::test {
namespace {

using prediction::Point;

Vec3 vec(Point point) {
  return {point.x, 0, point.z};
}

std::string export_navmesh(const Walk& walk, const std::string& map) {
  const Finished run = run_yonder({"export", "navmesh", walk.world.string(), map});
  EXPECT_EQ(run.status, 0) << run.err;
  if (walk.flaw != Flaw::ignores_walls) return run.out;
  auto navmesh = nlohmann::json::parse(run.out);
  for (auto& area : navmesh["tiles"]["legend"]) area = "ground";
  return navmesh.dump();
}

// On a shore if the map has one, and otherwise inside a portal.
Location start_on(const World& world, MapRef map, Space& space) {
  const Vec3 end = world.atlas.maps[map].terrain->bounds().max;
  for (int z = 0; z < static_cast<int>(end.z); ++z) {
    for (int x = 0; x < static_cast<int>(end.x); ++x) {
      const Vec3 at{x + 0.5, 0, z + 0.5};
      const AreaKind beside = space.area_at(at + Vec3{1, 0, 0});
      if (dry_land.allows(space.area_at(at)) && beside == AreaKind::water) return {map, at};
    }
  }
  for (const PortalRef portal : world.atlas.portals.refs()) {
    if (world.atlas.portals[portal].map == map) return {map, world.atlas.portals[portal].entry};
  }
  throw std::runtime_error("the map has neither a shore nor a portal");
}

class Player {
 public:
  Player(const Walk& walk, const std::shared_ptr<const World>& world)
      : walk_(walk),
        map_(world->atlas.maps.find(walk.map)),
        space_(world->atlas.maps[map_].terrain->make_space()),
        server_(world, start_on(*world, map_, *space_), {.jitter = walk.jitter}, walk.seed),
        random_{walk.seed} {}

  Findings play() {
    server_.join([this](const v1::PlayResponse& response) { receive(response); });
    for (int tick = 0; tick < walk_.ticks; ++tick) {
      server_.run_tick();
      if (!predictor_ || !predictor_->is_live()) continue;
      if (--ticks_to_input_ <= 0) give_input();
      predictor_->advance();
      shown_.emplace(predictor_->tick(), vec(predictor_->position()));
    }
    for (const auto& [tick, shown] : shown_) {
      if (server_.track.contains(tick))
        findings_.errors_m.push_back(glm::distance(shown, server_.track.at(tick)));
    }
    return findings_;
  }

 private:
  void receive(const v1::PlayResponse& response) {
    if (response.has_welcome()) {
      predictor_.emplace(
          response.welcome(), [this](const std::string& map) { return export_navmesh(walk_, map); },
          walk_.guessed_round_trip_ticks);
      return;
    }
    v1::Update update = response.update();
    count_step(update);
    // The server reports no lead without `at_tick`, and the flawed client's clock would run away.
    if (walk_.flaw == Flaw::ignores_at_tick) update.mutable_own()->set_lead_ticks(2);
    if (const std::optional<double> correction_m = predictor_->apply(update))
      findings_.corrections_m.push_back(*correction_m);
  }

  void count_step(const v1::Update& update) {
    const v1::Own& own = update.own();
    findings_.last_lead_ticks = own.lead_ticks();
    if (update.last_sequence() > answered_ && own.path_size() > 1) ++findings_.bent_paths;
    answered_ = update.last_sequence();
    if (own.condition().state() != v1::BODY_STATE_MOVING || own.path_size() > 0) return;
    const Vec3 from = server_.track.at(update.tick() - 1);
    const Vec3 to = server_.track.at(update.tick());
    const Vec3 facing{own.facing().x(), 0, own.facing().z()};
    const Vec3 wanted = from + facing * (own.run_m_per_s() * tick_seconds);
    if (within(to, wanted, 0.01F)) return;
    if (within(from, to, 0.01F))
      ++findings_.cornered;
    else
      ++findings_.slid;
    if (space_->area_at(wanted) == AreaKind::water) ++findings_.at_water;
  }

  void give_input() {
    ticks_to_input_ = random_.between(std::int64_t{1}, std::int64_t{12});
    v1::Command command = predictor_->stamp(choose_input());
    if (walk_.flaw == Flaw::ignores_at_tick) command.clear_at_tick();
    server_.send(command);
    ++findings_.commands;
  }

  v1::Command choose_input() {
    const Vec3 here = vec(predictor_->position());
    if (chance(walk_.move_to_percent)) return client::move_to(here + offset(12));
    if (chance(5)) return client::stop();
    // As keys give them: along walls, and exactly at corners.
    if (chance(25)) return client::steer(chance(50) ? Vec3{sign(), 0, sign()} : along_axis());
    Vec3 way = offset(4);
    for (int tries = 0; tries < 20 && dry_land.allows(space_->area_at(here + way)); ++tries)
      way = offset(4);
    return client::steer(way);
  }

  bool chance(int percent) { return std::cmp_less(random_.below(100), percent); }
  float sign() { return chance(50) ? 1.0F : -1.0F; }
  Vec3 along_axis() { return chance(50) ? Vec3{sign(), 0, 0} : Vec3{0, 0, sign()}; }
  Vec3 offset(float most_m) {
    return {random_.between(-most_m, most_m), 0, random_.between(-most_m, most_m)};
  }

  Walk walk_;
  MapRef map_;
  std::unique_ptr<Space> space_;  // for the player's eyes and the counts, never for the predictor
  DistantServer server_;
  Random random_;
  std::optional<prediction::Predictor> predictor_;
  std::int64_t ticks_to_input_ = 0;
  std::uint64_t answered_ = 0;
  std::map<Tick, Vec3> shown_;
  Findings findings_;
};

std::string summary(const std::vector<double>& metres) {
  return fmt::format("p99 {:.3f} cm, most {:.3f} cm, {} of {} from 10 cm",
                     100 * percentile(metres, 99), 100 * percentile(metres, 100),
                     std::ranges::count_if(metres, [](double it) { return it >= 0.1; }),
                     metres.size());
}

}  // namespace

Findings play(const Walk& walk) {
  const formats::LoadedWorld loaded = formats::load_world(walk.world, brain::make_vocabulary());
  if (!loaded.world) throw std::runtime_error(loaded.errors.front().message);
  return Player(walk, loaded.world).play();
}

double percentile(std::vector<double> values, double percent) {
  std::ranges::sort(values);
  const double rank = std::ceil(static_cast<double>(values.size()) * percent / 100);
  return values.at(static_cast<std::size_t>(rank) - 1);
}

std::ostream& operator<<(std::ostream& out, const Findings& findings) {
  return out << fmt::format(
             "corrections: {}; errors: {}; {} commands, {} bent paths; steps: {} slid, {} "
             "cornered, {} at water",
             summary(findings.corrections_m), summary(findings.errors_m), findings.commands,
             findings.bent_paths, findings.slid, findings.cornered, findings.at_water);
}

}  // namespace yonder::test
