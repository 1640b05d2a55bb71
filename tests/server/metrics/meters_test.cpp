#include <gmock/gmock.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

#include "server/metrics/scenario_counts.h"
#include "server/metrics/sector_readings.h"
#include "server/metrics/shard_meters.h"
#include "sim/state/sector_state.h"
#include "tests/stage/sketch.h"
#include "tests/support/manual_runtime.h"

namespace yonder::metrics {
namespace {

using namespace std::chrono_literals;

struct Metered : testing::Test {
  // By each series as it is written, with its labels.
  std::map<std::string, double> scrape() const {
    Sheet sheet;
    meters.write(sheet);
    std::map<std::string, double> series;
    std::istringstream text(sheet.text());
    for (std::string line; std::getline(text, line);) {
      const std::size_t space = line.rfind(' ');
      if (!line.starts_with('#')) series[line.substr(0, space)] = std::stod(line.substr(space));
    }
    return series;
  }
  double value(const std::string& series) const { return scrape().at(series); }
  std::size_t count(const std::string& prefix) const {
    return std::ranges::count_if(scrape(),
                                 [&](const auto& one) { return one.first.starts_with(prefix); });
  }

  std::unique_ptr<SectorMeter> load(const std::string& sector) {
    std::unique_ptr<SectorMeter> meter = meters.open(sector);
    meter->loaded(state);
    return meter;
  }
  void tick(SectorMeter& meter, Instant::duration fighting, bool awake = true) const {
    PhaseTimes times{};
    times[static_cast<std::size_t>(TickPhase::fights)] = fighting;
    meter.ticked(state, times, {.players = 1}, awake);
  }

  void have_scenarios(const std::string& prefix, int number) {
    world.scenarios = {};
    for (int nth = 0; nth < number; ++nth)
      world.scenarios.add({.name = prefix + std::to_string(nth)});
  }
  void store_counts(const std::string& scenario, std::vector<Occurrences> counts) {
    const RecordId id = RecordId::from_hash(RecordType::scenario, 1);
    if (!state.records.has(id)) state.records.add(ScenarioRecord{.id = id, .scenario = scenario});
    state.records.change<ScenarioRecord>(id).counts = std::move(counts);
  }

  World world = *test::Sketch().load();
  SectorState state{.now = {world, 1, world.atlas.sectors.find("beyond")}};
  test::ManualRuntime runtime;
  ShardMeters meters{runtime};
};

TEST_F(Metered, AThousandSectorsAreAllCountedAndOnlyTheBusiestAreNamed) {
  std::vector<std::unique_ptr<SectorMeter>> sectors;
  const auto grow_to = [&](std::size_t number) {
    while (sectors.size() < number)
      tick(*sectors.emplace_back(load("s" + std::to_string(sectors.size()))), 0ms, false);
  };
  grow_to(max_named_sectors);
  const std::size_t series = scrape().size();
  grow_to(1000);
  for (int ticks = 0; ticks < 20; ++ticks) tick(*sectors[999], 30ms);
  state.now.tempo = {.thrifty = true, .percent = 40};
  tick(*sectors[998], 0ms);

  EXPECT_EQ(scrape().size(), series);
  EXPECT_EQ(value(R"(yonder_sectors{state="asleep"})"), 998);
  EXPECT_EQ(value(R"(yonder_players{state="online"})"), 1000);
  EXPECT_DOUBLE_EQ(value(R"(yonder_sector_tick_seconds_total{sector="s999"})"), 0.6);
  EXPECT_NEAR(value(R"(yonder_tick_phase_seconds_sum{phase="fights"})"), 0.6, 1e-9);
  EXPECT_EQ(value(R"(yonder_sector_tempo_ratio{sector="s998"})"), 0.4);
  EXPECT_EQ(value("yonder_lowest_tempo_ratio"), 0.4);
  EXPECT_EQ(value("yonder_thrifty_sectors"), 1);

  sectors.clear();
  EXPECT_EQ(count("yonder_sector_"), 0U);
  EXPECT_EQ(value(R"(yonder_tick_seconds_count{state="asleep"})"), 1000);
}

TEST_F(Metered, ASectorThatIsLoadedAgainIsCountedOnce) {
  std::unique_ptr<SectorMeter> old = load("town");
  const std::unique_ptr<SectorMeter> next = meters.open("town");
  EXPECT_EQ(value(R"(yonder_sectors{state="asleep"})"), 0);
  old.reset();
  EXPECT_EQ(value(R"(yonder_sectors{state="loading"})"), 1);
}

TEST_F(Metered, ANameThatWouldSpoilTheScrapeIsNoLabel) {
  const auto not_utf8 = load("caf\xe9");
  const auto long_name = load(std::string(max_label_bytes + 1, 'a'));
  const auto quoted = load(R"(a "b" \c)");
  EXPECT_EQ(count("yonder_sector_bodies"), 1U);
  EXPECT_EQ(count(R"(yonder_sector_bodies{sector="a \"b\" \\c"})"), 1U);
  EXPECT_EQ(value(R"(yonder_sectors{state="asleep"})"), 3);
}

TEST_F(Metered, CellsThatAreNotNearAreFar) {
  const auto meter = load("beyond");
  EXPECT_EQ(value(R"(yonder_cells{state="far"})"), 6);  // 40 by 24 m, in cells of 16
  state.near_cells[{world.atlas.maps.find("beyond")}] = 0;
  tick(*meter, 1ms);
  EXPECT_EQ(value(R"(yonder_cells{state="near"})"), 1);
  EXPECT_EQ(value(R"(yonder_cells{state="far"})"), 5);
}

TEST_F(Metered, ACommitThatIsStuckShowsBeforeItEnds) {
  const auto meter = load("town");
  meter->committing(state, 7);
  runtime.advance(40s);
  meter->paused(true);
  EXPECT_EQ(value("yonder_commit_wait_seconds"), 40);
  EXPECT_EQ(value("yonder_heartbeat_age_seconds"), 40);
  EXPECT_EQ(value(R"(yonder_sectors{state="paused"})"), 1);
  EXPECT_EQ(value("yonder_committed_changes_total"), 0);

  meter->committed();
  EXPECT_EQ(value("yonder_commit_wait_seconds"), 0);
  EXPECT_EQ(value("yonder_commit_lag_seconds_sum"), 40);
  EXPECT_EQ(value("yonder_committed_changes_total"), 7);
}

TEST_F(Metered, WhatAScenarioCountedBeforeItsSectorCameHereIsLeftOut) {
  have_scenarios("call", 1);
  store_counts("call0", {{"rate", 50}, {"turn", 100}});
  const auto meter = load("town");
  store_counts("call0", {{"error", 1}, {"rate", 53}, {"turn", 102}});
  meter->committing(state, 1);
  meter->committing(state, 0);
  EXPECT_EQ(value(R"(yonder_scenario_turns_total{scenario="call0"})"), 2);
  EXPECT_EQ(value(R"(yonder_scenario_errors_total{scenario="call0"})"), 1);
  EXPECT_EQ(value(R"(yonder_scenario_suppressions_total{scenario="call0",limit="rate"})"), 3);
}

TEST_F(Metered, ContentThatKeepsRenamingItsScenariosAddsNoSeries) {
  for (const std::string edition : {"a", "b", "c"}) {
    have_scenarios(edition, 200);
    load("town");
    EXPECT_EQ(count("yonder_scenario_turns_total"), max_named_scenarios + 1);
    EXPECT_EQ(count("yonder_scenario_turns_total{scenario=\"" + edition), max_named_scenarios);
  }
  const auto meter = load("town");
  store_counts("c199", {{"turn", 4}});
  meter->committing(state, 1);
  EXPECT_EQ(value("yonder_scenario_turns_total{scenario=\"(other)\"}"), 4);
}

}  // namespace
}  // namespace yonder::metrics
