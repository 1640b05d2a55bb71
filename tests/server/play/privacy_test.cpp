// Every message of every client, as it was decoded from the wire, is held against the sectors' own
// state at the ticks that it covers.
#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <set>

#include "tests/server/play/rig.h"

namespace yonder::test {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using testing::Contains;
using testing::IsEmpty;

// By the protocol, these name somebody whether or not they are in view.
bool may_name_anyone(const FieldDescriptor& field) {
  const std::set<std::string> fields{"receipts", "sheet", "chat",          "lines",   "questions",
                                     "contents", "trade", "last_sequence", "refusals"};
  return fields.contains(field.name());
}

// By reflection, so that an id in a new field is looked at too.
void gather_ids(const Message& message, std::set<RecordId>& ids) {
  const google::protobuf::Reflection& access = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  access.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    if (may_name_anyone(*field)) continue;
    const bool many = field->is_repeated();
    for (int at = 0; at < (many ? access.FieldSize(message, field) : 1); ++at) {
      if (field->cpp_type() == FieldDescriptor::CPPTYPE_UINT64)
        ids.insert({many ? access.GetRepeatedUInt64(message, field, at)
                         : access.GetUInt64(message, field)});
      else if (field->message_type() != nullptr)
        gather_ids(many ? access.GetRepeatedMessage(message, field, at)
                        : access.GetMessage(message, field),
                   ids);
    }
  }
}

// Follows one stream, and notes each thing that `owner` had no right to.
class Censor {
 public:
  Censor(const Servers& servers, const Gamer& owner) : servers_(servers), owner_(owner) {}

  void read(const v1::PlayResponse& response) {
    const v1::Update& update = response.update();
    client::apply(response, picture_);
    check_text(response);
    if (update.has_own()) check_view(update);
    if (update.has_sheet()) check_sheet(update.sheet());
    for (const v1::Receipt& receipt : update.receipts()) check(receipt);
    for (const v1::ChatLine& line : update.chat()) check(line);
    for (const v1::Line& line : update.lines()) check(line);
    if (update.has_contents()) {
      insist("contents", did([&](const v1::Command& it) {
               return it.open().container_id() == update.contents().container_id();
             }));
    }
    if (update.has_trade()) check(update.trade());
    for (const v1::Refusal& refusal : update.refusals())
      insist("refusal", refusal.sequence() <= owner_.sent.size());
  }

  std::set<std::string> leaks;
  std::map<std::string, int> checked;

 private:
  void insist(const std::string& what, bool holds) {
    ++checked[what];
    if (!holds) leaks.insert(what);
  }
  bool did(const auto& suits) const { return std::ranges::any_of(owner_.sent, suits); }
  bool was_committed(const auto& suits) const {
    return std::ranges::any_of(servers_.chronicle.records.at(owner_.id), suits);
  }

  bool is_in_sight(const Truth& truth, RecordId id) const {
    const auto own = truth.things.find(owner_.id);
    const auto other = truth.things.find(id);
    if (own == truth.things.end() || other == truth.things.end()) return false;
    return own == other ||
           (!other->second.hidden && other->second.map == own->second.map &&
            within(own->second.position, other->second.position, picture_.map.view_m() * 1.101F));
  }

  // With a step to spare for each, since they speak before they move.
  bool is_in_earshot(const Truth& truth, RecordId id) const {
    const auto& things = truth.things;
    return things.contains(id) && things.contains(owner_.id) &&
           things.at(id).map == things.at(owner_.id).map &&
           within(things.at(id).position, things.at(owner_.id).position, 8.6F);
  }

  // A strike or a line of chat may be of any tick since the last update.
  void check_view(const v1::Update& update) {
    const World& world = *servers_.world;
    const SectorRef sector = world.atlas.sector_of(world.atlas.maps.find(picture_.map.name()));
    const auto& ticks = servers_.chronicle.ticks.at(world.atlas.sectors[sector].name);
    const Truth& now = ticks.at(update.tick());
    const auto own = now.things.find(owner_.id);
    insist("own", own != now.things.end() && own->second.position == picture_.position());

    const Tick since = std::exchange(last_ticks_[sector], update.tick());
    for (const v1::Strike& strike : update.strikes()) {
      for (const RecordId id : {RecordId{strike.attacker_id()}, RecordId{strike.target_id()}})
        insist("strike",
               !id || std::any_of(ticks.lower_bound(since), ticks.upper_bound(update.tick()),
                                  [&](const auto& it) { return is_in_sight(it.second, id); }));
    }
    for (const v1::ChatLine& line : update.chat()) {
      if (line.channel() != v1::CHANNEL_SAY || update.has_map()) continue;
      insist("say", std::any_of(ticks.lower_bound(since), ticks.upper_bound(update.tick()),
                                [&](const auto& it) {
                                  return is_in_earshot(it.second, {line.speaker_id()});
                                }));
    }
    v1::Update rest = update;
    rest.clear_strikes();
    std::set<RecordId> named;
    gather_ids(rest, named);
    for (const auto& [handle, entity] : picture_.entities) {
      named.insert({entity.id()});
      check_disguise(entity.condition());
    }
    for (const RecordId id : named) insist("id", is_in_sight(now, id));
    for (const auto& [id, thing] : now.things) {
      if (thing.hidden && id != owner_.id) ++checked["hidden bodies"];
      if (!thing.hidden && !is_in_sight(now, id)) ++checked["bodies out of range"];
    }
  }

  void check_disguise(const v1::Condition& condition) {
    const v1::Definitions& known = picture_.welcome.definitions();
    if (condition.activity_id() != 0)
      insist("activity", !client::name_of(known.activities(), condition.activity_id()).empty());
    insist("robe", std::ranges::count(condition.worn_item_ids(),
                                      client::id_of(known.items(), "robe")) == 0);
  }

  // One who has uncovered the role is told of it in three places.
  void check_text(v1::PlayResponse response) {
    if (response.has_update() &&
        was_committed([](const PlayerRecord& it) { return !it.secrets.empty(); })) {
      v1::Update& update = *response.mutable_update();
      update.mutable_sheet()->clear_secrets();
      for (v1::Receipt& receipt : *update.mutable_receipts()) receipt.clear_uncovered();
      update.clear_lines();
    }
    const std::string bytes = response.SerializeAsString();
    insist("secret", bytes.find("hush") == std::string::npos);
    insist("account", bytes.find("account-of-") == std::string::npos);
  }

  void check_sheet(const v1::Sheet& sheet) {
    const auto& items = picture_.welcome.definitions().items();
    const auto same = [&](const Stack& held, const v1::Stack& told) {
      return held.count == told.count() && held.item == client::name_of(items, told.item_id());
    };
    insist("sheet", was_committed([&](const PlayerRecord& it) {
             return it.experience == sheet.experience() &&
                    it.company.party.value == sheet.party().id() &&
                    std::ranges::equal(it.belongings.items, sheet.items(), same);
           }));
  }

  void check(const v1::Receipt& told) {
    insist("receipt",
           servers_.chronicle.receipts.contains({owner_.id, told.number(), told.time_ms()}));
  }

  void check(const v1::ChatLine& line) {
    const RecordId speaker{line.speaker_id()};
    if (speaker == owner_.id) return;
    if (line.channel() == v1::CHANNEL_WHISPER) insist("whisper", line.to_id() == owner_.id.value);
    if (line.channel() != v1::CHANNEL_PARTY) return;
    insist("party chat", was_committed([&](const PlayerRecord& it) {
             return std::ranges::count(it.company.members, speaker, &Member::id) > 0;
           }));
  }

  // This world has no line but the answer to a player's own talk.
  void check(const v1::Line& line) {
    insist("line",
           did([&](const v1::Command& it) { return it.talk().target_id() == line.speaker_id(); }) &&
               (!line.text().starts_with("Hello") || line.text() == "Hello, " + owner_.name + "."));
  }

  void check(const v1::Trade& trade) {
    const auto proposed = [](const Gamer& from, RecordId to) {
      return std::ranges::any_of(from.sent, [&](const v1::Command& it) {
        return it.propose_trade().partner_id() == to.value;
      });
    };
    const auto partner =
        std::ranges::find(servers_.gamers, RecordId{trade.partner_id()}, &Gamer::id);
    insist("trade", proposed(owner_, partner->id) || proposed(*partner, owner_.id));
  }

  const Servers& servers_;
  const Gamer& owner_;
  client::Picture picture_;
  std::map<SectorRef, Tick> last_ticks_;
};

// Beyond what bots do, they sneak, whisper, seek Ann out, and now and then stop reading.
void meddle(Gamer& gamer, std::mt19937_64& random) {
  FakeClient& stream = *gamer.stream;
  if (random() % (stream.stalled ? 5 : 40) == 0) stream.stalled = !stream.stalled;
  if (!stream.stalled) stream.catch_up();
  if (!stream.picture.in_sector()) return;
  const std::uint32_t sneak = client::id_of(stream.picture.welcome.definitions().skills(), "sneak");
  if (random() % 40 == 0) gamer.send(client::use_skill(sneak, 0));
  if (random() % 60 == 0) gamer.send(client::whisper(random() % 2 == 0 ? "Ada" : "Bo", "psst"));
  if (random() % 60 == 0) gamer.send(client::chat(v1::CHANNEL_PARTY, "to me"));
  for (const auto& [handle, entity] : stream.picture.entities)
    if (entity.type() == v1::ENTITY_TYPE_PERSON && random() % 20 == 0)
      gamer.send(client::talk(entity.id()));
}

void play(Servers& servers, int rounds) {
  std::mt19937_64 random(servers.seed);
  for (int round = 0; round < rounds; ++round) {
    servers.play_a_round();
    for (Gamer& gamer : servers.gamers) meddle(gamer, random);
  }
}

Censor censored(const Servers& servers, const Gamer& owner, const Gamer& hearer) {
  Censor censor(servers, owner);
  for (const v1::PlayResponse& response : hearer.heard) censor.read(response);
  return censor;
}

TEST(Privacy, NoClientReceivesWhatIsOutOfRangeHiddenOrAnothersOwn) {
  const std::shared_ptr<const World> world = busy_field().load();
  std::map<std::string, int> checked;
  std::set<std::string> caught;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    Servers servers(world, seed);
    play(servers, 400);
    for (const Gamer& gamer : servers.gamers) {
      EXPECT_FALSE(gamer.stream->ending);
      const Censor censor = censored(servers, gamer, gamer);
      EXPECT_THAT(censor.leaks, IsEmpty()) << gamer.name << " in seed " << seed;
      for (const auto& [what, times] : censor.checked) checked[what] += times;
      // The same checks must object to a stream that reached the wrong player.
      caught.merge(censored(servers, servers.gamers.back(), gamer).leaks);
    }
  }
  for (const char* what : {"own", "id", "strike", "sheet", "receipt", "say", "whisper",
                           "party chat", "line", "contents", "trade"}) {
    EXPECT_GT(checked[what], 0) << what;
    EXPECT_THAT(caught, Contains(what));
  }
  for (const char* what : {"hidden bodies", "bodies out of range", "activity"})
    EXPECT_GT(checked[what], 0) << what;
}

TEST(Privacy, TheChecksForSecretsObjectToARoleThatIsPublic) {
  Sketch sketch = busy_field();
  std::string& roles = sketch.files["roles.yaml"];
  roles = "hush_cultist: {title: The hush one, wears: [robe]}\nidler: {talk: greeting}\n";
  Servers servers(sketch.load(), 1);
  play(servers, 20);
  const Gamer& ada = servers.gamers.front();
  EXPECT_THAT(censored(servers, ada, ada).leaks, testing::IsSupersetOf({"secret", "robe"}));
}

}  // namespace
}  // namespace yonder::test
