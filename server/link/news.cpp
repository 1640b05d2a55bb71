#include <algorithm>
#include <array>
#include <utility>

#include "server/link/dictionary.h"
#include "server/link/wire.h"
#include "sim/state/codec.h"
#include "sim/state/world.h"

namespace yonder::link {
namespace {

constexpr std::array conditions{std::pair{SectorCondition::running, v1::CONDITION_RUNNING},
                                std::pair{SectorCondition::paused, v1::CONDITION_PAUSED},
                                std::pair{SectorCondition::moving, v1::CONDITION_MOVING},
                                std::pair{SectorCondition::lost, v1::CONDITION_LOST}};

void write_confirmations(const World& world, const Confirmations& confirmations,
                         v1::ShardMessage& out) {
  for (const AcceptedLogin& accepted : confirmations.logins) {
    v1::Login& added = *out.add_logins();
    added.set_player(accepted.player.value);
    added.set_ticket(accepted.ticket);
    added.set_login(accepted.login);
  }
  for (const PlayerReceipt& issued : confirmations.receipts) {
    v1::PlayerJson& added = *out.add_receipts();
    added.set_player(issued.player.value);
    added.set_json(encode(world, issued.receipt));
  }
  for (const PlayerRecord& character : confirmations.characters) {
    v1::PlayerJson& added = *out.add_characters();
    added.set_player(character.id.value);
    added.set_json(encode(world, Record(character)).json);
  }
}

void write_roll(const RollCall& roll, v1::RollCall& out) {
  out.set_complete(roll.complete);
  for (const RollCall::Entry& entry : roll.present) {
    v1::RollCall::Entry& added = *out.add_present();
    added.set_player(entry.player.value);
    added.set_name_key(entry.name_key);
  }
  write_ids(roll.logged_out, *out.mutable_logged_out());
  write_ids(roll.in_transit, *out.mutable_in_transit());
}

RollCall read_roll(SectorRef sector, const v1::RollCall& in) {
  RollCall roll{sector, in.complete(), {}, read_ids(in.logged_out()), read_ids(in.in_transit())};
  roll.present.reserve(in.present().size());
  for (const v1::RollCall::Entry& entry : in.present())
    roll.present.push_back({{entry.player()}, entry.name_key()});
  return roll;
}

std::optional<SectorCondition> read_condition(v1::Condition given) {
  if (given == v1::CONDITION_UNSPECIFIED) return std::nullopt;
  for (const auto& [condition, number] : conditions)
    if (number == given) return condition;
  throw Malformed("a sector's condition is unknown");
}

PlayerRecord decode_character(const World& world, RecordId id, const std::string& json) {
  std::vector<std::string> lost;
  try {
    return std::get<PlayerRecord>(decode(world, Row{id, json}, lost));
  } catch (const DecodeError&) {
    if (!json.starts_with('{')) throw;
    // An older shard lacks the newest fields. Of a key that stands twice, the later counts.
    std::string padded = encode(world, Record(PlayerRecord{})).json;
    padded.back() = ',';
    return std::get<PlayerRecord>(decode(world, Row{id, padded.append(json, 1)}, lost));
  }
}

void read_character(const World& world, const Dictionary& dictionary, RecordId id,
                    const std::string& json, News& news) {
  PlayerRecord character = decode_character(world, id, json);
  if (character.id != id) throw DecodeError("the record is another's");
  if (!character.kind)
    news.strangers.push_back({id, lacks("kind")});
  else if (!dictionary.shares(character.location.map))
    news.strangers.push_back({id, lacks("map")});
  else
    news.confirmations.characters.push_back(std::move(character));
}

// To pass over a receipt would lose it, so a player with one that cannot be read gets nothing.
// Any other stranger's are told with their record, when that can be read.
void read_confirmations(const World& world, const Dictionary& dictionary,
                        const v1::ShardMessage& in, News& news) {
  Confirmations& out = news.confirmations;
  const auto for_each = [&](const auto& entries, bool may_pass, const auto& read_one) {
    for (const v1::PlayerJson& entry : entries) {
      const RecordId player{entry.player()};
      if (player.type() != RecordType::player) throw Malformed("a character's id is no player's");
      try {
        read_one(player, entry.json());
      } catch (const std::exception& error) {
        news.strangers.push_back({player,
                                  "this gateway cannot read what the sector committed (" +
                                      printable(error.what()) + "); join at another",
                                  may_pass});
      }
    }
  };
  for (const v1::Login& login : in.logins())
    out.logins.push_back({{login.player()}, login.ticket(), login.login()});
  for_each(in.receipts(), /*may_pass=*/false, [&](RecordId player, const std::string& json) {
    out.receipts.push_back({player, decode_receipt(world, json)});
  });
  for_each(in.characters(), /*may_pass=*/true, [&](RecordId player, const std::string& json) {
    read_character(world, dictionary, player, json, news);
  });
  for (const Stranger& stranger : news.strangers) {
    std::erase_if(out.logins, [&](const auto& it) { return it.player == stranger.player; });
    std::erase_if(out.receipts, [&](const auto& it) { return it.player == stranger.player; });
    std::erase_if(out.characters, [&](const auto& it) { return it.id == stranger.player; });
  }
}

std::vector<Stranger> all_who_are_in(const v1::ShardMessage& in) {
  std::vector<Stranger> strangers;
  const auto add = [&](const auto& entries) {
    for (const auto& entry : entries) strangers.push_back({{entry.player()}, lacks("sector")});
  };
  add(in.frame().players());
  add(in.frame().queue());
  add(in.characters());
  return strangers;
}

News read_news(const World& world, const Dictionary& dictionary, const v1::ShardMessage& in) {
  News news{dictionary.sector(in.sector()), in.epoch(), read_condition(in.condition())};
  if (!news.sector) return {.strangers = all_who_are_in(in)};
  if (in.has_frame()) {
    Frame frame = read_frame(dictionary, in.frame(), news.strangers);
    frame.sector = news.sector;
    news.frame = std::make_shared<const Frame>(std::move(frame));
  }
  read_confirmations(world, dictionary, in, news);
  if (in.has_roll()) news.roll = read_roll(news.sector, in.roll());
  return news;
}

}  // namespace

std::string write_hello(const World& world, const Hello& hello) {
  v1::ShardMessage out;
  write(hello, *out.mutable_hello());
  write_names(world, *out.mutable_names());
  return out.SerializeAsString();
}

std::string write_names(const World& world) {
  v1::ShardMessage out;
  write_names(world, *out.mutable_names());
  return out.SerializeAsString();
}

std::string write_refusal(const std::string& why) {
  v1::ShardMessage out;
  out.set_refusal(why);
  return out.SerializeAsString();
}

std::string write_news(const World& world, const News& news) {
  v1::ShardMessage out;
  out.set_sector(number_of(news.sector));
  out.set_epoch(news.epoch);
  for (const auto& [condition, number] : conditions)
    if (news.condition == condition) out.set_condition(number);
  if (news.frame) write_frame(world, *news.frame, *out.mutable_frame());
  write_confirmations(world, news.confirmations, out);
  if (news.roll) write_roll(*news.roll, *out.mutable_roll());
  return out.SerializeAsString();
}

NewsReader::NewsReader(const World& world) : world_(&world) {}
NewsReader::~NewsReader() = default;

NewsReader::Message NewsReader::read(const std::string& bytes) {
  v1::ShardMessage in;
  if (!in.ParseFromString(bytes)) throw Malformed("a message is no ShardMessage");
  if (!in.refusal().empty()) return Refused{printable(in.refusal())};
  if (in.has_hello() && names_) throw Malformed("a second hello came");
  if (!in.has_hello() && !in.has_names() && in.sector() == 0) return {};
  if (!in.has_hello() && !names_) throw Malformed("news came before the hello");
  if (in.has_hello() || in.has_names()) {
    names_ = std::make_unique<const v1::Names>(in.names());
    adopt(*world_);
    return in.has_hello() ? Message(read_hello(in.hello())) : Message();
  }
  return read_news(*world_, *dictionary_, in);
}

void NewsReader::adopt(const World& world) {
  world_ = &world;
  if (names_) dictionary_ = std::make_unique<const Dictionary>(world, *names_);
}

}  // namespace yonder::link
