#include "server/gateway/intake.h"

#include <absl/strings/str_join.h>
#include <fmt/core.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/wire_format_lite.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "server/accounts/names.h"
#include "sim/core/text.h"
#include "yonder/v1/game_service.pb.h"

namespace yonder {
namespace {

// Far beyond any map, and small enough to square.
constexpr float largest_coordinate_m = 1e7F;

// Reads one command. A value that is wrong yields a stand-in, and the first such is the answer.
class Reader {
 public:
  Reader(const Lexicon& lexicon, const Directory& connected)
      : lexicon_(lexicon), world_(lexicon.world()), connected_(connected) {}

  Reading read(const v1::Command& given) {
    expect(given.id() >= 0 && given.at_tick() >= 0, "the id and at_tick must not be below zero");
    command::Action result = action(given);
    if (objection_) return *objection_;
    return result;
  }

 private:
  command::Action action(const v1::Command& given);

  void object(v1::RefusalReason reason, std::string explanation) {
    if (!objection_) objection_ = {reason, std::move(explanation)};
  }
  void expect(bool holds, std::string_view otherwise) {
    if (!holds) object(v1::REFUSAL_REASON_MALFORMED, std::string(otherwise));
  }

  template <class Definition>
  Ref<Definition> ref(std::uint32_t id) {
    const Numbering& numbering = lexicon_.of<Definition>();
    const Ref<Definition> found{numbering.index_of(id)};
    if (found || objection_) return found;
    if (const std::string_view name = numbering.name_of(id); !name.empty())
      objection_ = removed(found, name);
    else
      object(sort_of(found).unknown, fmt::format("no {} has the id {}", sort_of(found).noun, id));
    return found;
  }
  ItemRef item(std::uint32_t id) { return ref<ItemDef>(id); }
  std::string item_name(std::uint32_t id) {
    const ItemRef found = item(id);
    return found ? world_.items[found].name : "";
  }

  std::int64_t amount(std::string_view role, std::int64_t value, std::int64_t least) {
    expect(value >= least && value <= max_item_count,
           fmt::format("{} is {}, and must be from {} to {}", role, value, least, max_item_count));
    return value;
  }
  std::int64_t count(std::int64_t value) { return amount("the count", value, 1); }

  // Every id is a positive number in SQL.
  RecordId entity(std::uint64_t id) {
    if (static_cast<std::int64_t>(id) < 0)
      object(v1::REFUSAL_REASON_UNKNOWN_TARGET, fmt::format("nothing has the id {}", id));
    return {id};
  }

  Vec3 vector(std::string_view role, const v1::Vec3& given) {
    const Vec3 point{given.x(), given.y(), given.z()};
    if (!glm::all(glm::lessThanEqual(glm::abs(point), Vec3(largest_coordinate_m)))) {
      object(v1::REFUSAL_REASON_MALFORMED,
             fmt::format("the {} is ({}, {}, {}); each must be a number within {} of zero", role,
                         point.x, point.y, point.z, largest_coordinate_m));
    }
    return point;
  }

  std::string text(const std::string& given, std::size_t most_bytes) {
    if (given.size() > most_bytes) {
      object(v1::REFUSAL_REASON_OVERSIZED,
             fmt::format("the text has {} bytes, and the limit is {}", given.size(), most_bytes));
    }
    expect(is_plain_text(given), "the text must be UTF-8 with no control characters");
    return given;
  }

  RecordId addressee(const v1::Addressee& given) {
    expect(given.player_case() != v1::Addressee::PLAYER_NOT_SET, "it must name a player");
    const RecordId found = given.player_case() == v1::Addressee::kName
                               ? connected_.find(accounts::name_key(given.name()))
                               : connected_.find(RecordId{given.id()});
    if (!found) object(v1::REFUSAL_REASON_UNKNOWN_TARGET, "no such player is logged in");
    return found;
  }

  command::Action read(const v1::MoveTo& it) {
    expect(it.has_goal(), "move_to has no goal");
    return command::MoveTo{vector("goal", it.goal()), it.walk()};
  }
  command::Action read(const v1::Steer& it) {
    const Vec3 direction = vector("direction", it.direction());
    expect(glm::dot(direction, direction) > 0,
           "the direction has no length; send stop to stand still");
    return command::Steer{direction, it.walk()};
  }
  command::Action read(const v1::UseSkill& it) {
    return command::UseSkill{ref<SkillDef>(it.skill_id()), entity(it.target_id())};
  }
  command::Action read(const v1::UsePortal& it) {
    return command::UsePortal{ref<PortalDef>(it.portal_id())};
  }

  // What Take, Put, Buy and Sell have in common.
  template <class Action>
  Action dealing(const auto& it) {
    return {entity(it.container_id()), item(it.item_id()), count(it.count())};
  }
  command::Action read(const v1::Buy& it) {
    auto buy = dealing<command::Buy>(it);
    buy.at_most = amount("at_most", it.at_most(), 0);
    return buy;
  }
  command::Action read(const v1::Sell& it) {
    auto sell = dealing<command::Sell>(it);
    sell.at_least = amount("at_least", it.at_least(), 0);
    return sell;
  }
  command::Action read(const v1::OfferInTrade& it) {
    expect(std::cmp_less_equal(it.items_size(), command::max_items_in_offer),
           fmt::format("an offer may have {} items at most", command::max_items_in_offer));
    command::OfferInTrade offer;
    for (const v1::Stack& stack : it.items()) {
      const std::string name = item_name(stack.item_id());
      expect(std::ranges::count(offer.items, name, &Stack::item) == 0, "an item is offered twice");
      if (objection_) break;
      offer.items.push_back({name, count(stack.count())});
    }
    return offer;
  }

  command::Action read(const v1::Chat& it) {
    command::Chat chat{.text = text(it.text(), command::max_chat_bytes)};
    switch (it.channel()) {
      case v1::CHANNEL_SAY: chat.channel = Channel::say; break;
      case v1::CHANNEL_WHISPER: chat.channel = Channel::whisper; break;
      case v1::CHANNEL_PARTY: chat.channel = Channel::party; break;
      case v1::CHANNEL_SECTOR: chat.channel = Channel::sector; break;
      default: expect(false, "the chat has no channel that this server knows");
    }
    expect(!is_blank(chat.text), "the text is blank");
    const std::int32_t most = world_.players.chat.max_characters;
    if (characters_in(chat.text) > static_cast<std::size_t>(most))
      object(v1::REFUSAL_REASON_OVERSIZED, fmt::format("the text has over {} characters", most));
    // Were it ignored, what was meant for one would reach many.
    expect(it.has_to() == (chat.channel == Channel::whisper),
           "a whisper, and nothing else, has `to`");
    if (it.has_to()) chat.to = addressee(it.to());
    return chat;
  }

  // The sector checks its range, and whatever it names.
  Datum datum(const ParameterDef& parameter, const v1::NamedValue& given) {
    const auto must_be = [&](v1::NamedValue::ValueCase wanted) {
      const auto& field = *v1::NamedValue::descriptor()->FindFieldByNumber(wanted);
      expect(given.value_case() == wanted,
             fmt::format("the argument '{}' must be given as {}", parameter.name, field.name()));
    };
    switch (parameter.type) {
      case DatumType::boolean: must_be(v1::NamedValue::kBoolean); return given.boolean();
      case DatumType::integer: must_be(v1::NamedValue::kInteger); return given.integer();
      case DatumType::text:
        must_be(v1::NamedValue::kText);
        return text(given.text(), max_datum_bytes);
      case DatumType::item: must_be(v1::NamedValue::kItemId); return item_name(given.item_id());
      case DatumType::entity:
        must_be(v1::NamedValue::kEntityId);
        return static_cast<std::int64_t>(entity(given.entity_id()).value);
      case DatumType::number: break;
    }
    if (given.value_case() == v1::NamedValue::kInteger) return static_cast<double>(given.integer());
    must_be(v1::NamedValue::kNumber);
    expect(std::isfinite(given.number()),
           fmt::format("the argument '{}' must be finite", parameter.name));
    return given.number();
  }
  command::Action read(const v1::Inquire& it) {
    const bool is_known = it.about() >= v1::INQUIRY_WHEREABOUTS && it.about() <= v1::INQUIRY_NEWS;
    expect(is_known, "an inquiry is about whereabouts, company or news");
    return command::Inquire{entity(it.target_id()),
                            static_cast<Inquiry>(is_known ? it.about() - 1 : 0),
                            {it.time_ms()}};
  }
  command::Action read(const v1::Instruct& it) {
    const bool is_known =
        it.instruction() >= v1::INSTRUCTION_FOLLOW && it.instruction() <= v1::INSTRUCTION_USE_ITEM;
    expect(is_known, "an instruction is to follow, hold, attack or use an item");
    return command::Instruct{
        entity(it.companion_id()), static_cast<Instruction>(is_known ? it.instruction() - 1 : 0),
        entity(it.target_id()),
        it.instruction() == v1::INSTRUCTION_USE_ITEM ? item(it.item_id()) : ItemRef{}};
  }
  command::Action read(const v1::Perform& it) {
    command::Custom custom{ref<CommandDef>(it.command_id())};
    if (objection_) return custom;
    const std::vector<ParameterDef>& parameters = world_.commands[custom.command].parameters;
    for (const v1::NamedValue& given : it.arguments()) {
      const auto parameter = std::ranges::find(parameters, given.name(), &ParameterDef::name);
      if (parameter == parameters.end() ||
          std::ranges::count(custom.arguments, given.name(), &NamedDatum::name) > 0) {
        const auto name = [](std::string* out, const ParameterDef& known) { *out += known.name; };
        expect(false, fmt::format("the argument '{}' is {}; the parameters are ({})",
                                  text(given.name(), max_datum_bytes),
                                  parameter == parameters.end() ? "unknown" : "given twice",
                                  absl::StrJoin(parameters, ", ", name)));
        break;
      }
      custom.arguments.push_back({given.name(), datum(*parameter, given)});
    }
    return custom;
  }

  const Lexicon& lexicon_;
  const World& world_;
  const Directory& connected_;
  std::optional<Objection> objection_;
};

command::Action Reader::action(const v1::Command& given) {
  using Wire = v1::Command;
  switch (given.action_case()) {
    case Wire::kMoveTo: return read(given.move_to());
    case Wire::kSteer: return read(given.steer());
    case Wire::kStop: return command::Stop{};
    case Wire::kUseSkill: return read(given.use_skill());
    case Wire::kUsePortal: return read(given.use_portal());
    case Wire::kRespawn: return command::Respawn{};
    case Wire::kAcknowledge: return command::Acknowledge{given.acknowledge().receipt_number()};
    case Wire::kOpen: return command::Open{entity(given.open().container_id())};
    case Wire::kTake: return dealing<command::Take>(given.take());
    case Wire::kPut: return dealing<command::Put>(given.put());
    case Wire::kDrop:
      return command::Drop{item(given.drop().item_id()), count(given.drop().count())};
    case Wire::kUseItem:
      return command::UseItem{item(given.use_item().item_id()),
                              entity(given.use_item().target_id())};
    case Wire::kEquip: return command::Equip{item(given.equip().item_id())};
    case Wire::kUnequip: return command::Unequip{item(given.unequip().item_id())};
    case Wire::kBuy: return read(given.buy());
    case Wire::kSell: return read(given.sell());
    case Wire::kProposeTrade:
      return command::ProposeTrade{entity(given.propose_trade().partner_id())};
    case Wire::kOfferInTrade: return read(given.offer_in_trade());
    case Wire::kAcceptTrade: return command::AcceptTrade{given.accept_trade().revision()};
    case Wire::kCancelTrade: return command::CancelTrade{};
    case Wire::kChat: return read(given.chat());
    case Wire::kInvite: return command::Invite{addressee(given.invite().player())};
    case Wire::kAnswerInvitation:
      return command::AnswerInvitation{given.answer_invitation().accept()};
    case Wire::kLeaveParty: return command::LeaveParty{};
    case Wire::kExpel: return command::Expel{entity(given.expel().player_id())};
    case Wire::kPromote: return command::Promote{entity(given.promote().player_id())};
    case Wire::kPerform: return read(given.perform());
    case Wire::kTalk:
      return command::Talk{entity(given.talk().target_id()),
                           text(given.talk().role(), max_datum_bytes)};
    case Wire::kReply:
      return command::Reply{given.reply().question_number(),
                            text(given.reply().answer_id(), max_datum_bytes)};
    case Wire::kInquire: return read(given.inquire());
    case Wire::kAbandonQuest:
      return command::AbandonQuest{text(given.abandon_quest().quest(), max_datum_bytes)};
    case Wire::kRecruit: return command::Recruit{entity(given.recruit().person_id())};
    case Wire::kDismiss: return command::Dismiss{entity(given.dismiss().companion_id())};
    case Wire::kInstruct: return read(given.instruct());
    case Wire::ACTION_NOT_SET: break;
  }
  expect(false, "the command has no action that this server knows");
  return command::Stop{};
}

using google::protobuf::internal::WireFormatLite;

// Leaves `in` at the field's value.
bool skip_to(google::protobuf::io::CodedInputStream& in, int field, WireFormatLite::WireType type) {
  for (std::uint32_t tag = in.ReadTag(); tag != 0; tag = in.ReadTag()) {
    if (tag == WireFormatLite::MakeTag(field, type)) return true;
    if (!WireFormatLite::SkipField(&in, tag)) break;
  }
  return false;
}

}  // namespace

Reading read_action(const Lexicon& lexicon, const Directory& connected,
                    const v1::Command& command) {
  return Reader(lexicon, connected).read(command);
}

std::uint64_t sequence_in(const std::string& request) {
  google::protobuf::io::ArrayInputStream bytes(request.data(), static_cast<int>(request.size()));
  google::protobuf::io::CodedInputStream in(&bytes);
  std::uint64_t sequence = 0;
  if (!skip_to(in, v1::PlayRequest::kCommandFieldNumber, WireFormatLite::WIRETYPE_LENGTH_DELIMITED))
    return 0;
  in.ReadLengthAndPushLimit();
  const bool found =
      skip_to(in, v1::Command::kSequenceFieldNumber, WireFormatLite::WIRETYPE_VARINT) &&
      in.ReadVarint64(&sequence);
  return found ? sequence : 0;
}

}  // namespace yonder
