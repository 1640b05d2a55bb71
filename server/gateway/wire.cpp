#include "server/gateway/wire.h"

#include "sim/state/commands.h"

namespace yonder::wire {
namespace {

void write(Vec3 point, v1::Vec3& out) {
  out.set_x(point.x);
  out.set_y(point.y);
  out.set_z(point.z);
}

void write(const Box& box, v1::Box& out) {
  write(box.min, *out.mutable_min());
  write(box.max, *out.mutable_max());
}

template <class Definition, class Message>
Message& add_named(const Catalog<Definition>& catalog, Ref<Definition> ref,
                   google::protobuf::RepeatedPtrField<Message>* list) {
  Message& out = *list->Add();
  out.set_id(id_of(ref));
  out.set_name(catalog[ref].name);
  return out;
}

void write(const World& world, v1::Definitions& out) {
  for (const KindRef ref : world.kinds.refs()) {
    add_named(world.kinds, ref, out.mutable_kinds())
        .set_full_health(
            static_cast<std::int32_t>(std::ceil(world.kinds[ref].prowess.stats[stat::health])));
  }
  for (const SkillRef ref : world.skills.refs()) {
    v1::Skill& skill = add_named(world.skills, ref, out.mutable_skills());
    skill.set_range_m(world.skills[ref].range_m);
    skill.set_cast_ticks(static_cast<std::uint32_t>(world.skills[ref].cast_ticks));
    skill.set_cooldown_ticks(static_cast<std::uint32_t>(world.skills[ref].cooldown_ticks));
  }
  for (const ActivityRef ref : world.activities.refs())
    add_named(world.activities, ref, out.mutable_activities());
  for (const LineRef ref : world.lines.refs()) add_named(world.lines, ref, out.mutable_lines());
  const std::vector<std::string>& intentions = world.commons().intentions;
  for (std::uint32_t id = 1; id < intentions.size(); ++id) {
    v1::Named& intention = *out.add_intentions();
    intention.set_id(id);
    intention.set_name(intentions[id]);
  }
}

v1::BodyState state_of(BodyState state) {
  switch (state) {
    case BodyState::idle: return v1::BODY_STATE_IDLE;
    case BodyState::moving: return v1::BODY_STATE_MOVING;
    case BodyState::casting: return v1::BODY_STATE_CASTING;
    case BodyState::evading: return v1::BODY_STATE_EVADING;
    case BodyState::dead: return v1::BODY_STATE_DEAD;
  }
  return v1::BODY_STATE_UNSPECIFIED;
}

v1::EntityType type_of(RecordId id) {
  switch (id.type()) {
    case RecordType::player: return v1::ENTITY_TYPE_PLAYER;
    case RecordType::person: return v1::ENTITY_TYPE_PERSON;
    case RecordType::monster: return v1::ENTITY_TYPE_MONSTER;
    default: return v1::ENTITY_TYPE_UNSPECIFIED;
  }
}

}  // namespace

v1::Welcome welcome(const World& world, const GatewayLimits& limits, std::string_view name) {
  v1::Welcome out;
  out.set_character_id(player_id(name).value);
  out.set_character_name(std::string(name));
  out.set_world_name(world.name);
  out.set_ticks_per_second(ticks_per_second);
  out.mutable_calendar()->set_rate(world.calendar.rate);
  out.mutable_calendar()->set_day_ms(game_day.ms);
  write(world, *out.mutable_definitions());
  const KindDef& kind = world.kinds[world.players.kind];
  for (const SkillRef skill : kind.prowess.skills) out.add_skill_ids(id_of(skill));
  out.set_run_m_per_s(kind.run_m_per_s);
  out.set_respawn_after_ms(world.players.respawn_after.ms);
  out.mutable_limits()->set_message_bytes(static_cast<std::uint32_t>(limits.message_bytes));
  out.mutable_limits()->set_commands_per_second(limits.commands_per_second);
  out.mutable_limits()->set_command_burst(limits.command_burst);
  return out;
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
    default: break;  // PLACEHOLDER
  }
  return v1::REFUSAL_REASON_UNSPECIFIED;
}

void write(const Atlas& atlas, MapRef ref, v1::Map& out) {
  const MapDef& map = atlas.maps[ref];
  out.set_name(map.name);
  write(map.terrain->bounds(), *out.mutable_bounds());
  out.set_view_m(map.view_m);
  for (const PortalRef portal_ref : map.portals) {
    const PortalDef& portal = atlas.portals[portal_ref];
    v1::Portal& way = *out.add_portals();
    way.set_id(id_of(portal_ref));
    way.set_label(portal.label);
    write(portal.region, *way.mutable_region());
    write(portal.entry, *way.mutable_entry());
    way.set_reach_m(portal_reach_m);
    way.set_to_map(atlas.maps[portal.arrival.map].name);
    way.set_type(atlas.is_gate(portal) ? v1::PORTAL_TYPE_GATE : v1::PORTAL_TYPE_DOOR);
  }
}

void write(const Appearance& appearance, bool in_combat, v1::Own& out) {
  write(appearance.position, *out.mutable_position());
  write(appearance.facing, *out.mutable_facing());
  write(appearance, *out.mutable_condition());
  out.set_in_combat(in_combat);
}

void write(const Appearance& appearance, v1::Condition& out) {
  out.set_kind_id(id_of(appearance.kind));
  out.set_health(appearance.health);
  out.set_state(state_of(appearance.state));
  out.set_target_id(appearance.target.value);
  out.set_casting_skill_id(id_of(appearance.casting));
  out.set_activity_id(id_of(appearance.activity));
  out.set_intention_id(appearance.intention);
}

void write(const MirroredBody& body, v1::Entity& out) {
  out.set_id(body.appearance.id.value);
  out.set_type(type_of(body.appearance.id));
  out.set_name(body.name);
  out.set_x_cm(body.pose.position_cm.x);
  out.set_y_cm(body.pose.position_cm.y);
  out.set_z_cm(body.pose.position_cm.z);
  out.set_heading(body.pose.heading);
}

void write(const Strike& strike, v1::Strike& out) {
  out.set_attacker_id(strike.attacker.value);
  out.set_target_id(strike.target.value);
  out.set_skill_id(id_of(strike.skill));
  out.set_damage(strike.damage);
}

void write(const HeardLine& line, v1::Line& out) {
  out.set_speaker_id(line.speaker.value);
  out.set_speaker_name(line.speaker_name);
  out.set_line_id(id_of(line.line));
  out.set_text(line.text);
}

void write(const Receipt& receipt, v1::Receipt& out) {
  out.set_number(receipt.number);
  out.set_time_ms(receipt.at.ms);
  if (const auto* killed = std::get_if<receipt::Killed>(&receipt.event)) {
    out.mutable_killed()->set_death_id(killed->death.value);
    out.mutable_killed()->set_victim_id(killed->victim.value);
    out.mutable_killed()->set_victim_name(killed->victim_name);
  } else if (const auto* died = std::get_if<receipt::Died>(&receipt.event)) {
    out.mutable_died()->set_death_id(died->death.value);
    out.mutable_died()->set_killer_id(died->killer.value);
    out.mutable_died()->set_cause(died->cause);
  } else if (const auto* crossed = std::get_if<receipt::Crossed>(&receipt.event)) {
    out.mutable_crossed()->set_to_map(crossed->map);
  }
}

}  // namespace yonder::wire
