#include "server/gateway/welcome.h"

#include <absl/strings/escaping.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "server/gateway/wire.h"
#include "sim/society/secrets.h"
#include "sim/state/commands.h"

namespace yonder::wire {
namespace {

using google::protobuf::RepeatedPtrField;

v1::SkillKind kind_of(SkillKind kind) {
  switch (kind) {
    case SkillKind::attack: return v1::SKILL_KIND_ATTACK;
    case SkillKind::heal: return v1::SKILL_KIND_HEAL;
    case SkillKind::buff: return v1::SKILL_KIND_BUFF;
    case SkillKind::debuff: return v1::SKILL_KIND_DEBUFF;
    case SkillKind::control: return v1::SKILL_KIND_CONTROL;
    case SkillKind::summon: return v1::SKILL_KIND_SUMMON;
    case SkillKind::dash: return v1::SKILL_KIND_DASH;
  }
  return v1::SKILL_KIND_UNSPECIFIED;
}

v1::ValueType type_of(DatumType type) {
  switch (type) {
    case DatumType::boolean: return v1::VALUE_TYPE_BOOLEAN;
    case DatumType::integer: return v1::VALUE_TYPE_INTEGER;
    case DatumType::number: return v1::VALUE_TYPE_NUMBER;
    case DatumType::text: return v1::VALUE_TYPE_TEXT;
    case DatumType::entity: return v1::VALUE_TYPE_ENTITY;
    case DatumType::item: return v1::VALUE_TYPE_ITEM;
  }
  return v1::VALUE_TYPE_UNSPECIFIED;
}

void describe(const Lexicon& lexicon, const std::vector<Modifier>& modifiers,
              RepeatedPtrField<v1::StatModifier>& out) {
  for (const Modifier& modifier : modifiers) {
    v1::StatModifier& added = *out.Add();
    added.set_stat_id(lexicon.id_of(modifier.stat));
    added.set_add(modifier.add);
    added.set_fraction(modifier.fraction);
  }
}

void describe(const KindDef& kind, v1::Kind& out) {
  out.set_talk_m(kind.talk_m);
}

void describe(const SkillDef& skill, v1::Skill& out) {
  out.set_kind(kind_of(skill.kind));
  out.set_range_m(skill.range_m);
  out.set_cost(skill.cost);
  out.set_cast_ticks(static_cast<std::uint32_t>(skill.cast_ticks));
  out.set_channel_ticks(static_cast<std::uint32_t>(skill.channel_ticks));
  out.set_cooldown_ticks(static_cast<std::uint32_t>(skill.cooldown_ticks));
  out.set_hostile(skill.hostile());
  out.set_self_only(skill.self_only);
  out.set_triggered(skill.trigger != Trigger::none);
  out.set_projectile_m_per_s(skill.projectile_m_per_s);
  const SkillShape& shape = skill.shape;
  switch (shape.outline) {
    case Outline::single: break;
    case Outline::circle: out.mutable_shape()->set_circle_radius_m(shape.radius_m); break;
    case Outline::line: out.mutable_shape()->set_line_width_m(shape.width_m); break;
    case Outline::cone:
      out.mutable_shape()->set_cone_degrees(std::acos(shape.half_angle_cosine) * 360 /
                                            std::numbers::pi_v<float>);
  }
}

void describe(const Lexicon& lexicon, const StatusDef& status, v1::Status& out) {
  static const std::vector<std::string> traits = trait_names();
  out.set_harmful(status.harmful);
  for (std::size_t index = 0; index < traits.size(); ++index)
    if (status.traits.has(static_cast<Trait>(index))) out.add_traits(traits[index]);
  describe(lexicon, status.modifiers, *out.mutable_modifiers());
}

void describe(const Lexicon& lexicon, const ItemDef& item, v1::Item& out) {
  out.set_currency(item.currency);
  out.set_stack(item.stack);
  out.set_slot(item.slot);
  describe(lexicon, item.modifiers, *out.mutable_modifiers());
  out.set_use_skill_id(lexicon.id_of(item.use));
  out.set_consumed(item.use && item.consumed);
  out.set_level(item.level);
  if (item.price.currency) write(lexicon, item.price, *out.mutable_price());
}

void describe(const Lexicon& lexicon, const CommandDef& command, v1::CustomCommand& out) {
  out.set_cooldown_ms(command.cooldown.ms);
  out.set_while_dead(command.while_dead);
  for (const ParameterDef& parameter : command.parameters) {
    v1::Parameter& added = *out.add_parameters();
    added.set_name(parameter.name);
    added.set_type(type_of(parameter.type));
    added.set_required(parameter.required);
    if (parameter.type == DatumType::integer || parameter.type == DatumType::number) {
      added.set_least(parameter.least);
      added.set_most(parameter.most);
    } else if (parameter.type == DatumType::text) {
      added.set_least(std::max<double>(parameter.least, 0));
      added.set_most(std::min<double>(parameter.most, max_datum_bytes));
    }
    if (parameter.fallback)
      wire::write(lexicon, {parameter.name, *parameter.fallback}, parameter.type,
                  *added.mutable_fallback());
    added.mutable_choices()->Assign(parameter.choices.begin(), parameter.choices.end());
    if (parameter.type == DatumType::entity) added.set_reach_m(parameter.reach_m);
  }
}

template <class Definition, class Message>
void list(const Lexicon& lexicon, const Catalog<Definition>& catalog,
          RepeatedPtrField<Message>* out) {
  [[maybe_unused]] const World& world = lexicon.world();
  for (const Ref<Definition> ref : catalog.refs()) {
    if constexpr (requires { society::is_secret(world, ref); })
      if (society::is_secret(world, ref)) continue;
    Message& added = *out->Add();
    added.set_id(lexicon.id_of(ref));
    added.set_name(catalog[ref].name);
    if constexpr (requires { describe(catalog[ref], added); }) describe(catalog[ref], added);
    if constexpr (requires { describe(lexicon, catalog[ref], added); })
      describe(lexicon, catalog[ref], added);
  }
}

void describe(const Lexicon& lexicon, v1::Definitions& out) {
  const World& world = lexicon.world();
  list(lexicon, world.kinds, out.mutable_kinds());
  list(lexicon, world.skills, out.mutable_skills());
  list(lexicon, world.activities, out.mutable_activities());
  list(lexicon, world.lines, out.mutable_lines());
  list(lexicon, world.items, out.mutable_items());
  list(lexicon, world.statuses, out.mutable_statuses());
  list(lexicon, world.stats, out.mutable_stats());
  list(lexicon, world.commands, out.mutable_commands());
  const Numbering& intentions = lexicon.intentions();
  for (std::uint32_t id = 1; id <= intentions.highest_id(); ++id) {
    if (intentions.index_of(id) == Numbering::no_index) continue;
    v1::Named& intention = *out.add_intentions();
    intention.set_id(id);
    intention.set_name(std::string(intentions.name_of(id)));
  }
}

void describe(const World& world, const GatewayLimits& limits, v1::Limits& out) {
  out.set_message_bytes(static_cast<std::uint32_t>(limits.message_bytes));
  out.set_commands_per_second(limits.commands_per_second);
  out.set_command_burst(limits.command_burst);
  out.set_max_lead_ticks(max_lead_ticks);
  out.set_unacknowledged_receipts(max_unacknowledged_receipts);
  out.set_item_count(max_item_count);
  out.set_items_in_offer(command::max_items_in_offer);
  out.set_container_reach_m(world.item_rules.reach_m);
  out.set_trade_reach_m(world.item_rules.trade_reach_m);
  const ChatRules& chat = world.players.chat;
  out.set_chat_bytes(command::max_chat_bytes);
  out.set_chat_characters(chat.max_characters);
  for (std::size_t index = 0; index < chat.limits.size(); ++index) {
    v1::ChannelLimit& limit = *out.add_channels();
    limit.set_channel(channel_of(static_cast<Channel>(index)));
    limit.set_burst(chat.limits[index].burst);
    limit.set_every_ms(chat.limits[index].every.ms);
  }
  out.set_party_size(world.players.party.size);
  out.set_grace_ticks(player_grace_ticks);
}

}  // namespace

void address(const Lexicon& lexicon, const Guest& guest, v1::Welcome& welcome) {
  const World& world = lexicon.world();
  welcome.set_character_id(guest.id.value);
  welcome.set_character_name(guest.name);
  absl::Base64Unescape(guest.looks, welcome.mutable_looks());
  welcome.set_last_receipt_number(guest.last_receipt);
  welcome.set_language(world.languages[language_for(world.languages, guest.language)]);

  const KindDef& kind = world.kinds[guest.kind ? guest.kind : world.players.kind];
  welcome.set_kind_id(lexicon.id_of(guest.kind));
  welcome.clear_skill_ids();
  for (const SkillRef skill : kind.prowess.skills) welcome.add_skill_ids(lexicon.id_of(skill));
  welcome.set_run_m_per_s(kind.run_m_per_s);
  welcome.set_walk_m_per_s(kind.walk_m_per_s);
  welcome.set_most_companions(world.director.companions.per_player);
  welcome.clear_areas();
  if (kind.areas.allows(AreaKind::ground)) welcome.add_areas(v1::AREA_GROUND);
  if (kind.areas.allows(AreaKind::water)) welcome.add_areas(v1::AREA_WATER);
  if (kind.areas.allows(AreaKind::safe)) welcome.add_areas(v1::AREA_SAFE);
  welcome.set_capacity(kind.spoils.capacity);
}

v1::Welcome common_welcome(const Lexicon& lexicon, const GatewayLimits& limits) {
  const World& world = lexicon.world();
  v1::Welcome out;
  out.set_world_name(world.name);
  out.mutable_languages()->Assign(world.languages.begin(), world.languages.end());
  out.set_ticks_per_second(ticks_per_second);
  out.set_takes_inquiries(!world.knowledge.sectors.empty());
  out.mutable_calendar()->set_rate(world.calendar.rate);
  out.mutable_calendar()->set_day_ms(game_day.ms);
  out.set_respawn_after_ms(world.players.respawn_after.ms);
  for (const std::int64_t total : world.players.experience) out.add_experience_curve(total);
  describe(lexicon, *out.mutable_definitions());
  describe(world, limits, *out.mutable_limits());
  return out;
}

}  // namespace yonder::wire
