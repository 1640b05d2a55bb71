#include "server/metrics/shard_meters.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <deque>
#include <map>
#include <mutex>
#include <numeric>
#include <utility>
#include <vector>

#include "server/metrics/scenario_counts.h"
#include "server/metrics/sector_readings.h"
#include "sim/state/sector_state.h"

namespace yonder::metrics {
namespace {

using prometheus::Histogram;

// In the order of LeaseChange.
constexpr std::array lease_change_names{"taken", "seized", "released", "fenced", "broken"};
// How many ticks a sector's usual cost is averaged over.
constexpr int usual_ticks = 64;

// A tick has 0.05 s.
Histogram::BucketBoundaries tick_buckets() {
  return {0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1};
}

Histogram::BucketBoundaries commit_buckets() {
  return {0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30};
}

std::int64_t cells_in(const Moment& now) {
  if (!now.sector) return 0;
  const Atlas& atlas = now.world.atlas;
  std::int64_t cells = 0;
  for (const MapRef map : atlas.sectors[now.sector].maps) {
    const Box bounds = atlas.maps[map].terrain->bounds();
    const Vec3 low = glm::floor(bounds.min / atlas.maps[map].cell_m);
    const Vec3 across = glm::ceil(bounds.max / atlas.maps[map].cell_m) - low;
    cells += static_cast<std::int64_t>(across.x) * static_cast<std::int64_t>(across.z);
  }
  return cells;
}

// It walks nothing, so it costs the same in any crowd.
void count_into(SectorReading& reading, const SectorState& state) {
  const RecordBook& records = state.records;
  const std::size_t players = records.all<PlayerRecord>().size();
  const std::size_t people = records.all<PersonRecord>().size();
  const std::size_t monsters = records.all<MonsterRecord>().size();
  reading.near_cells = std::ssize(state.near_cells);
  reading.bodies = state.bodies.size();
  reading.records = {players, people, monsters, records.all<ContainerRecord>().size()};
  const std::size_t creatures = players + people + monsters;
  reading.far_records = creatures - std::min(creatures, reading.bodies);
}

}  // namespace

// What all of a shard's sectors add to.
struct ShardMeters::Board {
  explicit Board(const Runtime& clock) : runtime(clock) {
    while (phases.size() < tick_phase_names.size()) phases.emplace_back(tick_buckets());
  }

  const Runtime& runtime;
  Histogram awake_ticks{tick_buckets()};
  Histogram asleep_ticks{tick_buckets()};
  std::deque<Histogram> phases;
  Histogram commit_lags{commit_buckets()};
  std::atomic<std::uint64_t> committed_changes = 0;
  std::array<std::atomic<std::uint64_t>, lease_change_names.size()> lease_changes{};
  std::atomic<Instant> last_beat = runtime.now();
  std::atomic<std::int64_t> generation = 0;
  ScenarioCounts scenarios;

  std::mutex meters_mutex;  // which no tick takes
  // A sector's next meter may open before its last has closed, and takes its place.
  std::map<std::string, const Meter*> meters;
};

class ShardMeters::Meter final : public SectorMeter {
 public:
  Meter(std::shared_ptr<Board> board, const std::string& sector)
      : board_(std::move(board)), reading_{.name = sector} {
    const std::scoped_lock lock(board_->meters_mutex);
    board_->meters[sector] = this;
  }
  Meter(const Meter&) = delete;
  Meter& operator=(const Meter&) = delete;
  ~Meter() override {
    const std::scoped_lock lock(board_->meters_mutex);
    const auto listed = board_->meters.find(reading_.name);
    if (listed != board_->meters.end() && listed->second == this) board_->meters.erase(listed);
  }

  void loaded(const SectorState& state) override {
    board_->scenarios.name_those_of(state.now.world);
    for (const ScenarioRecord& record : state.records.all<ScenarioRecord>())
      outcomes_[record.id] = outcomes_in(record);
    const std::scoped_lock lock(mutex_);
    reading_.loaded = true;
    reading_.cells = cells_in(state.now);
    count_into(reading_, state);
  }

  void ticked(const SectorState& state, const PhaseTimes& times, const Census& census,
              bool awake) override {
    const Instant::duration whole = std::reduce(times.begin(), times.end());
    (awake ? board_->awake_ticks : board_->asleep_ticks).Observe(in_seconds(whole));
    for (std::size_t phase = 0; phase < times.size(); ++phase)
      board_->phases[phase].Observe(in_seconds(times[phase]));

    const std::scoped_lock lock(mutex_);
    reading_.awake = awake;
    reading_.tempo = awake ? state.now.tempo : Tempo{};
    reading_.census = census;
    reading_.ticked += whole;
    reading_.usual_tick += (whole - reading_.usual_tick) / usual_ticks;
    count_into(reading_, state);
  }

  // A scenario's counts are in its record, so none changes without a commit.
  void committing(const SectorState& state, std::size_t changes) override {
    for (const ScenarioRecord& record : state.records.all<ScenarioRecord>()) {
      const Outcomes after = outcomes_in(record);
      const Outcomes before = std::exchange(outcomes_[record.id], after);
      if (after != before) board_->scenarios.add(record.scenario, before, after);
    }
    changes_ = changes;
    const std::scoped_lock lock(mutex_);
    reading_.committing_since = board_->runtime.now();
  }

  void committed() override {
    board_->committed_changes += std::exchange(changes_, 0);
    const std::scoped_lock lock(mutex_);
    if (const std::optional<Instant> since = std::exchange(reading_.committing_since, {}))
      board_->commit_lags.Observe(in_seconds(board_->runtime.now() - *since));
  }

  void paused(bool is_paused) override {
    const std::scoped_lock lock(mutex_);
    reading_.paused = is_paused;
  }

  void held(bool is_held) override {
    const std::scoped_lock lock(mutex_);
    reading_.held = is_held;
  }

  SectorReading reading() const {
    const std::scoped_lock lock(mutex_);
    return reading_;
  }

 private:
  const std::shared_ptr<Board> board_;
  std::map<RecordId, Outcomes> outcomes_;  // as they were last seen
  std::size_t changes_ = 0;                // of the commit under way
  mutable std::mutex mutex_;
  SectorReading reading_;
};

ShardMeters::ShardMeters(const Runtime& runtime) : board_(std::make_shared<Board>(runtime)) {}

std::unique_ptr<SectorMeter> ShardMeters::open(const std::string& sector) {
  return std::make_unique<Meter>(board_, sector);
}

void ShardMeters::count(LeaseChange change) {
  ++board_->lease_changes.at(static_cast<std::size_t>(change));
}

void ShardMeters::beat(std::int64_t generation) {
  board_->last_beat = board_->runtime.now();
  board_->generation = generation;
}

void ShardMeters::write(Sheet& sheet) const {
  Board& board = *board_;
  sheet.gauge("yonder_generation", "The shard's generation of program and content.")
      .add(board.generation.load());
  const Instant last_beat = board.last_beat;
  sheet.gauge("yonder_heartbeat_age_seconds", "Time since the shard last stored a heartbeat.")
      .add(in_seconds(board.runtime.now() - last_beat));
  sheet.counter("yonder_lease_changes_total", "Leases that the shard has gained and lost.");
  for (std::size_t change = 0; change < lease_change_names.size(); ++change)
    sheet.add(board.lease_changes[change].load(), {{"change", lease_change_names[change]}});

  sheet.histogram("yonder_tick_seconds", "Ticks, by whether they left the sector awake.")
      .add(board.awake_ticks, {{"state", "awake"}})
      .add(board.asleep_ticks, {{"state", "asleep"}});
  sheet.histogram("yonder_tick_phase_seconds", "The phases of all ticks.");
  for (std::size_t phase = 0; phase < tick_phase_names.size(); ++phase)
    sheet.add(board.phases[phase], {{"phase", std::string(tick_phase_names[phase])}});
  sheet.histogram("yonder_commit_lag_seconds", "From taking a commit's changes until it is stored.")
      .add(board.commit_lags);
  sheet.counter("yonder_committed_changes_total", "Changes in the commits that were stored.")
      .add(board.committed_changes.load());

  std::vector<SectorReading> sectors;
  {
    const std::scoped_lock lock(board.meters_mutex);
    sectors.reserve(board.meters.size());
    for (const auto& [sector, meter] : board.meters) sectors.push_back(meter->reading());
  }
  write_sectors(sheet, std::move(sectors), board.runtime.now());
  board.scenarios.write(sheet);
}

}  // namespace yonder::metrics
