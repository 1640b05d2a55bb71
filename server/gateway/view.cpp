#include "server/gateway/view.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "server/gateway/carry_over.h"
#include "server/gateway/ranking.h"
#include "server/gateway/wire.h"

namespace yonder {
namespace {

float keep_range_m(const Vantage& vantage) {
  return vantage.atlas().maps[vantage.status.location.map].view_m * view_hysteresis;
}

// Near before far, the player's own fight before all else, and nobody waits for ever.
float urgency_of(float distance_m, bool in_own_fight, std::uint32_t waited) {
  return static_cast<float>(waited + 1) * (in_own_fight ? 64.0F : 1.0F) / (distance_m + 4);
}

float square_of(float metres) {
  return metres * metres;
}

float distance_m2(Vec3 a, Vec3 b) {
  return glm::dot(a - b, a - b);
}

// A body that changed and changed back, or whose sector was loaded again, has no news.
bool has_changed(KnownEntity& known, const MirroredBody& body) {
  if (known.retell) return true;
  if (known.condition == body.condition) return false;
  if (known.condition->appearance != body.condition->appearance ||
      known.condition->title != body.condition->title)
    return true;
  known.condition = body.condition;
  return false;
}

}  // namespace

View::Eye::Eye(const Vantage& vantage)
    : mirror(vantage.mirror),
      player(vantage.status.player),
      location(vantage.status.location),
      view_m2(square_of(vantage.atlas().maps[location.map].view_m)),
      keep_m2(square_of(keep_range_m(vantage))) {}

std::uint32_t View::witness(const Vantage& vantage) {
  if (strikes_map_ != vantage.status.location.map) strikes_.clear();
  strikes_map_ = vantage.status.location.map;
  if (!vantage.mirror.has_strikes()) return 0;
  const Eye eye(vantage);
  std::uint32_t dropped = 0;
  const auto witness_cell = [&](CellKey cell) {
    for (const auto& [strike, attacker, target] : vantage.mirror.strikes_in(cell)) {
      if (!sees(eye, target)) continue;
      Strike& kept = strikes_.emplace_back(strike);
      if (!sees(eye, attacker)) kept.attacker = {};
      if (strikes_.size() <= vantage.limits.strikes_waiting) continue;
      strikes_.pop_front();
      ++dropped;
    }
  };
  for_cells_around(vantage.atlas(), vantage.status.location, keep_range_m(vantage), witness_cell);
  return dropped;
}

bool View::cut(const Vantage& vantage, v1::Update& update, UpdateTail& tail) {
  const bool map_changed = write_map(vantage, update);
  const bool own_changed = write_own(vantage, tail);
  const std::vector<News> all_news = survey(vantage);
  if (all_fit(all_news, vantage.limits.entity_bytes, tail)) {
    for (const News& news : all_news) write_entity(news, update, tail);
  } else {
    write_most_urgent(vantage, all_news, update, tail);
  }
  write_strikes(vantage, update);
  write_gone(update);
  return map_changed || own_changed || !all_news.empty() || !update.strikes().empty() ||
         !update.gone().empty();
}

void View::adopt(const CarryOver& carry) {
  map_ = {};
  for (KnownEntity& known : known_) known.retell = known.id.type() != RecordType::container;
  carry(strikes_map_);
  for (Strike& strike : strikes_) carry(strike);
}

[[gnu::always_inline]] inline bool View::sees(const Eye& eye, const Whereabouts& body) const {
  const auto& [id, location, hidden] = body;
  if (location.map != eye.location.map || (hidden && id != eye.player)) return false;
  const float away_m2 = distance_m2(eye.location.position, location.position);
  return away_m2 <= eye.view_m2 || (away_m2 <= eye.keep_m2 && known_.was_sent(id));
}

inline RecordId View::visible_target(const Eye& eye, const MirroredBody& body) const {
  const MirroredBody* target = eye.mirror.target_of(body);
  return target && sees(eye, target->whereabouts) ? body.target : RecordId{};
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
  known_ = {};
  free_handles_.clear();
  last_handle_ = 0;
  return true;
}

bool View::write_own(const Vantage& vantage, UpdateTail& tail) {
  const MirroredBody& body = *vantage.mirror.find(vantage.status.player);
  own_target_ = visible_target(Eye(vantage), body);
  const std::string& encoded = tail.add_own(body, own_target_, vantage.status);
  if (encoded == own_) return false;
  own_ = encoded;
  return true;
}

// Marks everyone in range as surveyed, and lists those of whom there is something to tell.
std::vector<View::News> View::survey(const Vantage& vantage) {
  const Eye eye(vantage);
  std::vector<News> news;
  news.reserve(known_.size());
  known_.begin_survey();
  KnownEntities::Index previous = KnownEntities::nobody;
  for_cells_around(vantage.atlas(), eye.location, keep_range_m(vantage), [&](CellKey cell) {
    for (const MirroredBody* body : eye.mirror.bodies_in(cell)) {
      const RecordId id = body->whereabouts.id;
      if (!sees(eye, body->whereabouts) || id == eye.player) continue;
      KnownEntities::Index index = known_.find_after(previous, id);
      if (index == KnownEntities::nobody) index = known_.add(id);
      known_.mark_surveyed(std::exchange(previous, index), index);

      KnownEntity& known = known_[index];
      const RecordId target = visible_target(eye, *body);
      const bool changed = known.handle == 0 || known.target != target || has_changed(known, *body);
      if (changed || known.pose != body->pose) news.push_back({body, target, index, changed});
    }
  });
  return news;
}

// They usually do, and then their order does not matter. Newcomers' does: the nearest get the
// handles that take one byte.
bool View::all_fit(const std::vector<News>& all_news, std::size_t budget_bytes,
                   const UpdateTail& tail) {
  std::size_t bytes = 0;
  for (const News& news : all_news) {
    const KnownEntity& known = known_[news.known];
    if (news.changed) {
      if (known.handle == 0 || known.condition->title != news.body->condition->title) return false;
      bytes += tail.most_for_change(*news.body);
    }
    bytes += UpdateTail::most_for_move(known.handle, known.pose, news.body->pose);
    if (bytes > budget_bytes) return false;
  }
  return true;
}

void View::write_most_urgent(const Vantage& vantage, const std::vector<News>& all_news,
                             v1::Update& update, UpdateTail& tail) {
  const PlayerStatus& status = vantage.status;
  std::vector<float> urgencies(all_news.size());
  std::ranges::transform(all_news, urgencies.begin(), [&](const News& news) {
    const Whereabouts& body = news.body->whereabouts;
    // Writing it ends its wait.
    return urgency_of(glm::distance(status.location.position, body.location.position),
                      news.target == status.player || own_target_ == body.id,
                      known_[news.known].waited++);
  });
  std::size_t spent_bytes = 0;
  take_by_urgency(urgencies, [&](std::uint32_t at) {
    if (spent_bytes >= vantage.limits.entity_bytes) return false;
    spent_bytes += write_entity(all_news[at], update, tail);
    return true;
  });
}

// Returns the bytes that it took.
inline std::size_t View::write_entity(const News& news, v1::Update& update, UpdateTail& tail) {
  const MirroredBody& body = *news.body;
  KnownEntity& known = known_[news.known];
  std::size_t bytes = 0;
  if (news.changed) {
    // Only an appearance carries a title, so one who takes over a post comes into view afresh.
    if (known.handle != 0 && known.condition->title != body.condition->title)
      update.add_gone(std::exchange(known.handle, 0));
    if (known.handle == 0) {
      known.handle = take_handle();
      known.pose = body.pose;
      bytes += tail.add_appeared(known.handle, body, news.target);
    } else {
      bytes += tail.add_change(known.handle, body, news.target);
    }
    known.condition = body.condition;
    known.target = news.target;
    known.retell = false;
  }
  if (known.pose != body.pose) bytes += tail.add_move(known.handle, known.pose, body.pose);
  known.pose = body.pose;
  known.waited = 0;
  return bytes;
}

// Before `write_gone`, so that the blow that felled someone is still told.
void View::write_strikes(const Vantage& vantage, v1::Update& update) {
  const auto is_known = [&](RecordId id) {
    return id == vantage.status.player || known_.was_sent(id);
  };
  for (Strike& strike : strikes_) {
    if (!is_known(strike.attacker)) strike.attacker = {};
    if (is_known(strike.target)) wire::write(vantage.lexicon, strike, *update.add_strikes());
  }
  strikes_.clear();
}

void View::write_gone(v1::Update& update) {
  known_.sweep([&](const KnownEntity& known) {
    if (known.handle != 0) update.add_gone(known.handle);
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
