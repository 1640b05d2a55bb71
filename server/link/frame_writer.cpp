#include <google/protobuf/io/coded_stream.h>

#include <array>

#include "server/link/wire.h"
#include "sim/state/world.h"

namespace yonder::link {
namespace {

using google::protobuf::RepeatedPtrField;

std::uint32_t value_of(auto enumerated) {
  return static_cast<std::uint32_t>(enumerated);
}

void put(Vec3 point, v1::Vec3& out) {
  out.set_x(point.x);
  out.set_y(point.y);
  out.set_z(point.z);
}

void put(CellKey cell, v1::CellKey& out) {
  out.set_map(number_of(cell.map));
  out.set_x(cell.x);
  out.set_z(cell.z);
}

// It sets every field, so one message can serve many.
void put(const Appearance& appearance, v1::Appearance& out) {
  out.set_id(appearance.id.value);
  out.set_kind(number_of(appearance.kind));
  put(appearance.position, *out.mutable_position());
  put(appearance.facing, *out.mutable_facing());
  out.set_health(appearance.health);
  out.set_state(value_of(appearance.state));
  out.set_target(appearance.target.value);
  out.set_casting(number_of(appearance.casting));
  out.set_activity(number_of(appearance.activity));
  out.set_intention(appearance.intention);
  out.set_level(appearance.level);
  out.set_full_health(appearance.full_health);
  out.set_shield(appearance.shield);
  out.set_full_shield(appearance.full_shield);
  out.clear_statuses();
  out.clear_worn();
  for (const SeenStatus& seen : appearance.statuses) {
    v1::SeenStatus& added = *out.add_statuses();
    added.set_status(number_of(seen.status));
    added.set_stacks(seen.stacks);
    added.set_ends(seen.ends);
  }
  for (const ItemRef item : appearance.worn) out.add_worn(number_of(item));
  out.set_patron(appearance.patron.value);
  out.set_wanted_until_ms(appearance.wanted_until.ms);
  out.set_hidden(appearance.hidden);
}

void put(const Entrant& entrant, v1::Entrant& out) {
  put(entrant.appearance, *out.mutable_appearance());
  out.set_name(entrant.name);
  out.set_looks(entrant.looks);
  if (entrant.sort) out.set_container_sort(value_of(*entrant.sort));
  out.set_title(entrant.title);
}

void put(const Strike& strike, v1::Strike& out) {
  out.set_attacker(strike.attacker.value);
  out.set_target(strike.target.value);
  out.set_skill(number_of(strike.skill));
  out.set_damage(strike.damage);
  out.set_absorbed(strike.absorbed);
  out.set_healing(strike.healing);
  out.set_status(number_of(strike.status));
  out.set_result(value_of(strike.result));
}

void put_all_but_changed(const CellChanges& changes, v1::CellChanges& out) {
  put(changes.cell, *out.mutable_cell());
  write_ids(changes.left, *out.mutable_left());
  for (const Entrant& entrant : changes.entered) put(entrant, *out.add_entered());
  for (const Strike& strike : changes.strikes) put(strike, *out.add_strikes());
}

void put(const CellChanges& changes, v1::CellChanges& out) {
  put_all_but_changed(changes, out);
  for (const Appearance& appearance : changes.changed) put(appearance, *out.add_changed());
}

// What comes before `size` bytes of a message in the field of that number.
std::string heading(std::uint32_t field, std::size_t size) {
  using google::protobuf::io::CodedOutputStream;
  constexpr std::uint32_t length_delimited = 2;
  std::array<std::uint8_t, 15> bytes{};
  std::uint8_t* end =
      CodedOutputStream::WriteTagToArray(field << 3 | length_delimited, bytes.data());
  end = CodedOutputStream::WriteVarint64ToArray(size, end);
  return {bytes.data(), end};
}

void put(const World& world, const PlayerStatus& status, v1::PlayerStatus& out) {
  out.set_player(status.player.value);
  out.set_login(status.login);
  out.set_last_sequence(status.last_sequence);
  out.set_map(number_of(status.location.map));
  put(status.location.position, *out.mutable_position());
  out.set_in_combat(status.in_combat);
  out.set_energy(status.energy);
  out.mutable_stats()->Add(status.stats.values.begin(),
                           status.stats.values.begin() + world.stats.size());
  for (const SkillWait& wait : status.cooldowns) {
    v1::SkillWait& added = *out.add_cooldowns();
    added.set_skill(number_of(wait.skill));
    added.set_ready_at(wait.ready_at);
  }
  out.set_run_m_per_s(status.run_m_per_s);
  for (const Vec3 corner : status.path) put(corner, *out.add_path());
  out.set_lead_ticks(status.lead_ticks);
  for (const std::uint32_t barrier : status.closed_barriers) out.add_closed_barriers(barrier);
}

void put(const QueuePlace& place, v1::QueuePlace& out) {
  out.set_player(place.player.value);
  out.set_login(place.login);
  out.set_position(place.position);
  out.set_length(place.length);
}

void put(const PlayerGone& gone, v1::PlayerGone& out) {
  out.set_player(gone.player.value);
  out.set_login(gone.login);
  out.set_last_sequence(gone.last_sequence);
  out.set_logged_out(gone.logged_out);
  out.set_turned_away(gone.turned_away);
  out.set_expulsion(value_of(gone.expulsion));
  out.set_reason(gone.reason);
}

void put(const Announcement& announcement, v1::Announcement& out) {
  out.set_id(announcement.id);
  out.set_text(announcement.text);
  out.set_everywhere(announcement.everywhere);
}

void put(const RefusedCommand& refused, v1::RefusedCommand& out) {
  out.set_player(refused.player.value);
  out.set_login(refused.login);
  out.set_sequence(refused.sequence);
  out.set_refusal(value_of(refused.refusal));
  out.set_detail(refused.detail);
}

void put(const LineParameters& parameters, RepeatedPtrField<v1::Parameter>& out) {
  for (const auto& [name, value] : parameters) {
    v1::Parameter& added = *out.Add();
    added.set_name(name);
    added.set_value(value);
  }
}

void put(const HeardLine& line, v1::HeardLine& out) {
  out.set_player(line.player.value);
  out.set_speaker(line.speaker.value);
  out.set_speaker_name(line.speaker_name);
  out.set_line(number_of(line.line));
  out.set_text(line.text);
  out.set_variant(line.variant);
  put(line.parameters, *out.mutable_parameters());
  out.set_importance(value_of(line.importance));
  out.set_cuts_in(line.cuts_in);
  out.set_question(line.question);
}

void put(const Question& question, v1::Question& out) {
  put(question.asked, *out.mutable_asked());
  put(question.parameters, *out.mutable_parameters());
  out.set_deadline(question.deadline);
  out.set_withheld(question.withheld);
}

void put(const ClosedQuestion& closed, v1::ClosedQuestion& out) {
  out.set_player(closed.player.value);
  out.set_number(closed.number);
  out.set_end(value_of(closed.end));
}

void put(const ChatLine& line, v1::ChatLine& out) {
  out.set_channel(value_of(line.channel));
  out.set_speaker(line.speaker.value);
  out.set_speaker_name(line.speaker_name);
  out.set_text(line.text);
  out.set_to(line.to.value);
  write_ids(line.hearers, *out.mutable_hearers());
}

void put(const Stack& stack, v1::Stack& out) {
  out.set_item(stack.item);
  out.set_count(stack.count);
}

void put(const Price& price, v1::Price& out) {
  out.set_currency(number_of(price.currency));
  out.set_amount(price.amount);
}

void put(const Contents& contents, v1::Contents& out) {
  out.set_player(contents.player.value);
  out.set_container(contents.container.value);
  out.set_open(contents.open);
  for (const Ware& ware : contents.wares) {
    v1::Ware& added = *out.add_wares();
    put(ware.stack, *added.mutable_stack());
    put(ware.sells_for, *added.mutable_sells_for());
    put(ware.buys_for, *added.mutable_buys_for());
  }
}

void put(const TradeNews& trade, v1::TradeNews& out) {
  out.set_player(trade.player.value);
  out.set_partner(trade.partner.value);
  out.set_stage(value_of(trade.stage));
  out.set_revision(trade.revision);
  for (const Stack& stack : trade.own_offer) put(stack, *out.add_own_offer());
  for (const Stack& stack : trade.their_offer) put(stack, *out.add_their_offer());
  out.set_own_accepted(trade.own_accepted);
  out.set_they_accepted(trade.they_accepted);
}

void put_all(const auto& items, auto* out) {
  for (const auto& item : items) put(item, *out->Add());
}

}  // namespace

void write_frame(const World& world, const Frame& frame, v1::Frame& out) {
  out.set_tick(frame.tick);
  out.set_time_ms(frame.time.ms);
  out.set_tempo_percent(frame.tempo_percent);
  put_all(frame.forgotten, out.mutable_forgotten());
  put_all(frame.cells, out.mutable_cells());
  for (const PlayerStatus& status : frame.players) put(world, status, *out.add_players());
  put_all(frame.queue, out.mutable_queue());
  put_all(frame.gone, out.mutable_gone());
  put_all(frame.refusals, out.mutable_refusals());
  put_all(frame.lines, out.mutable_lines());
  put_all(frame.questions, out.mutable_questions());
  put_all(frame.closed_questions, out.mutable_closed_questions());
  put_all(frame.chat, out.mutable_chat());
  put_all(frame.contents, out.mutable_contents());
  put_all(frame.trades, out.mutable_trades());
  put_all(frame.announcements, out.mutable_announcements());
}

// Most of a link's bytes are changed bodies, and a message for each would be mostly allocation.
std::string write_cell(const CellChanges& changes) {
  constexpr std::size_t usual_appearance_bytes = 80;
  v1::CellChanges rest;
  put_all_but_changed(changes, rest);
  std::string cell;
  cell.reserve(rest.ByteSizeLong() + (changes.changed.size() + 1) * usual_appearance_bytes);
  rest.AppendToString(&cell);
  v1::Appearance each;
  for (const Appearance& appearance : changes.changed) {
    put(appearance, each);
    const std::size_t size = each.ByteSizeLong();
    cell += heading(v1::CellChanges::kChangedFieldNumber, size);
    cell.resize(cell.size() + size);
    each.SerializeWithCachedSizesToArray(
        reinterpret_cast<std::uint8_t*>(cell.data() + cell.size() - size));
  }
  cell.insert(0, heading(v1::Frame::kCellsFieldNumber, cell.size()));
  cell.insert(0, heading(v1::ShardMessage::kFrameFieldNumber, cell.size()));
  return cell;
}

}  // namespace yonder::link
