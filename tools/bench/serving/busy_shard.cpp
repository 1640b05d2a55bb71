#include "tools/bench/serving/busy_shard.h"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <mutex>
#include <numeric>
#include <thread>

#include "persistence/database.h"
#include "persistence/private_cluster.h"
#include "server/accounts/characters.h"
#include "server/runtime/asio_runtime.h"
#include "server/shard/shard.h"
#include "sim/state/sector_state.h"
#include "tools/bench/drawn_map.h"
#include "tools/bench/serving/prowling.h"

namespace yonder::bench::serving {
namespace {

constexpr std::array<const char*, 2> heaths{"east", "west"};
constexpr int m2_per_body = 16;
constexpr int most_in_a_spawn = 10'000;

std::shared_ptr<const World> load_heaths(int bodies) {
  const ContentFolder folder;
  const int side_m = static_cast<int>(std::sqrt(bodies * m2_per_body));
  DrawnMap meadow(side_m, side_m);
  for (const auto& [kind, count] :
       {std::pair("red", bodies / 8), {"blue", bodies / 8}, {"deer", bodies - bodies / 8 * 2}})
    for (int left = count; left > 0; left -= most_in_a_spawn)
      meadow.add_spawn(kind, {1, 1, side_m - 2}, std::min(left, most_in_a_spawn));
  for (const char* name : heaths) folder.append(fmt::format("maps/{}.tmx", name), meadow.as_tmx());
  const int view_m = side_m * 3 / 4;
  folder.append("world.yaml", fmt::format(R"(format: 1
name: heaths
maps: {{cell: {0}, view: {1}}}
players:
  kind: warden
  start: {{map: east, x: {2}, z: {2}}}
  starts: {{east: {{map: east, x: {2}, z: {2}}}, west: {{map: west, x: {2}, z: {2}}}}}
)",
                                          std::max(32, view_m / 8 + 1), view_m, side_m / 2));
  // None dies, so that every round has the same work.
  folder.append("kinds.yaml", R"(
warden: {health: 100}
deer: &beast {faction: grazers, health: 1000000, damage: 1, sight: 12, graph: prowler,
              skills: [strike]}
red: {<<: *beast, faction: red}
blue: {<<: *beast, faction: blue}
)");
  folder.append("factions.yaml", "grazers:\nred: {enemies: [blue]}\nblue: {enemies: [red]}\n");
  write_prowling(folder);
  return folder.load();
}

// What one sector has done since it began, as of its last tick.
struct Logbook {
  Instant at;
  Tick ticks = 0;
  std::int64_t bodies = 0;
  std::int64_t body_ticks = 0;
  Instant::duration ticking{};
  std::int64_t strikes = 0;
  std::int32_t tempo_percent = 0;
};

class Logbooks {
 public:
  Logbook read(int sector) const {
    const std::scoped_lock lock(mutex_);
    return books_.at(sector);
  }
  void write(std::size_t sector, const auto& change) {
    const std::scoped_lock lock(mutex_);
    change(books_.at(sector));
  }

 private:
  mutable std::mutex mutex_;
  std::array<Logbook, heaths.size()> books_;
};

// It has a gateway's place, and so keeps the player alive.
class Timekeeper final : public Outlet {
 public:
  Timekeeper(Logbooks& books, Shard& shard, std::int64_t epoch)
      : books_(books), shard_(shard), epoch_(epoch) {}

  void publish(Frame frame, const Sector& /*sector*/) override {
    for (const PlayerStatus& status : frame.players)
      if (frame.tick % ticks_per_second == 0)
        shard_.submit(frame.sector, epoch_,
                      {{status.player, status.login, 0, command::KeepAlive{}}});
    books_.write(frame.sector.index, [&](Logbook& book) {
      for (const CellChanges& cell : frame.cells) book.strikes += std::ssize(cell.strikes);
      book.tempo_percent = frame.tempo_percent;
    });
  }
  void confirm(Confirmations /*confirmations*/) override {}
  void report(SectorCondition /*condition*/) override {}

 private:
  Logbooks& books_;
  Shard& shard_;
  std::int64_t epoch_;
};

class Stopwatch final : public SectorMeter {
 public:
  explicit Stopwatch(Logbooks& books) : books_(books) {}

  void ticked(const SectorState& state, const PhaseTimes& times, const Census& /*census*/,
              bool /*awake*/) override {
    books_.write(state.now.sector.index, [&](Logbook& book) {
      book.at = std::chrono::steady_clock::now();
      ++book.ticks;
      book.bodies = static_cast<std::int64_t>(state.bodies.size());
      book.body_ticks += book.bodies;
      book.ticking += std::accumulate(times.begin(), times.end(), Instant::duration{});
    });
  }
  void loaded(const SectorState&) override {}
  void committing(const SectorState&, std::size_t) override {}
  void committed() override {}
  void paused(bool) override {}
  void held(bool) override {}

 private:
  Logbooks& books_;
};

void await_sectors(const char* what, const std::function<bool()>& is_so) {
  if (!wait_until(is_so, std::chrono::minutes(20)))
    throw std::runtime_error(fmt::format("the sectors did not {} in time", what));
}

double per_second(std::int64_t count, Instant::duration time) {
  return static_cast<double>(count) / std::chrono::duration<double>(time).count();
}

}  // namespace

struct BusyShard::Parts final : Outlets, Meters {
  explicit Parts(int bodies) : world(load_heaths(bodies)) {}
  ~Parts() override { runtime.stop(); }

  std::unique_ptr<Outlet> open(SectorRef /*sector*/, std::int64_t epoch) override {
    return std::make_unique<Timekeeper>(books, shard, epoch);
  }
  std::unique_ptr<SectorMeter> open(const std::string& /*sector*/) override {
    return std::make_unique<Stopwatch>(books);
  }
  void count(LeaseChange /*change*/) override {}
  void beat(std::int64_t /*generation*/) override {}

  std::shared_ptr<const World> world;
  ContentFolder data;
  PrivateCluster cluster{data.path()};
  Database database = open_database(cluster.url());
  Logbooks books;
  AsioRuntime runtime{2, 2};
  Shard shard{world,
              identity_of(*world, world->seed, "heaths"),
              {.name = "bench"},
              runtime,
              *database.store,
              *database.registry};
};

BusyShard::BusyShard(int bodies) : parts_(std::make_unique<Parts>(bodies)) {
  Parts& all = *parts_;
  all.shard.start(all, {.meters = &all});
  await_sectors("load", [&] { return all.books.read(0).ticks * all.books.read(1).ticks > 0; });
  for (const char* name : heaths) {
    const CharacterEntry warden = accounts::create_character(*all.world, *all.database.roster, name,
                                                             {.name = name, .start = name});
    all.database.store->send(encode(*all.world, Mail{.to_record = warden.id, .message = Login{}}));
  }
  await_sectors("wake", [&] {
    return std::min(all.books.read(0).bodies, all.books.read(1).bodies) > bodies;
  });
}

BusyShard::~BusyShard() = default;

Toil BusyShard::run(int sectors, Tick ticks) {
  Parts& all = *parts_;
  all.shard.visit(all.world->atlas.sectors[SectorRef{1}].name, [sectors](Visit* visit) {
    if (!visit) return;
    const Hold hold{"a benchmark", visit->now() + std::chrono::hours(1)};
    visit->debugging().set_hold(sectors == 1 ? std::optional(hold) : std::nullopt);
  });
  const auto read_after = [&](Tick more) {
    const std::array<Logbook, 2> from{all.books.read(0), all.books.read(1)};
    await_sectors("tick", [&] {
      return all.books.read(0).ticks >= from[0].ticks + more &&
             (sectors == 1 || all.books.read(1).ticks >= from[1].ticks + more);
    });
    return std::array{all.books.read(0), all.books.read(1)};
  };
  const std::array<Logbook, 2> before = read_after(ticks);
  const std::array<Logbook, 2> after = read_after(ticks);

  Toil toil{.fewest_strikes = std::numeric_limits<std::int64_t>::max()};
  for (int sector = 0; sector < sectors; ++sector) {
    const Logbook& from = before.at(sector);
    const Logbook& to = after.at(sector);
    toil.bodies_per_s += per_second(to.body_ticks - from.body_ticks, to.at - from.at);
    toil.bodies_per_ticking_s +=
        per_second(to.body_ticks - from.body_ticks, to.ticking - from.ticking);
    toil.fewest_strikes = std::min(toil.fewest_strikes, to.strikes - from.strikes);
    toil.highest_tempo_percent = std::max(toil.highest_tempo_percent, to.tempo_percent);
  }
  return toil;
}

}  // namespace yonder::bench::serving
