#include "server/gateway/view.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "server/gateway/carry_over.h"
#include "server/gateway/wire.h"

namespace yonder {
namespace {

// A nested message's tag and length.
constexpr std::size_t framing_bytes = 3;

std::size_t varint_bytes(std::uint32_t value) {
  return google::protobuf::io::CodedOutputStream::VarintSize32(value);
}

float keep_range_m(const Vantage& vantage) {
  return vantage.atlas().maps[vantage.status.location.map].view_m * view_hysteresis;
}

// Near before far, the player's own fight before all else, and nobody waits for ever.
float urgency_of(float distance_m, bool in_own_fight, std::uint32_t waited) {
  return static_cast<float>(waited + 1) * (in_own_fight ? 64.0F : 1.0F) / (distance_m + 4);
}

std::size_t write_move(std::uint32_t handle, Pose from, Pose to, v1::Moves& moves) {
  moves.mutable_pitches()->push_back(static_cast<char>(to.pitch));
  moves.add_handles(handle);
  moves.mutable_headings()->push_back(static_cast<char>(to.heading));
  std::size_t bytes = varint_bytes(handle) + (to.pitch == 0 ? 1 : 2);
  const glm::ivec3 offset_cm = to.position_cm - from.position_cm;
  for (const std::int32_t along_axis : {offset_cm.x, offset_cm.y, offset_cm.z}) {
    moves.add_offsets_cm(along_axis);
    bytes += varint_bytes(std::abs(along_axis) * 2U);  // the sign takes a bit
  }
  return bytes;
}

}  // namespace

std::uint32_t View::witness(const Vantage& vantage) {
  if (strikes_map_ != vantage.status.location.map) strikes_.clear();
  strikes_map_ = vantage.status.location.map;
  if (!vantage.mirror.has_strikes()) return 0;
  std::uint32_t dropped = 0;
  const auto witness_cell = [&](CellKey cell) {
    for (const auto& [strike, attacker, target] : vantage.mirror.strikes_in(cell)) {
      if (!sees(vantage, target)) continue;
      Strike& kept = strikes_.emplace_back(strike);
      if (!sees(vantage, attacker)) kept.attacker = {};
      if (strikes_.size() <= vantage.limits.strikes_waiting) continue;
      strikes_.pop_front();
      ++dropped;
    }
  };
  for_cells_around(vantage.atlas(), vantage.status.location, keep_range_m(vantage), witness_cell);
  return dropped;
}

bool View::cut(const Vantage& vantage, v1::Update& update) {
  const bool map_changed = write_map(vantage, update);
  const bool own_changed = write_own(vantage, update);
  std::vector<News> news = survey(vantage);
  const bool entities_changed = !news.empty();
  write_entities(vantage, std::move(news), update);
  write_strikes(vantage, update);
  write_gone(update);
  return map_changed || own_changed || entities_changed || !update.strikes().empty() ||
         !update.gone().empty();
}

void View::adopt(const CarryOver& carry) {
  map_ = {};
  for (auto& [id, known] : known_)
    if (id.type() != RecordType::container) known.condition = {};
  carry(strikes_map_);
  for (Strike& strike : strikes_) carry(strike);
}

bool View::was_sent(RecordId id) const {
  const auto known = known_.find(id);
  return known != known_.end() && known->second.handle != 0;
}

bool View::sees(const Vantage& vantage, const Whereabouts& body) const {
  const auto& [id, location, hidden] = body;
  const Location eye = vantage.status.location;
  if (location.map != eye.map || (hidden && id != vantage.status.player)) return false;
  const float view_m = vantage.atlas().maps[eye.map].view_m;
  return within(eye.position, location.position, view_m) ||
         (within(eye.position, location.position, view_m * view_hysteresis) && was_sent(id));
}

// Without its pose, and without a target that the client may not know of.
Appearance View::condition_of(const Vantage& vantage, const Appearance& appearance) const {
  Appearance condition = appearance;
  condition.position = condition.facing = {};
  if (!condition.target) return condition;
  const MirroredBody* target = vantage.mirror.find(condition.target);
  if (!target || !sees(vantage, target->whereabouts())) condition.target = {};
  return condition;
}

bool View::write_map(const Vantage& vantage, v1::Update& update) {
  const MapRef map = vantage.status.location.map;
  if (std::exchange(map_, map) == map) return false;
  wire::write(vantage.lexicon, map, *update.mutable_map());
  const std::string before = std::exchange(map_written_, update.map().SerializeAsString());
  if (before == map_written_) {
    update.clear_map();
    return false;
  }
  own_.clear();
  known_.clear();
  free_handles_.clear();
  last_handle_ = 0;
  return true;
}

bool View::write_own(const Vantage& vantage, v1::Update& update) {
  Appearance own;
  if (const MirroredBody* body = vantage.mirror.find(vantage.status.player)) {
    own = condition_of(vantage, body->appearance);
    own.facing = body->appearance.facing;
  }
  own_target_ = own.target;
  wire::write(vantage.lexicon, own, vantage.status, *update.mutable_own());
  const std::string before = std::exchange(own_, update.own().SerializeAsString());
  return before != own_;
}

// Marks everyone in range as surveyed, and lists those of whom there is something to tell.
std::vector<View::News> View::survey(const Vantage& vantage) {
  ++surveys_;
  std::vector<News> news;
  const PlayerStatus& status = vantage.status;
  for_cells_around(vantage.atlas(), status.location, keep_range_m(vantage), [&](CellKey cell) {
    for (const MirroredBody* body : vantage.mirror.bodies_in(cell)) {
      const RecordId id = body->appearance.id;
      if (id == status.player || !sees(vantage, body->whereabouts())) continue;
      Known& known = known_[id];
      known.surveyed = surveys_;
      const Appearance condition = condition_of(vantage, body->appearance);
      if (known.handle != 0 && known.pose == body->pose && known.condition == condition &&
          known.title == body->title)
        continue;
      const float distance_m = glm::distance(status.location.position, body->appearance.position);
      const bool in_own_fight = condition.target == status.player || own_target_ == id;
      news.push_back({body, &known, condition, urgency_of(distance_m, in_own_fight, known.waited)});
    }
  });
  return news;
}

void View::write_entities(const Vantage& vantage, std::vector<News> all_news, v1::Update& update) {
  std::ranges::sort(all_news, [](const News& a, const News& b) {
    return a.urgency != b.urgency ? a.urgency > b.urgency : a.condition.id < b.condition.id;
  });
  std::size_t spent_bytes = 0;
  for (const News& news : all_news) {
    if (spent_bytes >= vantage.limits.entity_bytes) {
      ++news.known->waited;
      continue;
    }
    spent_bytes += write_entity(vantage.lexicon, news, update);
    news.known->pose = news.body->pose;
    news.known->condition = news.condition;
    news.known->waited = 0;
  }
  // So that walkers pay nothing for it.
  if (update.has_moves() && update.moves().pitches().find_first_not_of('\0') == std::string::npos)
    update.mutable_moves()->clear_pitches();
}

// Returns the bytes that it took.
std::size_t View::write_entity(const Lexicon& lexicon, const News& news, v1::Update& update) {
  Known& known = *news.known;
  // Only an appearance carries a title, so one who takes over a post comes into view afresh.
  if (known.handle != 0 && known.title != news.body->title)
    update.add_gone(std::exchange(known.handle, 0));
  if (known.handle == 0) {
    known.handle = take_handle();
    known.title = news.body->title;
    v1::Entity& entity = *update.add_appeared();
    entity.set_handle(known.handle);
    wire::write(*news.body, entity);
    if (!news.body->sort) wire::write(lexicon, news.condition, *entity.mutable_condition());
    return entity.ByteSizeLong() + framing_bytes;
  }
  std::size_t bytes = 0;
  if (known.pose != news.body->pose)
    bytes += write_move(known.handle, known.pose, news.body->pose, *update.mutable_moves());
  if (known.condition != news.condition) {
    v1::Change& change = *update.add_changed();
    change.set_handle(known.handle);
    wire::write(lexicon, news.condition, *change.mutable_condition());
    bytes += change.ByteSizeLong() + framing_bytes;
  }
  return bytes;
}

// Before `write_gone`, so that the blow that felled someone is still told.
void View::write_strikes(const Vantage& vantage, v1::Update& update) {
  const auto is_known = [&](RecordId id) { return id == vantage.status.player || was_sent(id); };
  for (Strike& strike : strikes_) {
    if (!is_known(strike.attacker)) strike.attacker = {};
    if (is_known(strike.target)) wire::write(vantage.lexicon, strike, *update.add_strikes());
  }
  strikes_.clear();
}

void View::write_gone(v1::Update& update) {
  absl::erase_if(known_, [&](const auto& entry) {
    const Known& known = entry.second;
    if (known.surveyed == surveys_) return false;
    if (known.handle != 0) update.add_gone(known.handle);
    return true;
  });
  if (update.gone().empty()) return;
  std::ranges::sort(*update.mutable_gone());
  free_handles_.insert(free_handles_.end(), update.gone().begin(), update.gone().end());
  std::ranges::sort(free_handles_, std::greater{});
}

std::uint32_t View::take_handle() {
  if (free_handles_.empty()) return ++last_handle_;
  const std::uint32_t handle = free_handles_.back();
  free_handles_.pop_back();
  return handle;
}

}  // namespace yonder
