#include "tools/client/picture.h"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace yonder::client {
namespace {

void expect(bool holds, const char* otherwise) {
  if (!holds) throw std::runtime_error(std::string("the server broke the protocol: ") + otherwise);
}

v1::Entity& entity_of(Picture& picture, std::uint32_t handle) {
  const auto found = picture.entities.find(handle);
  expect(found != picture.entities.end(), "a handle stands for nobody");
  return found->second;
}

void apply(const v1::Moves& moves, Picture& picture) {
  expect(moves.offsets_cm_size() == 3 * moves.handles_size() &&
             std::ssize(moves.headings()) == moves.handles_size() &&
             (moves.pitches().empty() || moves.pitches().size() == moves.headings().size()),
         "the lists of moves differ in length");
  for (int at = 0; at < moves.handles_size(); ++at) {
    v1::Entity& entity = entity_of(picture, moves.handles(at));
    entity.set_x_cm(entity.x_cm() + moves.offsets_cm(3 * at));
    entity.set_y_cm(entity.y_cm() + moves.offsets_cm(3 * at + 1));
    entity.set_z_cm(entity.z_cm() + moves.offsets_cm(3 * at + 2));
    entity.set_heading(static_cast<std::uint8_t>(moves.headings()[at]));
    entity.set_pitch(moves.pitches().empty() ? 0 : static_cast<std::int8_t>(moves.pitches()[at]));
  }
}

void append(const auto& more, auto& list) {
  list.insert(list.end(), more.begin(), more.end());
}

void apply(const v1::Welcome& welcome, Picture& picture) {
  picture.welcome = welcome;
  ++picture.welcomes;
}

void apply(const v1::Update& update, Picture& picture) {
  if (update.has_welcome()) apply(update.welcome(), picture);
  ++picture.updates;
  picture.tick = update.tick();
  picture.time_ms = update.time_ms();
  picture.presence = update.presence();
  picture.tempo_percent = update.tempo_percent();
  picture.queue = update.queue();
  append(update.refusals(), picture.refusals);
  expect(update.last_sequence() >= picture.last_sequence, "the last sequence fell");
  picture.last_sequence = update.last_sequence();
  if (update.has_map()) {
    picture.map = update.map();
    picture.entities.clear();
  }
  if (update.has_own()) picture.own = update.own();
  for (const std::uint32_t handle : update.gone())
    expect(picture.entities.erase(handle) == 1, "somebody unknown is gone");
  for (const v1::Entity& entity : update.appeared())
    expect(picture.entities.emplace(entity.handle(), entity).second, "a handle is already in use");
  apply(update.moves(), picture);
  for (const v1::Change& change : update.changed())
    *entity_of(picture, change.handle()).mutable_condition() = change.condition();
  append(update.strikes(), picture.strikes);
  append(update.lines(), picture.lines);
  append(update.receipts(), picture.receipts);
  if (update.has_sheet()) picture.sheet = update.sheet();
  append(update.chat(), picture.chat);
  append(update.announcements(), picture.announcements);
  if (update.has_contents()) picture.contents = update.contents();
  if (update.contents().closed()) picture.contents.reset();
  if (update.has_trade()) picture.trade = update.trade();
  for (const v1::Question& question : update.questions())
    expect(picture.questions.emplace(question.number(), question).second, "a question came twice");
  for (const v1::QuestionClosed& closed : update.closed_questions())
    expect(picture.questions.erase(closed.number()) == 1, "an unknown question is closed");
  append(update.closed_questions(), picture.closed_questions);
}

}  // namespace

void Picture::clear_news() {
  updates = bytes = 0;
  refusals.clear();
  strikes.clear();
  lines.clear();
  closed_questions.clear();
  chat.clear();
  announcements.clear();
  receipts.clear();
}

Vec3 Picture::position() const {
  return to_vec3(own.position());
}

std::int64_t Picture::count_of(std::uint32_t item_id) const {
  const auto found = std::ranges::find(sheet.items(), item_id, &v1::Stack::item_id);
  return found == sheet.items().end() ? 0 : found->count();
}

bool Picture::wears(std::uint32_t item_id) const {
  return std::ranges::count(sheet.worn_item_ids(), item_id) > 0;
}

float Picture::stat(std::string_view name) const {
  const auto id = static_cast<int>(id_of(welcome.definitions().stats(), name));
  return id >= 1 && id <= own.stats_size() ? own.stats(id - 1) : 0;
}

const v1::Entity* Picture::entity(std::uint64_t id) const {
  for (const auto& [handle, entity] : entities)
    if (entity.id() == id) return &entity;
  return nullptr;
}

const v1::Skill* Picture::skill(std::uint32_t id) const {
  const auto& skills = welcome.definitions().skills();
  const auto found = std::ranges::find(skills, id, &v1::Skill::id);
  return found == skills.end() ? nullptr : &*found;
}

const v1::Item* Picture::item(std::uint32_t id) const {
  const auto& items = welcome.definitions().items();
  const auto found = std::ranges::find(items, id, &v1::Item::id);
  return found == items.end() ? nullptr : &*found;
}

const v1::Refusal* Picture::refusal(std::uint64_t sequence) const {
  const auto found = std::ranges::find(refusals, sequence, &v1::Refusal::sequence);
  return found == refusals.end() ? nullptr : &*found;
}

void apply(const v1::PlayResponse& response, Picture& picture) {
  if (response.has_welcome()) apply(response.welcome(), picture);
  expect(picture.welcome.character_id() != 0, "the welcome did not come first");
  if (response.has_update()) apply(response.update(), picture);
}

Vec3 position_of(const v1::Entity& entity) {
  return Vec3(entity.x_cm(), entity.y_cm(), entity.z_cm()) / 100.0F;
}

Vec3 to_vec3(const v1::Vec3& point) {
  return {point.x(), point.y(), point.z()};
}

}  // namespace yonder::client
