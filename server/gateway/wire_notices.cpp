#include "server/gateway/wire.h"
#include "sim/core/overloaded.h"

namespace yonder::wire {
namespace {

using Stacks = google::protobuf::RepeatedPtrField<v1::Stack>;

v1::TradeStage stage_of(TradeStage stage) {
  switch (stage) {
    case TradeStage::asking: return v1::TRADE_STAGE_ASKING;
    case TradeStage::asked: return v1::TRADE_STAGE_ASKED;
    case TradeStage::open: return v1::TRADE_STAGE_OPEN;
    case TradeStage::done: return v1::TRADE_STAGE_DONE;
    case TradeStage::cancelled: return v1::TRADE_STAGE_CANCELLED;
  }
  return v1::TRADE_STAGE_UNSPECIFIED;
}

void write(const Lexicon& lexicon, const Stack& stack, v1::Stack& out) {
  out.set_item_id(lexicon.id_of_item(stack.item));
  out.set_count(stack.count);
  if (out.item_id() == 0) out.set_item_name(stack.item);
}

void write(const Lexicon& lexicon, const std::vector<Stack>& stacks, Stacks& out) {
  for (const Stack& stack : stacks) write(lexicon, stack, *out.Add());
}

void write(const Lexicon& lexicon, const Secret& secret, v1::Secret& out) {
  out.set_person_id(secret.person.value);
  out.set_person_name(secret.name);
  out.set_role(secret.role);
  const Catalog<RoleDef>& roles = lexicon.world().roles;
  if (const RoleRef role = roles.find(secret.role)) out.set_title(roles[role].title);
}

void write(const Member& member, v1::Member& out) {
  out.set_id(member.id.value);
  out.set_name(member.name);
}

void write(const Company& company, v1::Sheet& out) {
  if (company.party) {
    v1::Party& party = *out.mutable_party();
    party.set_id(company.party.value);
    party.set_leader_id(company.leader.value);
    for (const Member& member : company.members) write(member, *party.add_members());
    for (const RecordId invited : company.invited) party.add_invited_ids(invited.value);
  }
  if (company.invited_by.id) {
    v1::Invitation& invitation = *out.mutable_invitation();
    write(company.invited_by, *invitation.mutable_from());
    invitation.set_until_ms(company.invitation.until.ms);
    invitation.set_accepted(company.invitation.accepted);
  }
}

}  // namespace

void write(const Lexicon& lexicon, const NamedDatum& datum, DatumType type, v1::NamedValue& out) {
  out.set_name(datum.name);
  std::visit(Overloaded{
                 [&](bool boolean) { out.set_boolean(boolean); },
                 [&](double number) { out.set_number(number); },
                 [&](std::int64_t whole) {
                   type == DatumType::entity ? out.set_entity_id(whole) : out.set_integer(whole);
                 },
                 [&](const std::string& text) {
                   type == DatumType::item ? out.set_item_id(lexicon.id_of_item(text))
                                           : out.set_text(text);
                 },
             },
             datum.value);
}

v1::RefusalReason reason_of(Refusal refusal) {
  switch (refusal) {
    case Refusal::none: break;
    case Refusal::malformed: return v1::REFUSAL_REASON_MALFORMED;
    case Refusal::not_here: return v1::REFUSAL_REASON_BETWEEN_SECTORS;
    case Refusal::overloaded: return v1::REFUSAL_REASON_OVERLOADED;
    case Refusal::receipts_unacknowledged: return v1::REFUSAL_REASON_RECEIPTS_UNACKNOWLEDGED;
    case Refusal::dead: return v1::REFUSAL_REASON_DEAD;
    case Refusal::not_dead: return v1::REFUSAL_REASON_NOT_DEAD;
    case Refusal::too_soon: return v1::REFUSAL_REASON_TOO_SOON;
    case Refusal::busy: return v1::REFUSAL_REASON_BUSY;
    case Refusal::unreachable: return v1::REFUSAL_REASON_UNREACHABLE;
    case Refusal::unknown_skill: return v1::REFUSAL_REASON_UNKNOWN_SKILL;
    case Refusal::unknown_target: return v1::REFUSAL_REASON_UNKNOWN_TARGET;
    case Refusal::unknown_portal: return v1::REFUSAL_REASON_UNKNOWN_PORTAL;
    case Refusal::invalid_target: return v1::REFUSAL_REASON_INVALID_TARGET;
    case Refusal::out_of_range: return v1::REFUSAL_REASON_OUT_OF_RANGE;
    case Refusal::out_of_sight: return v1::REFUSAL_REASON_OUT_OF_SIGHT;
    case Refusal::on_cooldown: return v1::REFUSAL_REASON_ON_COOLDOWN;
    case Refusal::repeated: return v1::REFUSAL_REASON_REPEATED;
    case Refusal::too_fast: return v1::REFUSAL_REASON_TOO_FAST;
    case Refusal::controlled: return v1::REFUSAL_REASON_CONTROLLED;
    case Refusal::no_energy: return v1::REFUSAL_REASON_NO_ENERGY;
    case Refusal::unknown_item: return v1::REFUSAL_REASON_UNKNOWN_ITEM;
    case Refusal::not_enough: return v1::REFUSAL_REASON_NOT_ENOUGH;
    case Refusal::no_room: return v1::REFUSAL_REASON_NO_ROOM;
    case Refusal::cannot_afford: return v1::REFUSAL_REASON_CANNOT_AFFORD;
    case Refusal::price_changed: return v1::REFUSAL_REASON_PRICE_CHANGED;
    case Refusal::not_allowed: return v1::REFUSAL_REASON_NOT_ALLOWED;
    case Refusal::not_yours: return v1::REFUSAL_REASON_NOT_YOURS;
    case Refusal::no_trade: return v1::REFUSAL_REASON_NO_TRADE;
    case Refusal::offer_changed: return v1::REFUSAL_REASON_OFFER_CHANGED;
    case Refusal::no_party: return v1::REFUSAL_REASON_NO_PARTY;
    case Refusal::in_party: return v1::REFUSAL_REASON_IN_PARTY;
    case Refusal::not_leader: return v1::REFUSAL_REASON_NOT_LEADER;
    case Refusal::party_full: return v1::REFUSAL_REASON_PARTY_FULL;
    case Refusal::no_invitation: return v1::REFUSAL_REASON_NO_INVITATION;
    case Refusal::unknown_command: return v1::REFUSAL_REASON_UNKNOWN_COMMAND;
    case Refusal::declined: return v1::REFUSAL_REASON_DECLINED;
    case Refusal::vacant: return v1::REFUSAL_REASON_VACANT;
    case Refusal::closed: return v1::REFUSAL_REASON_CLOSED;
    case Refusal::worn: return v1::REFUSAL_REASON_WORN;
    case Refusal::level_too_low: return v1::REFUSAL_REASON_LEVEL_TOO_LOW;
    case Refusal::not_dealt_in: return v1::REFUSAL_REASON_NOT_DEALT_IN;
    case Refusal::partner_busy: return v1::REFUSAL_REASON_PARTNER_BUSY;
    case Refusal::partner_lacks_offer: return v1::REFUSAL_REASON_PARTNER_LACKS_OFFER;
    case Refusal::partner_has_no_room: return v1::REFUSAL_REASON_PARTNER_HAS_NO_ROOM;
    case Refusal::script_failed: return v1::REFUSAL_REASON_SCRIPT_FAILED;
    case Refusal::nothing_to_say: return v1::REFUSAL_REASON_NOTHING_TO_SAY;
    case Refusal::no_question: return v1::REFUSAL_REASON_NO_QUESTION;
    case Refusal::unknown_answer: return v1::REFUSAL_REASON_UNKNOWN_ANSWER;
    case Refusal::sector_full: return v1::REFUSAL_REASON_SECTOR_FULL;
    case Refusal::queued: return v1::REFUSAL_REASON_QUEUED;
    case Refusal::muted: return v1::REFUSAL_REASON_MUTED;
  }
  return v1::REFUSAL_REASON_UNSPECIFIED;
}

v1::Channel channel_of(Channel channel) {
  switch (channel) {
    case Channel::say: return v1::CHANNEL_SAY;
    case Channel::whisper: return v1::CHANNEL_WHISPER;
    case Channel::party: return v1::CHANNEL_PARTY;
    case Channel::sector: return v1::CHANNEL_SECTOR;
  }
  return v1::CHANNEL_UNSPECIFIED;
}

void write(const Lexicon& lexicon, const Price& price, v1::Price& out) {
  out.set_currency_id(lexicon.id_of(price.currency));
  out.set_amount(price.amount);
}

void write(const ChatLine& line, v1::ChatLine& out) {
  out.set_channel(channel_of(line.channel));
  out.set_speaker_id(line.speaker.value);
  out.set_speaker_name(line.speaker_name);
  out.set_text(line.text);
  out.set_to_id(line.to.value);
}

void write(const Lexicon& lexicon, const Contents& contents, v1::Contents& out) {
  out.set_container_id(contents.container.value);
  out.set_closed(!contents.open);
  for (const Ware& ware : contents.wares) {
    v1::Ware& listed = *out.add_wares();
    write(lexicon, ware.stack, *listed.mutable_stack());
    if (ware.sells_for.currency) write(lexicon, ware.sells_for, *listed.mutable_sells_for());
    if (ware.buys_for.currency) write(lexicon, ware.buys_for, *listed.mutable_buys_for());
  }
}

void write(const Lexicon& lexicon, const TradeNews& trade, v1::Trade& out) {
  out.set_partner_id(trade.partner.value);
  out.set_stage(stage_of(trade.stage));
  out.set_revision(trade.revision);
  write(lexicon, trade.own_offer, *out.mutable_own_offer());
  write(lexicon, trade.their_offer, *out.mutable_their_offer());
  out.set_own_accepted(trade.own_accepted);
  out.set_they_accepted(trade.they_accepted);
}

void write(const Lexicon& lexicon, const Receipt& receipt, v1::Receipt& out) {
  out.set_number(receipt.number);
  out.set_time_ms(receipt.at.ms);
  out.set_command_id(receipt.command);
  std::visit(
      Overloaded{
          [&](const receipt::Killed& it) {
            v1::Killed& killed = *out.mutable_killed();
            killed.set_death_id(it.death.value);
            killed.set_victim_id(it.victim.value);
            killed.set_victim_name(it.victim_name);
          },
          [&](const receipt::Died& it) {
            v1::Died& died = *out.mutable_died();
            died.set_death_id(it.death.value);
            died.set_killer_id(it.killer.value);
            died.set_cause(it.cause);
          },
          [&](const receipt::Crossed& it) { out.mutable_crossed()->set_to_map(it.map); },
          [&](const receipt::ItemsMoved& it) {
            v1::ItemsMoved& moved = *out.mutable_items_moved();
            moved.set_reason(it.reason);
            moved.set_other_id(it.other.value);
            write(lexicon, it.gained, *moved.mutable_gained());
            write(lexicon, it.lost, *moved.mutable_lost());
          },
          [&](const receipt::Experience& it) {
            v1::ExperienceChanged& changed = *out.mutable_experience_changed();
            changed.set_reason(it.reason);
            changed.set_change(it.change);
            changed.set_total(it.total);
            changed.set_level(it.level);
          },
          [&](const receipt::Performed& it) {
            out.mutable_performed()->set_command(it.command);
            out.mutable_performed()->set_reply(it.reply);
          },
          [&](const receipt::QuestChanged& it) {
            static_assert(static_cast<int>(QuestChange::abandoned) + 1 ==
                          v1::QUEST_CHANGE_ABANDONED);
            v1::QuestChanged& changed = *out.mutable_quest_changed();
            changed.set_quest(it.quest);
            changed.set_change(static_cast<v1::QuestChange>(static_cast<int>(it.change) + 1));
            changed.set_name(it.name);
          },
          [&](const receipt::Uncovered& it) {
            write(lexicon, it.secret, *out.mutable_uncovered());
          },
      },
      receipt.event);
}

void write(const Lexicon& lexicon, const PlayerRecord& player, v1::Sheet& out) {
  out.set_level(player.level);
  out.set_experience(player.experience);
  write(lexicon, player.belongings.items, *out.mutable_items());
  for (const std::string& name : player.belongings.worn)
    if (const std::uint32_t id = lexicon.id_of_item(name)) out.add_worn_item_ids(id);
  write(player.company, out);
  for (const FieldDef& field : lexicon.world().players.fields)
    if (!field.secret)
      write(lexicon, {field.name, value_of(field, player.custom)}, field.type, *out.add_fields());
  out.set_last_command_id(player.last_command);
  for (const Secret& secret : player.secrets) write(lexicon, secret, *out.add_secrets());
}

}  // namespace yonder::wire
