#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <set>

#include "formats/load_world.h"
#include "server/admin/inspect/tracing.h"
#include "sim/brain/vocabulary.h"
#include "sim/core/text.h"
#include "sim/inspect/journal.h"
#include "tests/server/inspect/rig.h"
#include "tests/sim/scenario/theatre.h"

namespace yonder::test {
namespace {

using namespace admin::inspection;
using namespace std::chrono_literals;
using testing::Contains;
using testing::ThrowsMessage;

std::shared_ptr<const World> example(const std::string& name) {
  return formats::load_world(source_dir() / "worlds" / name, brain::make_vocabulary()).world;
}

// What a client makes of a map's stream.
struct MapReader {
  struct Seen {
    v1::MapEntity who;
    Vec3 position{};
    Vec3 m_per_s{};
    int flags = 0;
  };

  MapReader(Inspected& stage, const v1::WatchMapRequest& request)
      : feed(watch_map(stage.office, request)) {}

  const v1::WatchMapResponse& read() {
    last = feed.next().value();
    if (last.reset()) seen.clear();
    for (const std::uint32_t handle : last.gone()) EXPECT_EQ(seen.erase(handle), 1);
    for (const v1::MapEntity& entity : last.entered())
      EXPECT_TRUE(seen.emplace(entity.handle(), Seen{entity}).second);
    const v1::MapRows& rows = last.rows();
    const bool flies = !rows.y_cm().empty();
    for (int at = 0; at < rows.handles_size(); ++at) {
      Seen& one = seen.at(rows.handles(at));
      one.position = Vec3(rows.x_cm(at), flies ? rows.y_cm(at) : 0, rows.z_cm(at)) / 100.0F;
      one.m_per_s = Vec3(rows.x_cm_per_s(at), 0, rows.z_cm_per_s(at)) / 100.0F;
      one.flags = static_cast<unsigned char>(rows.flags().at(at));
    }
    return last;
  }
  // Blank when it is not shown.
  Seen of(RecordId id) const {
    for (const auto& [handle, one] : seen)
      if (one.who.id() == id.value) return one;
    return {};
  }

  admin::Feed<v1::WatchMapResponse> feed;
  v1::WatchMapResponse last;
  std::map<std::uint32_t, Seen> seen;
};

v1::WatchMapRequest all_of(const std::string& map) {
  v1::WatchMapRequest request;
  request.set_map(map);
  request.set_paths(true);
  request.set_threat(true);
  request.set_leashes(true);
  return request;
}

std::vector<std::string> texts_in(const std::optional<v1::WatchEventsResponse>& news) {
  std::vector<std::string> texts;
  if (!news) return texts;
  for (const v1::EventGap& gap : news->gaps())
    texts.push_back("gap of " + std::to_string(gap.missed()));
  for (const v1::LiveEvent& event : news->events()) texts.push_back(event.text());
  return texts;
}

// Returns how many real choices it was told of.
int look_at_everything(Inspected& stage) {
  int choices = 0;
  v1::FindEntitiesRequest everybody;
  everybody.set_page_size(1000);
  const v1::FindEntitiesResponse found = find_everywhere(stage.office, everybody);
  for (const v1::EntitySummary& entity : found.entities()) {
    const RecordId id{entity.id()};
    const auto all = stage.about<v1::InspectEntityRequest, v1::InspectEntityResponse>(id);
    if (!entity.in_combat() || !all.has_body() || all.graph().empty() || entity.health() <= 0)
      continue;
    stage.about<v1::InspectBrainRequest, v1::InspectBrainResponse>(id);
    stage.about<v1::ExplainTargetRequest, v1::ExplainTargetResponse>(id);
    choices +=
        stage.about<v1::ExplainSkillsRequest, v1::ExplainSkillsResponse>(id).has_last_choice() ? 1
                                                                                               : 0;
  }
  stage.ask_all<v1::InspectSectorResponse>(v1::InspectSectorRequest());
  return choices;
}

TEST(Looking, ItChangesNoStateHash) {
  const std::shared_ptr<const World> vale = example("vale");
  Stage alone(vale);
  Inspected watched(vale);
  for (Stage* stage : std::initializer_list<Stage*>{&alone, &watched}) {
    for (const SpawnDef& spawn : vale->spawns) {
      if (vale->kinds[spawn.kind].prowess.skills.size() < 2 ||
          vale->atlas.maps[spawn.map].name != "wilds")
        continue;
      PlayerRecord bait = new_player(*vale, "Bait " + spawn.name);
      bait.location = {spawn.map, spawn.fallback};
      stage->driver.admit(bait);
      stage->join(bait.name);
    }
  }
  std::vector<MapReader> maps;
  maps.reserve(vale->atlas.maps.size());
  for (const MapDef& map : vale->atlas.maps) maps.emplace_back(watched, all_of(map.name));
  v1::WatchEventsRequest strikes;
  strikes.add_types(v1::LIVE_EVENT_TYPE_STRIKE);
  const auto events = watch_events(watched.office, strikes);

  int choices = 0;
  std::size_t told = 0;
  for (int round = 0; round < 16; ++round) {
    choices += look_at_everything(watched);
    for (MapReader& map : maps) map.read();
    told += texts_in(events.next()).size();
    alone.run(0.75);
    watched.run(0.75);
    ASSERT_EQ(watched.driver.hash(), alone.driver.hash()) << round;
  }
  EXPECT_GT(choices, 20);
  EXPECT_GT(told, 20);
  EXPECT_EQ(watched.rows_written, alone.rows_written);
}

TEST(Looking, EveryMapAndGraphOfTheExamplesIsDescribedWhole) {
  for (const std::string name : {"vale", "belt"}) {
    Inspected stage(example(name));
    const v1::DescribeWorldResponse world = describe_world(stage.office, {});
    EXPECT_EQ(world.time_ms(), stage.driver.time().ms);
    for (const v1::MapSummary& summary : world.maps()) {
      v1::DescribeMapRequest request;
      request.set_map(summary.name());
      request.set_with_navmesh(true);
      const v1::DescribeMapResponse map = describe_map(stage.office, request);
      std::int64_t tiles = 0;
      for (const std::uint32_t run : map.ground().run_lengths()) tiles += run;
      EXPECT_EQ(tiles, map.ground().columns() * map.ground().rows());
      EXPECT_EQ(tiles == 0, summary.open_space());
      EXPECT_EQ(map.navmesh().empty(), summary.open_space());
      EXPECT_EQ(map.places_size(), summary.places_size());
      MapReader reader(stage, all_of(summary.name()));
      const v1::MapRows rows = reader.read().rows();
      EXPECT_EQ(rows.y_cm_size(), summary.open_space() ? rows.handles_size() : 0);
    }
    for (const std::string& graph : world.graphs()) {
      v1::DescribeGraphRequest request;
      request.set_graph(graph);
      const v1::GraphDiagram diagram = describe_graph(stage.office, request).graph();
      std::set<std::uint32_t> awaited{0};
      for (const v1::GraphNode& node : diagram.nodes()) {
        EXPECT_EQ(awaited.erase(node.id()), 1) << node.path();
        awaited.insert(node.children().begin(), node.children().end());
      }
      EXPECT_THAT(awaited, IsEmpty()) << graph;
    }
  }
}

TEST(Finding, PagesRunOverAllSectorsAndAnAbsentOneIsNamed) {
  Sketch sketch = Sketch().add(spawn("boar", {100, 5, 9, 9}, 7));
  sketch.beyond.push_back(spawn("boar", {20, 5, 9, 9}, 6));
  Inspected stage(sketch);
  v1::FindEntitiesRequest request;
  request.set_page_size(4);
  std::vector<std::uint64_t> ids;
  do {
    const v1::FindEntitiesResponse page = find_everywhere(stage.office, request);
    EXPECT_EQ(page.total(), 13);
    for (const v1::EntitySummary& entity : page.entities()) ids.push_back(entity.id());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  EXPECT_EQ(ids.size(), 13);
  EXPECT_EQ(std::ranges::adjacent_find(ids, std::greater_equal()), ids.end());

  stage.visits.at("near").runs = false;
  EXPECT_EQ(find_everywhere(stage.office, request).total(), 6);
  EXPECT_THAT(find_everywhere(stage.office, request).absent_sectors(), ElementsAre("near"));
  request.set_kind("baor");
  EXPECT_THAT([&] { find_everywhere(stage.office, request); },
              ThrowsMessage<admin::Rejection>(HasSubstr("did you mean 'boar'")));
}

TEST(Tracing, ATraceLapsesUnlessItIsAskedForAndOnlySoManyAreKept) {
  Inspected stage(Sketch().add(spawn("boar", {12, 5, 9, 9}, 40)));
  stage.join("Ada");
  const auto& traces = stage.visits.at("near").sector().state().traces;
  const auto brain = [&](int nth) {
    return stage.about<v1::InspectBrainRequest, v1::InspectBrainResponse>(stage.monster(nth));
  };
  EXPECT_THAT(brain(0).note(), HasSubstr("no turn"));
  for (int nth = 1; nth < 40; ++nth) brain(nth);
  EXPECT_EQ(traces.size(), admin::max_traced);
  EXPECT_FALSE(traces.contains(stage.monster(0)));
  stage.run(20);
  EXPECT_THAT(brain(39).brain().active(), ElementsAre(HasSubstr("rules/idle/")));
  stage.run(11);
  EXPECT_EQ(traces.size(), 1);
  EXPECT_EQ(stage.visits.at("near").sector().state().reasons.size(), 1);
  // As after a reload, which keeps the sector and replaces its lookouts.
  stage.visits.at("near").begin_epoch();
  stage.run(0.1);
  EXPECT_THAT(traces, IsEmpty());
}

TEST(EventStream, ItBeginsWithHistoryAndThenGivesEachMatchOnce) {
  Inspected stage{Sketch()};
  const RecordId ada = stage.join("Ada");
  const RecordId bea = stage.join("Bea");
  stage.join("Cy");
  const auto open = [&](const std::function<void(v1::WatchEventsRequest&)>& edit) {
    v1::WatchEventsRequest request;
    edit(request);
    return watch_events(stage.office, request);
  };
  const auto latest = open([](auto& it) { it.set_history(2); });
  EXPECT_THAT(texts_in(latest.next()), ElementsAre("Bea logged in", "Cy logged in"));
  EXPECT_FALSE(latest.next());
  const std::vector filtered{open([&](auto& it) { it.set_entity_id(ada.value); }),
                             open([](auto& it) { it.add_types(v1::LIVE_EVENT_TYPE_GATE); }),
                             open([](auto& it) { it.set_text("ADA LEFT"); }),
                             open([](auto& it) { it.set_sector("beyond"); }),
                             open([](auto& it) { it.set_map("field"); })};
  for (const auto& feed : filtered) EXPECT_THAT(feed.next().value().events(), IsEmpty());

  stage.order(bea, command::Logout{});
  stage.cross(ada, "field#2");
  stage.order(ada, command::Logout{});
  const std::string left = "Ada left for the map 'beyond'";
  EXPECT_THAT(texts_in(latest.next()), ElementsAre("Bea logged out", left, "Ada logged out"));
  EXPECT_THAT(texts_in(filtered[0].next()), ElementsAre(left, "Ada logged out"));
  EXPECT_THAT(texts_in(filtered[1].next()), ElementsAre(left));
  EXPECT_THAT(texts_in(filtered[2].next()), ElementsAre(left));
  EXPECT_THAT(texts_in(filtered[3].next()), ElementsAre("Ada logged out"));
  EXPECT_THAT(texts_in(filtered[4].next()), ElementsAre("Bea logged out"));
}

TEST(EventStream, ItSaysWhatItMissedAndFollowsASectorThatIsLoadedAgain) {
  Inspected stage{Sketch()};
  const auto feed = watch_events(stage.office, {});
  feed.next();
  Outputs noisy;
  noisy.reports.assign(inspect::max_journal_entries + 7, "bad \xff\n" + std::string(2000, 'x'));
  stage.visits.at("near").ticked(noisy);
  std::vector<std::string> texts;
  for (auto news = feed.next(); news; news = feed.next())
    std::ranges::copy(texts_in(news), std::back_inserter(texts));
  ASSERT_EQ(texts.size(), 1 + inspect::max_journal_entries);
  EXPECT_EQ(texts.front(), "gap of 7");
  EXPECT_TRUE(is_plain_text(texts.back()) && texts.back().size() <= 1024);

  stage.visits.at("near").runs = false;
  EXPECT_THAT(feed.next().value().absent_sectors(), ElementsAre("near"));
  EXPECT_FALSE(feed.next());
  stage.load_again("near");
  stage.join("Ada");
  stage.visits.at("near").runs = true;
  EXPECT_THAT(texts_in(feed.next()), ElementsAre("gap of 0", "Ada logged in"));
}

TEST(Streams, ABadRequestIsRefusedWithItsCause) {
  Inspected stage{Sketch()};
  const auto says = [](const char* text) {
    return ThrowsMessage<admin::Rejection>(HasSubstr(text));
  };
  v1::WatchEventsRequest events;
  events.set_history(1001);
  EXPECT_THAT([&] { watch_events(stage.office, events); }, says("from 0 to 1000"));
  events.set_history(0);
  events.add_types(static_cast<v1::LiveEventType>(99));
  EXPECT_THAT([&] { watch_events(stage.office, events); }, says("99 is not one of"));
  EXPECT_THAT([&] { watch_map(stage.office, all_of("feild")); }, says("did you mean 'field'"));
  v1::WatchMapRequest map = all_of("field");
  map.mutable_within()->mutable_max()->set_x(NAN);
  EXPECT_THAT([&] { watch_map(stage.office, map); }, says("rectangle"));
}

TEST(MapStream, ItFollowsAFightWithItsOverlaysAndSpeech) {
  Inspected stage(Sketch().add(spawn("boar", {26, 12})).add(spawn("dummy", {200, 12})));
  const RecordId boar = stage.monster(0);
  MapReader map(stage, all_of("field"));
  EXPECT_TRUE(map.read().reset());
  EXPECT_EQ(map.of(boar).flags, v1::BODY_STATE_IDLE);
  EXPECT_THAT(map.last.near_cells(), IsEmpty());
  EXPECT_EQ(map.read().rows().handles_size(), 0);

  const RecordId ada = stage.join("Ada");
  stage.use(ada, "shoot", boar);
  stage.order(ada, command::Chat{Channel::say, {}, "come on"});
  stage.run(0.5);
  map.read();
  const MapReader::Seen seen = map.of(boar);
  EXPECT_EQ(seen.flags, v1::BODY_STATE_MOVING + 8 + 16);
  EXPECT_LT(glm::distance(seen.position, stage.location(boar).position), 0.01);
  EXPECT_NEAR(seen.m_per_s.x, -6, 0.1);
  EXPECT_THAT(map.last.rows().health(), Contains(90));
  EXPECT_EQ(map.last.near_cells_size(), 2 * 6);
  EXPECT_EQ(map.last.paths().at(0).handle(), seen.who.handle());
  EXPECT_EQ(map.last.leashes().at(0).leash().radius_m(), 15);
  EXPECT_EQ(map.last.threat().at(0).enemy_handle(), map.of(ada).who.handle());
  EXPECT_EQ(map.last.speech().at(0).text(), "come on");
  EXPECT_THAT(map.read().speech(), IsEmpty());

  stage.visits.at("near").set_hold(Hold{});
  EXPECT_TRUE(map.read().held());
  EXPECT_EQ(map.of(boar).m_per_s.x, 0);
  stage.visits.at("near").set_hold({});
  stage.kill(boar);
  stage.run(6);
  map.read();
  EXPECT_EQ(map.of(boar).who.id(), 0);
}

TEST(MapStream, ItTellsOfAnAbsenceOnceAndStartsAfreshInANewEpoch) {
  Inspected stage(Sketch().add(spawn("boar", {26, 12})).add(spawn("boar", {200, 12})));
  v1::WatchMapRequest west = all_of("field");
  west.mutable_within()->mutable_max()->set_x(100);
  west.mutable_within()->mutable_max()->set_z(100);
  MapReader map(stage, west);
  map.read();
  stage.visits.at("near").runs = false;
  EXPECT_TRUE(map.read().absent());
  EXPECT_FALSE(map.feed.next());
  stage.load_again("near");
  stage.visits.at("near").runs = true;
  EXPECT_TRUE(map.read().reset());
  EXPECT_EQ(map.seen.size(), 1);
  EXPECT_EQ(map.of(stage.monster(0)).who.kind(), "boar");
}

TEST(MapStream, WatchersGetATenthOfTheSectorsTime) {
  Inspected stage{Sketch()};
  StagedVisit& visit = stage.visits.at("near");
  visit.each_look_takes = 5ms;
  MapReader map(stage, all_of("field"));
  int drawn = 0;
  while (visit.clock < Instant(10s)) drawn += map.feed.next() ? 1 : 0;
  EXPECT_NEAR(drawn, 10.0s / 5ms / 10, 15);
}

TEST(MapStream, FiveThousandWalkersTakeUnderTwentyBytesEachAndNoneWhileTheyStand) {
  Sketch sketch;
  sketch.add(place("west", {10, 1, 60, 22})).add(place("east", {175, 1, 60, 22}));
  sketch.append("roles.yaml", "walker:").append("people.csv", "name,kind,home,roles");
  for (int number = 0; number < 5000; ++number)
    sketch.append("people.csv", "p" + std::to_string(number) + ",villager,west,walker");
  Inspected stage(sketch.append("schedules.csv", "role,from,to,place\nwalker,09:00,20:00,east"));
  MapReader map(stage, [] {
    v1::WatchMapRequest plain;
    plain.set_map("field");
    return plain;
  }());
  RecordProperty("first_bytes", std::to_string(map.read().ByteSizeLong()));
  EXPECT_EQ(map.seen.size(), 5000);
  stage.run(1);
  EXPECT_LT(map.read().ByteSizeLong(), 30);
  stage.run(95);
  map.read();
  stage.run(0.1);
  ASSERT_EQ(map.read().rows().handles_size(), 5000);
  RecordProperty("walking_bytes", std::to_string(map.last.ByteSizeLong()));
  EXPECT_LT(map.last.ByteSizeLong(), 5000 * 20);
  EXPECT_THAT(stage.visits.at("near").sector().state().near_cells, IsEmpty());
}

}  // namespace
}  // namespace yonder::test
