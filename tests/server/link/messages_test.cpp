#include "server/link/messages.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <random>
#include <tuple>

#include "sim/society/task_definitions.h"
#include "sim/society/tasks.h"
#include "sim/state/codec.h"
#include "sim/state/world.h"
#include "yonder/link/v1/link.pb.h"

namespace yonder::link {
namespace {

using testing::HasSubstr;
using Random = std::mt19937_64;

// Every catalog has these names, in an order that the seed decides.
World world_of(std::uint64_t seed,
               std::vector<std::string> names = {"a", "b", "c", "d", "e", "f"}) {
  Random random(seed);
  World world{.name = "letters"};
  const auto fill = [&](auto& catalog) {
    std::ranges::shuffle(names, random);
    for (const std::string& name : names) catalog.add({.name = name});
  };
  const auto tasks = std::make_shared<Tasks>();  // which are intentions
  world.schedules.tasks = tasks;
  std::apply([&](auto&... catalogs) { (fill(catalogs), ...); },
             std::tie(world.atlas.sectors, world.atlas.maps, world.atlas.portals, world.kinds,
                      world.skills, world.statuses, world.items, world.stats, world.activities,
                      world.lines, world.commands, tasks->all));
  for (const LineRef line : world.lines.refs()) {
    std::ranges::shuffle(names, random);
    for (const std::string& text : names) world.lines[line].variants.push_back({{{text}}});
  }
  return world;
}

// A frame's types by their count of members, so that a new member fails to compile here.
template <class T, class... Types>
constexpr bool among = (std::is_same_v<std::remove_const_t<T>, Types> || ...);

template <class T>
auto members_of(T& whole) {
  if constexpr (among<T, Location, Stack, Price, SkillWait>) {
    auto& [a, b] = whole;
    return std::tie(a, b);
  } else if constexpr (among<T, Question>) {
    // The last three stay in the sector.
    [[maybe_unused]] auto& [a, b, c, d, quest, exchange, stage] = whole;
    return std::tie(a, b, c, d);
  } else if constexpr (among<T, SeenStatus, ClosedQuestion, Ware, CellKey, Announcement>) {
    auto& [a, b, c] = whole;
    return std::tie(a, b, c);
  } else if constexpr (among<T, QueuePlace, Contents>) {
    auto& [a, b, c, d] = whole;
    return std::tie(a, b, c, d);
  } else if constexpr (among<T, Entrant, CellChanges, RefusedCommand, RollCall>) {
    auto& [a, b, c, d, e] = whole;
    return std::tie(a, b, c, d, e);
  } else if constexpr (among<T, ChatLine>) {
    auto& [a, b, c, d, e, f] = whole;
    return std::tie(a, b, c, d, e, f);
  } else if constexpr (among<T, PlayerGone>) {
    auto& [a, b, c, d, e, f, g] = whole;
    return std::tie(a, b, c, d, e, f, g);
  } else if constexpr (among<T, Strike, TradeNews>) {
    auto& [a, b, c, d, e, f, g, h] = whole;
    return std::tie(a, b, c, d, e, f, g, h);
  } else if constexpr (among<T, HeardLine>) {
    auto& [a, b, c, d, e, variant, g, h, i, j] = whole;
    return std::tie(a, b, c, d, e, g, h, i, j);
  } else if constexpr (among<T, PlayerStatus>) {
    auto& [a, b, c, d, e, f, g, h, i, j, k, l] = whole;
    return std::tie(a, b, c, d, e, f, g, h, i, j, k, l);
  } else if constexpr (among<T, Frame>) {
    auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q] = whole;
    return std::tie(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q);
  } else if constexpr (among<T, Appearance>) {
    auto& [a, b, c, d, e, f, g, h, i, intention, k, l, m, n, o, p, q, r, s] = whole;
    return std::tie(a, b, c, d, e, f, g, h, i, k, l, m, n, o, p, q, r, s);
  } else if constexpr (among<T, Vec3>) {
    return std::tie(whole.x, whole.y, whole.z);
  } else if constexpr (among<T, GameTime>) {
    return std::tie(whole.ms);
  } else if constexpr (among<T, RecordId>) {
    return std::tie(whole.value);
  } else {
    auto& [a, b] = whole;
    return std::tie(a, b);
  }
}

struct Inventor {
  const World& world;
  Random random;

  std::uint32_t below(std::size_t bound) { return static_cast<std::uint32_t>(random() % bound); }

  template <class Definition>
  void fill(Ref<Definition>& ref) {
    ref.index = below(world.kinds.size());
  }
  template <class T>
  void fill(std::vector<T>& items) {
    items.resize(below(4));
    for (T& item : items) fill(item);
  }
  void fill(std::string& text) {
    text.resize(below(6));
    for (char& sign : text) sign = static_cast<char>(random());
  }
  void fill(LineParameters& parameters) { fill(parameters[std::to_string(below(9))]); }
  void fill(std::optional<ContainerSort>& sort) {
    if (below(2) == 0) sort = static_cast<ContainerSort>(1 + below(4));
  }
  void fill(Stats& stats) {
    for (const StatRef stat : world.stats.refs()) fill(stats[stat]);
  }
  void fill(float& number) { number = static_cast<float>(below(20'000)) / 7 - 1000; }
  void fill(bool& flag) { flag = below(2) == 0; }

  template <class T>
  void fill(T& value) {
    if constexpr (std::is_enum_v<T>)
      value = static_cast<T>(below(4));
    else if constexpr (std::is_integral_v<T>)
      value = static_cast<T>(random());
    else
      std::apply([this](auto&... members) { (this->fill(members), ...); }, members_of(value));
    if constexpr (among<T, HeardLine>) value.variant = below(world.kinds.size());
    if constexpr (among<T, Appearance>)
      value.intention = below(society::intention_names(world).size());
  }

  News news() {
    Frame frame;
    fill(frame);
    News made{.sector = frame.sector, .condition = static_cast<SectorCondition>(below(4))};
    fill(made.epoch);
    fill(made.roll.emplace());
    made.roll->sector = frame.sector;
    made.frame = std::make_shared<const Frame>(std::move(frame));
    return made;
  }
};

// As text with names for refs. It throws at a ref that the world does not have.
struct Describer {
  const World& world;

  template <class Definition>
  std::string operator()(Ref<Definition> ref) const {
    const auto& catalog = std::get<const Catalog<Definition>&>(
        std::tie(world.atlas.sectors, world.atlas.maps, world.kinds, world.skills, world.statuses,
                 world.items, world.activities, world.lines));
    return ref ? catalog[ref].name : "none";
  }
  template <class T>
  std::string operator()(const std::vector<T>& items) const {
    std::string text = "[";
    for (const T& item : items) text += (*this)(item) + " ";
    return text + "]\n";
  }
  std::string operator()(const std::string& text) const { return testing::PrintToString(text); }
  std::string operator()(const LineParameters& all) const { return testing::PrintToString(all); }
  std::string operator()(std::optional<ContainerSort> sort) const {
    return sort ? (*this)(*sort) : "body";
  }
  std::string operator()(const Stats& stats) const {
    std::map<std::string, float> named;
    for (const StatRef stat : world.stats.refs()) named[world.stats[stat].name] = stats[stat];
    return testing::PrintToString(named);
  }

  template <class T>
  std::string operator()(const T& value) const {
    std::string text;
    if constexpr (std::is_enum_v<T>)
      text = std::to_string(static_cast<int>(value));
    else if constexpr (std::is_arithmetic_v<T>)
      text = std::to_string(value);
    else
      std::apply([&](const auto&... members) { ((text += (*this)(members) + " "), ...); },
                 members_of(value));
    if constexpr (among<T, HeardLine>) {
      if (value.variant != unknown_variant)
        text += world.lines[value.line].variants.at(value.variant).wording.texts.front();
    }
    if constexpr (among<T, Appearance>) text += society::intention_names(world).at(value.intention);
    return text;
  }
};

News read_at(const World& gateway, const World& shard, const std::string& bytes) {
  NewsReader reader(gateway);
  reader.read(write_hello(shard, {.world = shard.name}));
  return std::get<News>(reader.read(bytes));
}

News carried(const World& shard, const News& news, const World& gateway) {
  return read_at(gateway, shard, write_news(shard, news));
}

News news_of(Frame frame) {
  return {.sector = frame.sector, .frame = std::make_shared<const Frame>(std::move(frame))};
}

PlayerRecord character_in(const World& world, const std::string& name, const std::string& kind,
                          const std::string& map) {
  return {.id = player_id(name),
          .name = name,
          .kind = world.kinds.find(kind),
          .location = {world.atlas.maps.find(map), {1, 2, 3}},
          .login = 4,
          .ticket = 0xffff'ffff'ffff'fff0};
}

TEST(Messages, NewsMeansTheSameWhateverTheOrderOfContent) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const World shard = world_of(seed);
    const World gateway = world_of(seed + 1);
    const News sent = Inventor{shard, Random(seed)}.news();
    const News got = carried(shard, sent, gateway);
    ASSERT_EQ(Describer{gateway}(*got.frame), Describer{shard}(*sent.frame)) << seed;
    ASSERT_EQ(Describer{gateway}(*got.roll), Describer{shard}(*sent.roll)) << seed;
    ASSERT_EQ(got.epoch, sent.epoch);
    ASSERT_EQ(got.condition, sent.condition);
    ASSERT_TRUE(got.strangers.empty());
  }
}

TEST(Messages, CellsEncodedAloneJoinAFrame) {
  const World world = world_of(1);
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    const News whole = Inventor{world, Random(seed)}.news();
    Frame rest = *whole.frame;
    rest.cells.clear();
    std::string bytes = write_news(world, news_of(rest));
    for (const CellChanges& cell : whole.frame->cells) bytes += write_cell(cell);
    ASSERT_EQ(Describer{world}(*read_at(world, world, bytes).frame),
              Describer{world}(*whole.frame));
  }
}

TEST(Messages, DamagedBytesAreMalformedOrSafe) {
  const World shard = world_of(1);
  const World gateway = world_of(2, {"a", "b", "c", "d", "z"});
  int malformed = 0;
  int safe = 0;
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    Inventor inventor{shard, Random(seed)};
    std::string bytes = write_news(shard, inventor.news());
    bytes[inventor.below(bytes.size())] = static_cast<char>(inventor.random());
    NewsReader reader(gateway);
    reader.read(write_hello(shard, {}));
    try {
      const auto message = reader.read(bytes);
      const auto* news = std::get_if<News>(&message);
      if (!news || !news->frame) continue;
      ASSERT_NO_THROW(Describer{gateway}(*news->frame)) << seed;
      const auto is_on_no_map = [](const PlayerStatus& status) { return !status.location.map; };
      ASSERT_EQ(std::ranges::count_if(news->frame->players, is_on_no_map), news->strangers.size());
      ++safe;
    } catch (const Malformed&) {
      ++malformed;
    }
  }
  EXPECT_GT(malformed, 100);
  EXPECT_GT(safe, 100);
}

TEST(Messages, NewsBeforeTheHelloIsMalformed) {
  const World world = world_of(1);
  EXPECT_THROW(NewsReader(world).read(write_news(world, {.sector = {0}})), Malformed);
}

TEST(Messages, WhatTheGatewayLacksIsLeftOut) {
  const World shard = world_of(1, {"a", "new"});
  World gateway = world_of(2, {"a", "old"});
  gateway.stats[gateway.stats.find("old")].fallback = 7;
  const MapRef map = shard.atlas.maps.find("a");
  const LineRef line = shard.lines.find("a");
  const auto is_new = [](const LineVariant& it) { return it.wording.texts[0] == "new"; };
  const std::uint32_t reworded = is_new(shard.lines[line].variants[0]) ? 0 : 1;
  const Appearance body{.kind = shard.kinds.find("new"),
                        .position = {NAN, 1, INFINITY},
                        .statuses = {{shard.statuses.find("new")}, {shard.statuses.find("a")}},
                        .worn = {shard.items.find("new")}};
  const Frame sent{
      .sector = shard.atlas.sectors.find("a"),
      .cells = {{.cell = {map}, .changed = {body}}, {.cell = {shard.atlas.maps.find("new")}}},
      .players = {{.location = {map}, .cooldowns = {{shard.skills.find("new")}}}},
      .lines = {{.line = line, .text = "new", .variant = reworded},
                {.line = shard.lines.find("new"), .text = "Hail"}},
      .questions = {{.asked = {.line = shard.lines.find("new")}}}};

  const Frame got = *carried(shard, news_of(sent), gateway).frame;
  ASSERT_EQ(got.cells.size(), 1);
  EXPECT_EQ(got.cells[0].changed.at(0),
            (Appearance{.position = {0, 1, 0}, .statuses = {{gateway.statuses.find("a")}}}));
  EXPECT_TRUE(got.players.at(0).cooldowns.empty());
  EXPECT_EQ(got.players[0].stats[gateway.stats.find("old")], 7);
  EXPECT_EQ(got.lines.at(0).line, gateway.lines.find("a"));
  EXPECT_EQ(got.lines[0].variant, unknown_variant);
  EXPECT_FALSE(got.lines.at(1).line);
  EXPECT_EQ(got.lines[1].text, "Hail");
  EXPECT_TRUE(got.questions.empty());
}

TEST(Messages, APlayerWhomTheGatewayCannotShowIsAStranger) {
  World shard = world_of(1, {"a", "b", "new"});
  const World gateway = world_of(2, {"a", "b"});
  shard.atlas.maps[shard.atlas.maps.find("b")].cell_m = 8;
  const auto why_not = [&](const std::string& sector, const std::string& kind,
                           const std::string& map) -> std::string {
    const PlayerRecord ada = character_in(shard, "ada", kind, map);
    const News got = carried(shard,
                             {.sector = shard.atlas.sectors.find(sector),
                              .confirmations = {{{ada.id}}, {{ada.id}}, {ada}}},
                             gateway);
    EXPECT_EQ(got.confirmations.empty(), !got.strangers.empty());
    return got.strangers.empty() ? "" : got.strangers[0].why;
  };
  EXPECT_EQ(why_not("a", "a", "a"), "");
  EXPECT_THAT(why_not("new", "a", "a"), HasSubstr("sector"));
  EXPECT_THAT(why_not("a", "new", "a"), HasSubstr("kind"));
  EXPECT_THAT(why_not("a", "a", "new"), HasSubstr("map"));
  EXPECT_THAT(why_not("a", "a", "b"), HasSubstr("map"));

  const PlayerStatus status{.player = player_id("ada"), .location = {shard.atlas.maps.find("new")}};
  const News got = carried(
      shard, news_of({.sector = shard.atlas.sectors.find("a"), .players = {status}}), gateway);
  EXPECT_FALSE(got.frame->players.at(0).location.map);
  EXPECT_EQ(got.strangers.at(0).player, status.player);
  EXPECT_TRUE(got.strangers[0].may_pass);
}

struct Confirming : testing::Test {
  World shard = world_of(1);
  World gateway = world_of(2);
  PlayerRecord ada = character_in(shard, "ada", "b", "c");
  Receipt crossed{.number = 3, .event = receipt::Crossed{"c"}};
  std::string bytes = write_news(
      shard,
      {.sector = {0}, .confirmations = {{{ada.id, ada.ticket, 4}}, {{ada.id, crossed}}, {ada}}});

  // As another version of the program would have written it.
  News read_with(const std::string& from, const std::string& to) const {
    v1::ShardMessage message;
    message.ParseFromString(bytes);
    for (v1::PlayerJson* entry : {message.mutable_receipts(0), message.mutable_characters(0)})
      if (const auto at = entry->json().find(from); at != std::string::npos)
        entry->mutable_json()->replace(at, from.size(), to);
    EXPECT_NE(message.SerializeAsString(), bytes);
    return read_at(gateway, shard, message.SerializeAsString());
  }
};

TEST_F(Confirming, CarriesLoginsReceiptsAndRecords) {
  const Confirmations got = read_at(gateway, shard, bytes).confirmations;
  EXPECT_EQ(got.logins.at(0).ticket, ada.ticket);
  EXPECT_EQ(got.logins[0].login, 4);
  EXPECT_EQ(encode(gateway, got.receipts.at(0).receipt), encode(shard, crossed));
  EXPECT_EQ(encode(gateway, Record(got.characters.at(0))).json, encode(shard, Record(ada)).json);
}

TEST_F(Confirming, ReadsARecordWithAFieldMoreAndAFieldFewer) {
  const PlayerRecord got = read_with("\"deaths\"", "\"lives\"").confirmations.characters.at(0);
  EXPECT_EQ(encode(gateway, Record(got)).json, encode(shard, Record(ada)).json);
}

TEST_F(Confirming, NeverPassesOverAReceiptThatItCannotRead) {
  const News got = read_with("\"crossed\"", "\"ascended\"");
  EXPECT_TRUE(got.confirmations.empty());
  EXPECT_EQ(got.strangers.at(0).player, ada.id);
  EXPECT_FALSE(got.strangers[0].may_pass);
}

TEST(Messages, CommandsCrossByNameOrAreRefused) {
  const World gateway = world_of(1, {"a", "b", "c", "new"});
  const World shard = world_of(2, {"c", "b", "a"});
  const RecordId ada = player_id("ada");
  const Orders sent{
      .follow = {ada},
      .unfollow = {player_id("bo")},
      .sector = gateway.atlas.sectors.find("b"),
      .epoch = 9,
      .commands = {{ada, 2, 3, command::UseSkill{gateway.skills.find("c"), ada}, 4, 5},
                   {ada, 2, 6, command::UsePortal{gateway.atlas.portals.find("new")}}}};
  const Orders got = read_orders(shard, write_orders(gateway, sent));
  EXPECT_EQ(got.follow, sent.follow);
  EXPECT_EQ(got.unfollow, sent.unfollow);
  EXPECT_EQ(got.sector, shard.atlas.sectors.find("b"));
  EXPECT_EQ(got.epoch, 9);
  ASSERT_EQ(got.commands.size(), 1);
  const auto& [player, login, sequence, action, id, at_tick] = got.commands[0];
  EXPECT_EQ(std::tuple(player, login, sequence, id, at_tick), std::tuple(ada, 2, 3U, 4, 5));
  EXPECT_EQ(std::get<command::UseSkill>(action).skill, shard.skills.find("c"));
  EXPECT_EQ(got.refused.at(0).sequence, 6);
  EXPECT_THAT(got.refused[0].detail, HasSubstr("has no \"new\""));
}

TEST(Messages, AHelloIsRefusedForItsWorldOrItsProtocols) {
  EXPECT_EQ(mismatch({"vale", {1, 2}}, {"vale", {2, 3}}), "");
  EXPECT_EQ(mismatch({"vale", {1, 1}}, {"vale", {2, 3}}),
            "the gateway speaks protocols 1 to 1, and the shard 2 to 3");
  EXPECT_EQ(mismatch({"va\nle"}, {"belt"}),
            "the gateway has the world 'va?le', and the shard has 'belt'");
}

}  // namespace
}  // namespace yonder::link
